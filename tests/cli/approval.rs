use crate::support::*;
use serde_json::json;

#[test]
fn ticks_line_ends_and_a_formatter_change_nothing() {
    let app = Scratch::approved();
    let plan = app.read_doc("plan").replacen("[ ]", "[x]", 1);
    let joined = plan
        .replace("-->\n", "--> ")
        .replace("\n  Run:", " Run:")
        .replace("\n  Expected", " Expected")
        .replace("\n  Verify", " Verify");
    let wrapped = plan
        .replace(" <!-- loop", "\n\n<!-- loop")
        .replace("-->\n", "-->\n\n")
        .replace("Write the", "Write\n      the")
        .replace("\n- ", "\n* ");
    for version in [format!("\u{feff}{}", plan.replace('\n', "  \r\n")), joined, wrapped] {
        assert_eq!(app.doc("plan", &version).state("plan"), "approved", "{version}");
        app.edit_doc("plan", "src/count.txt`", "src/other.txt`").ok("approve plan");
        assert_eq!(
            (app.state("plan").as_str(), app.read_doc("plan").matches("loop:2").count()),
            ("approved", 1)
        );
    }
}

/// Users have these in their repositories: a change of the fingerprint would shut every gate.
#[test]
fn fingerprints_never_change() {
    insta::assert_snapshot!(Scratch::approved().read_doc("plan").lines().nth(2).unwrap(), @"Approved: 2027-01-02 Test <!-- loop:2 by=test@example.com text=1feebbfb1687 line=c4a41f5bd4aa intent=ac72695691e0 spec=602dec22e93b shape=bfdc94ce5f6b steps=1.2 read=2 -->");
}

#[test]
fn a_changed_requirement_makes_spec_and_plan_stale() {
    let app = Scratch::approved();
    app.write("src/count.txt", "").ok("done");
    app.ok("done");
    app.edit_doc("spec", "locks", "never locks");
    assert_eq!(
        app.json("status")["approvals"],
        json!({"intent": "approved", "spec": "stale", "plan": "stale"})
    );
    std::fs::remove_dir_all(app.root.join(".loop")).unwrap();
    app.ok("approve")
        .says("+- R2: The fifth failure never locks")
        .says("R2 changed; already ticked: Task 2");
    app.refused("resume").says("spec.md changed");
    app.ok("approve");
    assert_eq!(app.json("resume")["steps"]["done"], 1);
}

#[test]
fn a_plan_is_amended_by_wording_and_stale_by_substance() {
    let app = Scratch::approved();
    let plan = app.read_doc("plan");
    for (old, new, state) in [
        ("Write the counter", "Write a counter", "amended"),
        ("- [ ] See it fail", "- [ ] Think\n- [ ] See it fail", "amended"),
        ("Create: `src/lock.txt`", "Modify: `README.md`", "amended"),
        ("`test -f src/count.txt`", "`true`", "stale"),
        ("Expected: FAIL", "Expected: PASS", "stale"),
        ("(R2)", "(R1)", "stale"),
        ("- [ ] Write the lock\n", "", "stale"),
        ("text=", "txet=", "stale"),
    ] {
        assert_eq!(app.doc("plan", &plan).edit_doc("plan", old, new).state("plan"), state, "{new}");
    }
    std::fs::remove_file(app.doc("plan", &plan).root.join(WORK).join("intent.md")).unwrap();
    app.refused("resume").says("intent.md is gone");
}

#[test]
fn refuses_what_is_not_ready() {
    for topic in ["lockout", "잠금"] {
        let app = Scratch::new();
        app.ok(&format!("new {topic} --ui --research"));
        app.refused("approve").says("not filled in");
        app.refused("approve --all");
    }
    let app = Scratch::drafted();
    app.refused("approve plan").says("loop approve intent");
    app.doc("spec", "# S\n\nIt should work.\n")
        .refused("approve --all")
        .says("no acceptance criteria");
    assert_eq!(app.state("intent"), "none");
    app.doc("spec", SPEC).doc("plan", "# P\n\nProse.\n").refused("approve --all").says("No steps");
    app.doc("plan", &PLAN.replace(" (R2)", "")).refused("approve --all").says("cites R2");
    app.ok("approve --all --force");
    assert!(app.read_doc("loop").contains("forced despite: no task of the plan cites R2"));
}

