//! A changed requirement reopens the tasks that cite it.

use crate::support::*;
use serde_json::json;

fn boxes(app: &Scratch) -> String {
    app.read_doc("plan")
        .lines()
        .filter_map(|line| line.strip_prefix("- [")?.chars().next())
        .collect()
}

fn type_date(app: &Scratch, doc: &str) {
    let line = |line: &str| {
        if line.starts_with("Approved:") {
            "Approved: 2027-01-03\n".into()
        } else {
            format!("{line}\n")
        }
    };
    app.doc(doc, &app.read_doc(doc).lines().map(line).collect::<String>());
}

#[test]
fn only_its_tasks_are_reopened_and_they_are_named_first() {
    let app = Scratch::ticked();
    app.commit("Done").edit_doc("spec", "are counted", "are never counted");
    let (_, question) = app.shell("loop approve");
    assert!(
        question.contains(
            "Allowing it will reopen \"Task 1: Count failures (R1)\" (R1 changed); and approve"
        ),
        "{question}"
    );
    assert!(app.ok("approve").out.starts_with("Reopened \"Task 1"));
    assert_eq!((boxes(&app), app.git("status --porcelain")), (" xx".into(), "".into()));
    app.ok("approve").omits("Reopened");
    assert_eq!(app.json("verify")["requirements"], json!({"R1": "unverified", "R2": "met"}));
    app.ok("done");
    app.ok("verify");
}

#[test]
fn what_belongs_to_a_requirement_counts_and_nothing_else() {
    let spec = "# Spec\n\nIntro.\n\n## Acceptance criteria\n\n- R1: Wait, as [the rule](a.md) says:\n\n  ```js\n  (a + b) * c\n  ```\n- R2: Lock `a b`.\n  - at once\n\nA remark.\n";
    for (old, new, expected) in [
        ("(a + b) * c", "a + b * c", " xx"),
        ("(a.md)", "(b.md)", " xx"),
        ("at once", "soon", "x  "),
        ("`a b`", "`a  b`", "x  "),
        ("Intro.", "Another.", "xxx"),
        ("A remark.", "- R3: New.", "xxx"),
        (
            "Intro.\n\n## Acceptance criteria\n\n- R1: Wait, as",
            "More.\n\n## Acceptance criteria\n\n- R1: Wait,\n  as",
            "xxx",
        ),
    ] {
        let app = Scratch::drafted();
        app.doc("spec", spec)
            .edit_doc("plan", "[ ]", "[x]")
            .edit_doc("plan", "[ ]", "[x]")
            .edit_doc("plan", "[ ]", "[x]");
        app.ok("approve --all --no-commit");
        app.remove(".loop/state/approved").edit_doc("spec", old, new).ok("approve spec");
        assert_eq!(boxes(&app), expected, "{new}");
    }
}

#[test]
fn keep_is_a_word_that_the_pull_request_shows() {
    let app = Scratch::ticked();
    app.edit_doc("spec", "are counted", "get counted")
        .refused("approve --all --keep R2")
        .says("R2 has not changed");
    app.refused("approve --all --keep R9").says("no requirement R9");
    app.edit_doc("spec", "fifth", "sixth");
    assert!(app.shell("loop approve --all --keep R1").1.contains("keep the ticks of \"Task 1"));
    app.ok("approve spec --keep R1").says("Kept the ticks of \"Task 1").says("Reopened \"Task 2");
    app.ok("approve plan --keep R1");
    assert_eq!(boxes(&app), "x  ");
    app.ok("pr").says("kept the ticks of \"Task 1: Count failures (R1)\" (R1 changed) (the word of test@example.com");
}

#[test]
fn a_date_typed_by_hand_does_not_get_round_it() {
    for docs in [&["spec"][..], &["spec", "plan"]] {
        let app = Scratch::ticked();
        app.edit_doc("spec", "are counted", "are never counted");
        docs.iter().for_each(|doc| type_date(&app, doc));
        assert_eq!(app.refused("--json verify").json()["requirements"]["R1"], "unverified");
        app.ok("approve").says("Reopened \"Task 1");
        assert_eq!(
            (boxes(&app), app.json("status")["gate"].clone()),
            (" xx".into(), json!("open"))
        );
    }
    let app = Scratch::approved();
    app.edit_doc("spec", "are counted", "are never counted");
    ["spec", "plan"].iter().for_each(|doc| type_date(&app, doc));
    app.write("src/count.txt", "").ok("done");
    assert_eq!(app.json("verify")["requirements"]["R1"], "met", "it was ticked for the new text");
}

#[test]
fn it_ends_a_skip_and_a_finish() {
    let app = Scratch::ticked();
    app.ok("done 1 --skip obsolete");
    app.ok("verify");
    app.ok("finish");
    app.edit_doc("spec", "are counted", "are never counted").ok("approve --all --work lockout");
    app.remove("src/count.txt").edit_doc("plan", "[ ]", "[x]");
    assert_eq!(app.stage(), "verify");
    assert_eq!(app.json("verify --work lockout")["requirements"]["R1"], "unmet");
}
