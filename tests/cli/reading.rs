use crate::support::*;
use serde_json::json;

fn approved(plan: &str) -> Scratch {
    let app = Scratch::with_plan(plan);
    app.ok("approve");
    app
}

#[test]
fn a_run_is_a_check_only_if_it_speaks_of_success_or_failure() {
    for (expected, runs) in [
        ("Expected: all tests pass", true),
        ("기대: 모든 테스트 통과", true),
        ("Expected: the table has three rows", false),
    ] {
        let app = Scratch::with_plan(&format!("- [ ] a\n  Run: `bash t.sh`\n  {expected}\n"));
        app.write("t.sh", "touch ran").ok("approve");
        app.ok("done");
        app.run("verify");
        assert_eq!(app.has("ran"), runs, "{expected}");
    }
}

#[test]
fn an_expected_number_or_text_is_held_against_the_output() {
    let app = approved(
        "- [ ] a\n  Verify: `grep -c old a.txt`\n  Expected: 0\n- [ ] b\n  Verify: `cat a.txt`\n  Expected: `0 errors`\n",
    );
    app.refused("done").says("exit 2");
    app.write("a.txt", "old\n").refused("done").says("did not print 0");
    app.write("a.txt", "10 errors\n").ok("done");
    app.refused("done").says("did not print `0 errors`");
    app.write("a.txt", "a\nfound 0 errors\n").ok("done");
    app.ok("verify");
    app.write("a.txt", "old: 0 errors\n").refused("verify").says("did not print 0");
    assert_eq!(app.edit_doc("plan", "Expected: 0", "Expected: 1").state("plan"), "stale");
}

#[test]
fn a_failed_test_is_a_failure_whatever_else_is_printed() {
    let app = approved("- [ ] a\n  Verify: `bash pytest.sh`\n  Expected: `2 passed`\n");
    app.write("pytest.sh", "echo '=== 1 failed, 2 passed in 0.01s ==='; exit 1").refused("done");
}

#[test]
fn a_renamed_file_is_not_missing_and_a_guessed_one_never_is() {
    let app = Scratch::new();
    app.write("a.txt", "").commit("A").gits("switch -qc topic").ok("new lockout");
    let plan = "### One\n\n- Modify: `a.txt` → `b.txt`\n\n- [ ] Rename\n\n### Two\n\n- [ ] T002 Create src/never.py\n";
    app.remove(&format!("{WORK}/intent.md"))
        .remove(&format!("{WORK}/spec.md"))
        .doc("plan", plan)
        .ok("approve");
    app.ok("done").says("b.txt is missing").says("src/never.py (create)");
    app.gits("mv a.txt b.txt").ok("done").omits("missing");
    app.commit("Rename").ok("check").omits("missing").omits("unplanned");
}

#[test]
fn a_parent_is_ticked_with_its_last_child() {
    let app = approved(
        "- [ ] top\n  Verify: `test -f a`\n  - [ ] parent\n    - [ ] one\n    - [ ] two\n- [ ] last\n",
    );
    assert_eq!(app.json("status")["next"]["text"], "one");
    app.refused("done 2").says("loop done 3");
    app.refused("done 2 --skip no");
    app.ok("done").says("(1/5)");
    app.refused("done").says("step 1 is not ticked");
    assert_eq!(
        (&app.json("status")["steps"]["done"], &app.json("status")["next"]["text"]),
        (&json!(3), &json!("top"))
    );
    app.ok("done --undo 4").says("(1/5)");
    app.write("a", "").ok("done").says("`test -f a` passed").says("(4/5)");
}

#[test]
fn approval_refuses_what_is_unsettled_and_names_its_line() {
    for (doc, old, new, place) in [
        ("spec", "The fifth failure", "The (미정) failure", "spec.md:8"),
        ("spec", "are counted", "are TBD", "spec.md:7"),
        ("intent", "passwords.", "[NEEDS CLARIFICATION: what?]", "intent.md:7"),
        ("plan", "Write the lock", "Write the lock (R9)", "plan.md:20"),
    ] {
        let app = Scratch::drafted();
        let file = app.edit_doc(doc, old, new).root.join(format!("{WORK}/{doc}.md"));
        let written = || {
            app.hook(
                "claude",
                "post-tool",
                json!({"tool_name": "Edit", "tool_input": {"file_path": file}}),
            )
        };
        assert!(written().to_string().contains(place) && written().is_null(), "{new}");
        app.refused("approve --all").says(place);
        app.ok("approve --all --force");
        assert!(!app.json("status")["findings"].to_string().contains("\"error\""));
    }
    let app = Scratch::drafted();
    app.doc("intent", &format!("{INTENT}\n## Open questions\n\n- How long? TBD\n"));
    app.edit_doc("spec", "are counted", "show \"TBD\" or `미정`, and 미정산").ok("approve --all");
}

#[test]
fn approval_warns_of_what_proves_nothing_and_goes_on() {
    let app = Scratch::drafted();
    app.edit_doc("plan", "`test -f src/count.txt`", "`test -f a || echo 0`");
    app.edit_doc("plan", "lock\n  Verify: `test -f src/lock.txt`", "lock");
    app.ok("approve --all")
        .says("[check-cannot-fail]")
        .says("spec.md:8: no task for R2 has a check");

    for sample in [
        "```markdown\n```sh\nls\n```\n- [ ] sample\n```\n\n```sh\nls\n```\n",
        "```markdown\nAsk:\n```\n- [ ] sample\n```\n```\n",
    ] {
        Scratch::with_plan(sample).ok("approve").says("[leaked-from-fence]");
    }
    Scratch::with_plan("```md\n# A\n```\n\n- [ ] real\n\n```\nls\n```\n")
        .ok("approve")
        .omits("leaked");
}

#[test]
fn an_older_approval_neither_goes_stale_nor_runs_a_new_command() {
    let plan = |line: &str| {
        format!(
            "# P\n\nApproved: {line}\n\n- [ ] a\n  Run: `bash t.sh`\n  Expected: all pass\n- [ ] b\n"
        )
    };
    // As 0.1.0 wrote it.
    for line in
        ["2027-01-02 <!-- loop:1 text=7c55a6f57e99 shape=c39af75ba0a0 steps=2 -->", "2027-01-02"]
    {
        let app = Scratch::new();
        app.doc("plan", &plan(line));
        app.write(&format!("{WORK}/loop.md"), "- 2027-01-02 03:00 | plan | started | Next: plan\n")
            .write("t.sh", "touch ran");
        assert_eq!(app.state("plan"), "approved");
        app.ok("done");
        app.run("verify");
        assert!(!app.has("ran"));
        app.ok("approve plan").says("`bash t.sh` becomes a check");
        app.ok("verify");
        assert!(app.has("ran") && app.state("plan") == "approved");
    }
}

#[test]
fn silence_passes_a_search_and_no_failure() {
    let app = approved(
        "- [ ] a\n  Verify: `grep old a`\n  Expected: no matches\n- [ ] b\n  Verify: `test -f b`\n  Expected: no output\n",
    );
    app.write("a", "old").refused("done").says("printed something");
    app.write("a", "new").ok("done");
    app.refused("done").says("exit 1");
}