#[test]
fn requirements_are_read_from_bullets_rows_and_headings() {
    for criteria in [
        "- **R1**: one\n- R2. two",
        "| ID | What |\n|---|---|\n| R1 | one |\n| R2 | two |",
        "### R1: one\n\n### R2\n\ntwo",
    ] {
        let status = Scratch::drafted()
            .doc(
                "spec",
                &format!(
                    "# S\n\n## 3. 수용 기준\n\n{criteria}\n\n## 우려 사항\n\n- R9 is not one\n"
                ),
            )
            .json("status");
        let texts: Vec<_> = status["requirements"]
            .as_object()
            .unwrap()
            .values()
            .map(|found| &found["text"])
            .collect();
        assert_eq!(texts, ["one", "two"], "{criteria}");
    }
}

#[test]
fn hand_typed_lines() {
    let app = Scratch::with_plan("");
    let state =
        |line: &str| app.doc("plan", &format!("# P\n\n{line}\n\n## T\n\n- [ ] a\n")).state("plan");
    for line in [
        "승인: 2027-01-02",
        "**승인:** 2027.1.2",
        "- 승인일: 2027/01/02 14:00",
        "> 사용자 승인：2027년 1월 2일 김대기",
        "APPROVED: Jan 2, 2027",
        "승인: 2027-01-03\n재개: x\n---",
    ] {
        assert_eq!(state(line), "approved", "{line}");
        app.ok("approve --no-commit").says("Added fingerprints");
        assert_eq!(app.state("plan"), "approved", "{line}");
    }
    for line in [
        "승인:",
        "승인: 대기",
        "미승인: 2027-01-02",
        "승인: 2027-01-02 대기",
        "Approved: 2027-01-02 (pending)",
        "승인: 2026-02-30",
        "승인: 2027-01-04",
        "승인: 01/02/2027",
        "`승인: 2027-01-02`",
        "<!-- 승인: 2027-01-02 -->",
        "## S\n\n승인: 2027-01-02",
        "승인:\n2027-01-02",
    ] {
        assert_eq!(state(line), "none", "{line}");
    }
}

#[test]
fn a_hand_typed_line_approves_the_text_it_was_first_committed_with() {
    let app = Scratch::with_plan("# P\n\n승인: 2027-01-02\n\n- [ ] a\n  Verify: `false`\n");
    app.commit("Plan").edit_doc("plan", "] a", "] b").commit("Reword");
    assert_eq!(app.state("plan"), "amended");
    assert_eq!(app.edit_doc("plan", "false", "true").commit("Weaken").state("plan"), "stale");
    app.ok("approve").says("-  Verify: `false`");
}

#[test]
fn commits_only_its_own_files_and_survives_a_failed_commit() {
    let app = Scratch::drafted();
    app.write("staged.txt", "").git("add staged.txt");
    app.ok("approve");
    assert_eq!(
        app.git("show --name-only --format="),
        format!("{WORK}/intent.md\n{WORK}/loop.md\n")
    );
    assert_eq!(app.git("diff --cached --name-only"), "staged.txt\n");
    app.write(".git/index.lock", "")
        .ok("approve")
        .says("The approval stands")
        .says("git commit -m");
    assert_eq!(app.state("spec"), "approved");
}

#[test]
fn commands_that_are_not_checks_are_named() {
    let app = Scratch::with_plan(
        "- [ ] a\n  실행: `false`\n  기대: 표가 나온다\n- [ ] b\n  Verify: `false` prints a table\n",
    );
    app.ok("approve")
        .says("0 checks, 2 commands that loop will not run")
        .says("plan.md:4: `false` is shown");
}
