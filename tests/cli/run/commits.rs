//! `--commit` and `--task`.

use super::*;

const MODES: [&str; 2] = ["run --host claude --commit", "run --host claude --jobs 2"];

#[test]
fn each_task_is_one_commit_with_its_ticks_and_none_of_the_persons_changes() {
    for run in MODES {
        let app = Scratch::ready_to_run(&plan_of("a b"))
            .with_coder(&format!("{WRITE}; echo $t > 'new {{$t}}*'"));
        app.write("README.md", "mine\n").write("staged.txt", "mine\n").write("loose.txt", "mine\n");
        app.git("add staged.txt");
        let report = app.json(run);
        assert_eq!(report["verify"]["passed"], true, "{report}");
        for (task, name) in report["tasks"].as_array().unwrap().iter().zip(["a", "b"]) {
            let shown = app.git(&format!("show {}", task["commit"].as_str().unwrap()));
            assert!(
                shown.contains(&format!("feat: finish Task {}: {name}", task["task"])),
                "{shown}"
            );
            assert!(
                shown.contains(&format!("+- [x] Write {name}"))
                    && shown.contains(&format!("src/{name}.txt"))
            );
            assert!(!shown.contains("mine") && shown.matches("+- [x]").count() == 1, "{shown}");
        }
        assert_eq!(subjects(&app).len(), 2);
        assert_eq!(
            app.git("status --porcelain").trim(),
            "M README.md\nA  staged.txt\n?? loose.txt"
        );
    }
}

#[test]
fn it_refuses_before_any_session_where_it_could_not_commit() {
    for run in MODES {
        let app = Scratch::ready_to_run(&plan_of("a b")).with_coder(WRITE);
        app.gits("switch -q main")
            .refused(run)
            .says("default branch")
            .says("git switch -c lockout");
        app.ok(&format!("{run} --dry-run")).says("would be refused");
        app.gits("switch -q --detach").refused(run).says("no branch");
        app.gits("switch -q feature").write("src/b.txt", "mine").refused(run).says("src/b.txt");
        app.remove("src/b.txt")
            .edit_doc("plan", "Write a", "Write a well")
            .refused(run)
            .says("plan.md");
        assert_eq!(sessions(&app, "a"), 0);
    }
}

#[test]
fn what_the_person_edits_meanwhile_stays_theirs() {
    let hook = |event: &str| {
        format!(
            r#"echo '{{"session_id": "s", "tool_name": "Bash", "tool_input": {{"command": "make"}}}}' | loop hook claude {event}"#
        )
    };
    let in_a_call = format!(
        "{}; {}; {WRITE}; echo x > made.txt; {}",
        hook("prompt"),
        hook("pre-tool"),
        hook("post-tool")
    );
    let meanwhile = "sleep 0.05; cd ~/projects/app; echo mine > late.txt; echo more >> notes.txt";
    for run in MODES {
        let app =
            Scratch::ready_to_run(&plan_of("a")).with_coder(&format!("{in_a_call}; {meanwhile}"));
        let report = app.write("notes.txt", "mine\n").json(run);
        assert_eq!(app.git("status --porcelain").trim(), "?? late.txt\n?? notes.txt", "{report}");
        assert!(
            run == MODES[1] || report["tasks"][0]["left_out"] == json!(["late.txt", "notes.txt"])
        );
    }
}

#[test]
fn a_hooks_refusal_goes_back_to_the_coder_and_leaves_no_tick() {
    for run in MODES {
        let coder = format!("{WRITE}; [ $n = 2 ] || echo sloppy >> src/$t.txt");
        let app = Scratch::ready_to_run(&(plan_of("a") + "- [ ] Try it\n")).with_coder(&coder);
        // As husky has them: in a folder that git ignores.
        app.script(".hooks/pre-commit", "! git diff --cached | grep sloppy")
            .write(".hooks/.gitignore", "*");
        app.gits("config core.hooksPath .hooks").ok(run);
        assert!(prompt(&app, "a", 2).contains("refused the commit: +sloppy"));
        assert_eq!(app.read_doc("loop").matches("skipped step 2").count(), 1);
        assert_cleared_up(&app, "feature main");

        let app = Scratch::ready_to_run(&plan_of("a")).with_coder(WRITE);
        app.script(".git/hooks/commit-msg", "echo No ticket; exit 1")
            .refused(run)
            .says("No ticket")
            .says("`subject`");
        assert_eq!(sessions(&app, "a"), 1);
        assert!(subjects(&app).is_empty() && !app.read_doc("plan").contains("[x]"));
        app.script(".git/hooks/commit-msg", "grep -q '^AB-1 lockout/1' $1");
        app.write(".loop/config.toml", "[run]\nsubject = 'AB-1 {topic}/{number}: {task}'\n")
            .ok(run);
        assert_eq!(subjects(&app), ["AB-1 lockout/1: Task 1: a"]);
    }
}

