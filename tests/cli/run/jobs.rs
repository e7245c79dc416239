//! `--jobs`.

use super::*;

#[test]
fn independent_tasks_run_at_once_and_the_others_in_their_places() {
    let alone =
        "### Task 5: e\n\n- [ ] Tidy\n  Verify: `ls src/a.txt src/b.txt src/c.txt src/d.txt`\n\n";
    let plan =
        plan_of("a b c d").replace("- Create: `src/d", "- 선행: 과제 1\n- Create: `src/d") + alone;
    let together = "started a && started b && started c";
    let coder = format!(
        "{together} && {{ [ $t != d ] || [ -e src/a.txt ]; }} && {WRITE}; pwd > ~/calls/$t.place"
    );
    let app = Scratch::ready_to_run(&plan).with_coder(&coder);
    let preview = app.json("run --jobs 3 --dry-run");
    let rounds = Vec::from_iter(preview["tasks"].as_array().unwrap().iter().map(|it| &it["round"]));
    assert_eq!((json!(rounds), &preview["ready"]), (json!([1, 1, 1, 2, 3]), &json!([1, 2, 3])));
    app.ok("run --jobs 3 --dry-run").says("after 1").says("alone");

    let report = app.json("run --host claude --jobs 3");
    assert!(
        report["verify"]["passed"] == true && report["tries"].as_array().unwrap().len() == 5,
        "{report}"
    );
    let places = std::collections::HashSet::from(
        ["a", "b", "c"].map(|it| app.read(&format!("../../calls/{it}.place"))),
    );
    assert_eq!((places.len(), subjects(&app).len()), (3, 5));
    assert_cleared_up(&app, "feature main");
    app.ok("check");
    app.ok("resume").omits("commit");
}

#[test]
fn a_task_that_fails_for_want_of_an_earlier_one_waits_and_uses_no_try() {
    let plan = plan_of("a b c").replace("test -s src/b.txt", "cat src/a.txt src/b.txt");
    let coder = format!(
        "[ $t != a ] || {{ await ~/calls/c.done; sleep 0.5; }}; [ $t != c ] || [ -e src/a.txt ] && {{ {WRITE}; }}; touch ~/calls/$t.done"
    );
    let app = Scratch::ready_to_run(&plan).with_coder(&coder);
    let report = app.json("run --host claude --jobs 2");
    assert!(
        report["tries"].as_array().unwrap().iter().all(|it| it["failure"].is_null()),
        "{report}"
    );
    // The work of b was right as it was.
    assert_eq!(["a", "b", "c"].map(|it| sessions(&app, it)), [1, 1, 2]);
    assert_cleared_up(&app, "feature main");
}

#[test]
fn tasks_that_collide_on_a_file_that_none_names_are_tried_again_on_what_has_landed() {
    for is_committed in [true, false] {
        let app = Scratch::ready_to_run(&plan_of("a b c d e"))
            .with_coder(&format!("started e; {WRITE}; echo $t >> list"));
        if is_committed {
            app.write("list", "").commit("List");
        }
        let report = app.json("run --host claude --jobs 5");
        let list = app.read("list");
        let mut listed = Vec::from_iter(list.lines());
        listed.sort();
        assert_eq!(
            (listed.concat(), &report["passed"]),
            ("abcde".into(), &json!(true)),
            "{report}"
        );
        let again = ["d", "e"].into_iter().find(|it| sessions(&app, it) > 1).unwrap();
        assert!(
            prompt(&app, again, 2).contains("in list\n")
                && prompt(&app, again, 2).contains(&format!("+{again}"))
        );
        assert!(["a", "b", "c", "d", "e"].iter().all(|it| sessions(&app, it) <= 3));
        assert_cleared_up(&app, "feature main");
    }
}

#[test]
fn a_task_lands_only_if_it_passes_on_top_of_the_others() {
    let plan =
        plan_of("a b").replace("test -s src/b.txt", "test $(ls src | wc -l) = $(cat src/b.txt)");
    let app = Scratch::ready_to_run(&plan).with_coder(&format!(
        "started b; {WRITE}; [ $t = a ] || {{ ls src | wc -l > src/b.txt; landed a; }}"
    ));
    assert_eq!(app.json("run --host claude --jobs 2")["passed"], true);
    assert!(
        prompt(&app, "b", 2).contains("on top of the tasks that landed")
            && app.read("src/b.txt").trim() == "2"
    );
}

