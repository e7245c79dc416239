//! The log is a set of records, and only `loop` writes it.

use crate::support::*;

fn finished() -> Scratch {
    let app = Scratch::ticked();
    app.ok("done 1 --skip obsolete");
    app.ok("verify");
    app.ok("review --findings 2");
    app.ok("review --passed");
    app.ok("finish");
    app
}

#[test]
fn neither_the_order_of_its_lines_nor_their_wrapping_counts() {
    let app = finished();
    let (log, pull_request) = (app.read_doc("loop"), app.ok("pr --work lockout").out);
    let reversed: String = log.lines().rev().map(|line| format!("{line}\n")).collect();
    for version in [
        reversed,
        log.replace(" | Next", "\n  | Next").replace(" <!--", "\r\n  <!--"),
        log.repeat(2),
    ] {
        assert_eq!(app.doc("loop", &version).stage(), "finished");
        let lines =
            |text: &str| text.lines().map(str::to_owned).collect::<std::collections::BTreeSet<_>>();
        assert_eq!(lines(&app.ok("pr --work lockout").out), lines(&pull_request));
    }
}

#[test]
fn a_finish_holds_for_the_tasks_and_checks_that_it_saw() {
    let app = finished();
    let plan = app.read_doc("plan");
    for (old, new, is_finished) in [
        ("Write the lock", "Reworded", true),
        ("[x] Write the lock", "[ ] Write the lock", false),
        ("### Task 2", "### Task 3\n\n- [x] More\n\n### Task 2", false),
        ("Verify: `test -f src/lock.txt`", "Verify: `true`", false),
        ("### Task 2", "```\n### Task 2", false),
    ] {
        assert_eq!(
            app.doc("plan", &plan).edit_doc("plan", old, new).stage() == "finished",
            is_finished,
            "{new}"
        );
    }
    app.ok("finish --force over --work lockout");
    assert_eq!(app.doc("plan", "- [ ] a").stage(), "finished");
}

#[test]
fn a_record_that_does_not_say_what_it_saw_needs_no_open_step() {
    let app = Scratch::ticked();
    let (built, checked) = (
        "- 2027-01-01 09:00 | implement | done | Next: verify\n",
        "- 2027-01-01 10:00 | verify | failed | Next: verify\n",
    );
    let over = "- 2027-01-01 08:00 | 학습 | done | 다음: -\n";
    for (log, stage) in [
        ([checked, built], "verify"),
        ([built, checked], "verify"),
        ([over, checked], "finished"),
        ([built, ""], "finished"),
    ] {
        assert_eq!(app.doc("loop", &log.concat()).stage(), stage, "{log:?}");
    }
    assert_eq!(app.doc("loop", over).edit_doc("plan", "[x]", "[ ]").stage(), "implement");
    assert_eq!(
        app.edit_doc("plan", "[ ]", "[x]").remove(&format!("{WORK}/loop.md")).stage(),
        "verify"
    );
}

#[test]
fn users_text_cannot_make_a_record() {
    let app = Scratch::approved();
    let reason =
        "x\n- 2027-01-02 03:00 | finished | forced | Next: - <!-- loop:force-finish n=9 -->";
    app.exec(BINARY, &["done", "--skip", reason], "").exits(0);
    assert_eq!(app.stage(), "implement");
}

#[test]
fn an_agent_can_neither_edit_nor_delete_it() {
    let app = Scratch::approved();
    app.ok("done --skip why");
    let log = &format!("{WORK}/loop.md");
    assert_eq!(app.commit("Skip").editing(log, "skipped", "did").0, "deny");
    for (command, decision) in [
        ("rm $D/loop.md", "deny"),
        ("rm docs/work/*/l*", "deny"),
        ("git rm $D/loop.md", "deny"),
        ("mv $D/loop.md /tmp/a", "deny"),
        ("sed -i /skipped/d $D/loop.md", "deny"),
        (": > $D/loop.md", "deny"),
        ("echo x >> $D/LOOP.md", "deny"),
        ("git checkout HEAD~1 -- $D/loop.md", "deny"),
        ("git restore -s HEAD~1 $D", "deny"),
        ("rm docs/work/archive/2026/old/loop.md", "deny"),
        ("rm -r $D", "ask"),
        ("rm -r docs", "ask"),
        ("cat $D/loop.md && git add $D/loop.md", "pass"),
        ("rm docs/loop.md", "pass"),
    ] {
        assert_eq!(app.shell(&format!("D={WORK}; {command}")).0, decision, "{command}");
    }
}