#[test]
fn a_hook_that_formats_costs_no_session_and_a_credential_is_not_committed() {
    for run in MODES {
        let app = Scratch::ready_to_run(&plan_of("a")).with_coder(WRITE);
        app.script(
            ".git/hooks/pre-commit",
            "grep -q tidy src/a.txt || { sleep 0.02; echo tidy > src/a.txt; exit 1; }",
        )
        .ok(run);
        assert_eq!((sessions(&app, "a"), app.git("show HEAD:src/a.txt").trim()), (1, "tidy"));

        let leak = "echo ghp_''a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8 >> src/a.txt";
        let app = Scratch::ready_to_run(&plan_of("a"))
            .with_coder(&format!("{WRITE}; [ $n = 2 ] || {leak}"));
        app.ok(run);
        assert!(
            prompt(&app, "a", 2).contains("src/a.txt:2") && !app.git("log -p").contains("ghp_")
        );
    }
}

#[test]
fn a_failed_tasks_leftovers_are_its_own_next_time_unless_the_person_has_touched_them() {
    let app = Scratch::ready_to_run(&plan_of("a"));
    app.with_coder("mkdir -p src; touch src/a.txt one two")
        .refused(MODES[0])
        .says("failed three times");
    later();
    app.write("two", "mine").with_coder(WRITE).ok(MODES[0]);
    assert_eq!(app.git("status --porcelain").trim(), "?? two");
}

#[test]
fn two_clones_each_do_a_task_and_their_branches_merge() {
    for names in [["one", "two"], ["feature", "feature"]] {
        let plan = plan_of("a b c")
            .replace(".txt`\n\n#", ".txt`\n- [ ] Try it\n\n#")
            .replace("- Create: `src/c", "After: Task 1\n\n- Create: `src/c");
        let app = Scratch::ready_to_run(&plan).with_coder(WRITE);
        app.publish();
        assert_eq!(app.json("run --dry-run")["ready"], json!([1, 2]));
        app.refused("run --host claude --task 3").says("waits for: Task 1: a");
        app.refused("run --host claude --task 4").says("no task 4");
        for (number, (person, branch)) in (1..).zip(["Kim", "Lee"].into_iter().zip(names)) {
            let clone =
                app.colleague(person, "").var("LOOP_NOW", &format!("2027-01-02T0{number}:30:00Z"));
            clone.git(&format!("switch -q -C {branch}"));
            clone
                .ok(&format!("run --host claude --task {number} --commit --work lockout"))
                .says("Others are still open");
            app.git(&format!("pull -q --no-rebase --no-edit {} {branch}", clone.root.display()));
        }
        assert_eq!(app.json("run --dry-run")["ready"], json!([3]));
        app.ok("run --host claude --task 1 --commit");
        assert_eq!(app.json("run --host claude --task 3 --commit")["verify"]["passed"], true);
        app.ok("pr").says("skipped step 2 (Try it)").says("skipped step 4 (Try it)");
        assert_eq!(sessions(&app, "a"), 1);
    }
}

#[test]
fn no_commit_is_made_without_a_change_that_is_mixed_with_the_persons() {
    for run in MODES {
        let coder = format!("{WRITE}; sleep 0.02; echo helper >> README.md");
        let app = Scratch::ready_to_run(&plan_of("a")).with_coder(&coder);
        app.write("README.md", "mine\n").refused(run).says("README.md");
        assert!(subjects(&app).is_empty() && !app.read_doc("plan").contains("[x]"));
    }
}

#[test]
fn a_task_that_strays_into_a_landed_ones_file_must_keep_its_checks_passing() {
    for run in MODES {
        let plan = plan_of("a b").replace("- Create: `src/b", "After: 1\n\n- Create: `src/b");
        let coder =
            format!("{WRITE}; case $t$n in b1) : > src/a.txt;; b2) echo a > src/a.txt;; esac");
        let app = Scratch::ready_to_run(&plan).with_coder(&coder);
        app.ok(run);
        assert!(prompt(&app, "b", 2).contains("a file of \"Task 1: a\""));
    }
}