#[test]
fn a_failed_task_is_kept_on_a_branch_and_the_independent_ones_still_land() {
    let plan = plan_of("a b c d").replace("- Create: `src/c", "After: 1\n\n- Create: `src/c");
    let coder = format!(
        "case $t in a) echo half > half.txt; sed -i.bak 's/\\[ \\]/[x]/' {WORK}/plan.md; rm {WORK}/*.bak;; b) started d; {WRITE};; d) loop handoff --blocked 'No database';; esac"
    );
    let app = Scratch::ready_to_run(&plan).with_coder(&coder);
    let config = "[notify]\nrun = ['sh', '-c', 'echo \"$0\" >> ~/told']\n";
    app.write(".loop/config.toml", config).ok("init --host claude");
    app.commit("Set up")
        .refused("run --host claude --jobs 3")
        .says("failed three times")
        .says("branch feature-task-1");
    assert_eq!(["a", "b", "c", "d"].map(|it| sessions(&app, it)), [3, 1, 0, 1]);
    assert_eq!(app.git("show --format= --name-only feature-task-1").trim(), "half.txt");
    assert_eq!(app.read_doc("plan").matches("[x]").count(), 1);
    assert_cleared_up(&app, "feature feature-task-1 main");
    wait_until("the person is told", || {
        app.has("../../told") && app.read("../../told").contains("Stopped")
    });

    app.refused("run --host claude --jobs 3 --task 4").says("No database");
    app.with_coder(WRITE).ok("run --host claude --jobs 3");
    assert!(!app.has("half.txt"));
    assert_cleared_up(&app, "feature feature-task-1 main");
}

#[test]
fn the_setup_prepares_each_worktree_and_nothing_of_it_or_of_a_check_is_committed() {
    let plan = plan_of("a b c").replace("Verify: `", "Verify: `date > checked && test -f tool && ");
    let coder = format!("{WRITE}; git add src; git commit -qm 'Its own'");
    let app = Scratch::ready_to_run(&plan).with_coder(&coder);
    app.write("tool", "").write(".loop/config.toml", "[run]\nsetup = 'echo No registry; false'\n");
    app.refused("run --host claude --jobs 2").says("setup` failed").says("No registry");
    assert_eq!(sessions(&app, "a"), 0);
    app.write(".loop/config.toml", "[run]\nsetup = 'cp \"$LOOP_MAIN_CHECKOUT/tool\" .'\n")
        .ok("run --host claude --jobs 2");
    assert_eq!(subjects(&app).iter().filter(|it| it.starts_with("feat: finish")).count(), 3);
    assert_eq!(
        app.git("diff --name-only main -- . :!docs").trim(),
        "src/a.txt\nsrc/b.txt\nsrc/c.txt"
    );
}

#[test]
fn the_person_may_commit_meanwhile_and_loses_nothing_to_a_landing() {
    let in_main = |script: &str| {
        format!(
            "{WRITE}; echo theirs > README.md; cd ~/projects/app; [ $n != 1 ] || {{ {script}; }}"
        )
    };
    let run = |script: &str| {
        let app = Scratch::ready_to_run(&plan_of("a")).with_coder(&in_main(script));
        (app.run("run --host claude --jobs 2"), app)
    };
    let (ran, app) = run("touch mine; git add mine; git commit -qm Mine");
    ran.exits(0);
    assert_eq!(subjects(&app), ["Mine", "feat: finish Task 1: a"]);

    let (ran, app) = run("echo mine > README.md; git config merge.autoStash true");
    ran.exits(1).says("could not be put on your branch").says("feature-task-1");
    assert!(app.read("README.md") == "mine\n" && !app.read_doc("plan").contains("[x]"));

    let (ran, app) = run("git switch -q main");
    ran.exits(1).says("feature is no longer checked out");
    assert!(!app.has("src/a.txt"));

    let (ran, app) = run(&format!("sed -i.bak s/-s/-d/ {WORK}/plan.md"));
    ran.exits(1).says("gate is shut");
    assert!(subjects(&app).is_empty());
}

#[test]
fn a_second_run_is_refused_and_an_interrupt_keeps_the_work() {
    let app = Scratch::ready_to_run(&plan_of("a b"))
        .with_coder(&format!("{WRITE}; touch ~/calls/$t.done; sleep 30"));
    let first = start(&app, "run --host claude --jobs 2");
    wait_until("both have written", || {
        app.has("../../calls/a.done") && app.has("../../calls/b.done")
    });
    app.refused("run --host claude").says("another `loop run`");
    app.worktree("other").refused("run --host claude --work lockout").says("in another worktree");
    app.exec("kill", &["-INT", &first.id().to_string()], "").exits(0);
    let said = String::from_utf8(first.wait_with_output().unwrap().stdout).unwrap();
    assert!(said.contains("interrupted") && said.contains("feature-task-2"), "{said}");
    assert_eq!(app.git("show feature-task-2:src/b.txt").trim(), "b");
}
