use crate::support::*;
use serde_json::json;
use unicode_normalization::UnicodeNormalization;

#[test]
fn korean_names_are_found_in_either_form_and_line_up() {
    let app = Scratch::new();
    app.ok("new '로그인 잠금'");
    app.ok("new abc");
    let decomposed: String = "로그인-잠금".nfd().collect();
    assert_eq!(app.json(&format!("status --work {decomposed}"))["work"], "2027-01-02-로그인-잠금");
    assert_eq!(
        app.ok("list").out,
        "* 2027-01-02-abc          intent  0/0\n  2027-01-02-로그인-잠금  intent  0/0\n"
    );
    std::fs::rename(
        app.root.join("docs/work/2027-01-02-로그인-잠금"),
        app.root.join(format!("docs/work/2027-01-02-{decomposed}")),
    )
    .unwrap();
    app.ok("use 잠금");
    app.refused("new '로그인 잠금'");
    app.ok("status").says("로그인-잠금");
}

#[test]
fn the_date_is_local() {
    Scratch::new()
        .var("TZ", "Asia/Seoul")
        .var("LOOP_NOW", "2027-01-01T15:30:00Z")
        .ok("new x")
        .says("2027-01-02-x");
}

#[test]
fn new_never_overwrites_and_stays_in_its_folder() {
    let app = Scratch::drafted();
    app.refused("new Lockout").says("already exists");
    assert_eq!(app.read_doc("plan"), PLAN);
    app.ok("new '../../up \u{1b}[31m'").says("docs/work/2027-01-02-up-31m/").omits("\u{1b}");
}

#[test]
fn an_imported_plan_gains_only_an_empty_approval_line() {
    for (plan, saved) in [
        ("# Tasks\n\n- [ ] a\n", "# Tasks\n\nApproved:\n\n- [ ] a\n"),
        ("## 1. A\r\n- [ ] a", "Approved:\r\n\r\n## 1. A\r\n- [ ] a"),
        ("# T\n승인: 2027-01-01\n\n- [ ] a\n", "# T\n승인:\n\n- [ ] a\n"),
    ] {
        let app = Scratch::new();
        app.write("old.md", plan).ok("new lockout --plan old.md");
        assert_eq!(app.read_doc("plan"), saved);
        app.ok("approve").says("plan.md");
    }
}

#[test]
fn one_unreadable_folder_does_not_hide_the_others() {
    let app = Scratch::new();
    app.write("docs/work/a/plan.md", PLAN)
        .write("docs/work/b/plan.md", b"\xff\x00\xc1")
        .write("docs/work/c/PLAN.md", PLAN);
    let list = app.json("list");
    assert_eq!(
        (
            list["work"].as_array().unwrap().len(),
            &list["work"][1]["steps"]["total"],
            &list["findings"][0]["path"]
        ),
        (2, &json!(3), &json!("docs/work/b"))
    );
    app.refused("resume").says("loop use a");
}

#[test]
fn a_tick_changes_only_its_own_worktree() {
    let app = Scratch::approved();
    let linked = app.worktree("linked");
    linked.write("src/count.txt", "").cd("src").ok("done");
    assert_eq!(
        (linked.read_doc("plan").contains("[x]"), app.read_doc("plan").contains("[x]")),
        (true, false)
    );
    linked.ok("handoff --next there");
    assert_eq!(linked.memory(""), app.memory(""));
    app.ok("handoff").omits("there");
}

#[test]
fn each_session_keeps_its_work_until_a_person_chooses() {
    let app = Scratch::new();
    app.session("one").ok("new alpha");
    app.context("three");
    app.session("two").ok("new beta");
    for (session, work) in [("one", "alpha"), ("two", "beta"), ("three", "alpha"), ("four", "beta")]
    {
        assert!(app.context(session).contains(work), "{session}");
    }
    app.ok("use beta");
    assert!(app.context("one").contains("beta"));
}

#[test]
fn the_handoff_or_the_branch_binds_when_nothing_was_chosen() {
    let app = Scratch::new();
    app.write("docs/work/2027-01-01-theirs/plan.md", PLAN).commit("Draft");
    assert!(app.context("a").contains("No work is bound"));
    app.git("switch -qc feature");
    assert!(app.doc("plan", PLAN).commit("Mine").context("b").contains("lockout"));
    assert!(
        app.write(&app.memory("handoff.md"), "- 지금: docs/work/2027-01-01-theirs 작업 1\n")
            .context("c")
            .contains("Active work: docs/work/2027-01-01-theirs")
    );
}

#[cfg(unix)]
#[test]
fn links_that_leave_the_project_are_not_followed() {
    let app = Scratch::drafted();
    app.write("../outside.md", "승인: 2027-01-02\n\n- [ ] outside text\n");
    std::fs::remove_file(app.root.join(WORK).join("plan.md")).unwrap();
    std::os::unix::fs::symlink(app.root.join("../outside.md"), app.root.join(WORK).join("plan.md"))
        .unwrap();
    app.ok("status").says("leads outside").omits("outside text");
}

#[test]
fn a_long_list_follows_edits_and_the_date() {
    let app = Scratch::new();
    let plan = |number| format!("docs/work/2026-01-01-w{number:02}/plan.md");
    for number in 0..40 {
        let date = if number == 2 { "2027-02-01" } else { "2027-01-01" };
        app.write(
            &plan(number),
            format!("Approved: {date}\n\n- [ ] a\n- [ ] b\n  Verify: `true`\n"),
        );
    }
    let listed = |app: &Scratch, number: usize| {
        later();
        app.json("list")["work"][number].clone()
    };
    assert_eq!(listed(&app, 2)["stage"], "plan");
    assert_eq!(listed(&app.var("LOOP_NOW", "2027-02-01T03:00:00Z"), 2)["stage"], "implement");

    assert_eq!(listed(&app, 0)["steps"]["done"], 0);
    app.write(&plan(0), app.read(&plan(0)).replace("[ ] a", "[x] a"));
    assert_eq!(listed(&app, 0)["steps"]["done"], 1);

    app.commit("Plans").write(&plan(1), app.read(&plan(1)).replace("true", "test 1"));
    assert_eq!(listed(&app, 1)["stage"], "plan");
    app.git("commit -qa --amend --no-edit");
    assert_eq!(listed(&app, 1)["stage"], "plan", "an amended commit approves nothing");
}
