use crate::support::*;

fn step(check: &str) -> Scratch {
    Scratch::with_plan(&format!("승인: 2027-01-02\n\n- [ ] a\n  {check}\n"))
}

#[test]
fn a_box_is_ticked_only_on_the_expected_result() {
    let none = "echo 'test result: ok. 0 passed; 0 failed'";
    for (check, refusal) in [
        ("Verify: `false | tail -1`".into(), Some("exit 1")),
        ("Verify: `yes | head -1`".into(), None),
        ("Verify: `seq 1000000 | grep -q 1`".into(), None),
        ("Verify: `yes | head -1 && false`".into(), Some("exit 1")),
        ("Verify: `(seq 100000; exit 3) | head -1`".into(), Some("exit 3")),
        ("Verify: `! false | cat`".into(), None),
        (format!("Verify: `{none}`"), Some("ran no test")),
        (format!("Verify: `(echo 'test result: ok. 2 passed; 0 failed'; {none}) | tail -1`"), None),
        ("Verify:\n  ```\n  false\n  true\n  ```".into(), Some("exit 1")),
        ("Run: `false` Expected: FAIL".into(), None),
        ("Run: `true` Expected: FAIL".into(), Some("expected to fail")),
        ("Run: `no-such-program` Expected: FAIL".into(), Some("not found")),
    ] {
        let (app, check): (_, String) = (step(&check), check);
        let run = app.run("done");
        assert_eq!(app.read_doc("plan").contains("[x]"), refusal.is_none(), "{check}: {run:?}");
        run.exits(refusal.is_some().into()).says(refusal.unwrap_or("ticked"));
    }
}

#[test]
fn a_failure_shows_its_last_twenty_lines() {
    step("Verify: `seq 101 150; false`").refused("done").says("131").says("150").omits("130");
}

#[test]
fn the_time_limit_ends_the_whole_group() {
    let app = step("Run: `(sleep 2; touch late) & sleep 30` Expected: FAIL");
    app.write(".loop/config.toml", "[checks]\ntimeout_seconds = 1\n")
        .refused("done")
        .says("timed out");
    std::thread::sleep(std::time::Duration::from_millis(1500));
    assert!(!app.has("late"));
}

#[test]
fn nothing_runs_behind_a_shut_gate_or_against_the_guard() {
    let app = Scratch::with_plan("- [ ] a\n  Verify: `touch ran`\n");
    app.refused("done").says("loop approve plan");
    assert!(!app.has("ran"));
    let app = step("Verify: `touch ran`");
    app.write(".loop/config.toml", "[[guard.custom]]\nid = 'no-touch'\ncommand = 'touch r*'\naction = 'ask'\nreason = 'Not here.'\n").refused("done").says("no-touch");
    assert!(!app.has("ran"));
}

#[test]
fn twenty_ticks_at_once_are_all_recorded() {
    for numbered in [true, false] {
        let app = Scratch::with_plan(&format!("승인: 2027-01-02\n\n{}", "- [ ] a\n".repeat(20)));
        in_parallel(20, |number| {
            drop(app.ok(&if numbered { format!("done {number}") } else { "done".into() }))
        });
        assert_eq!(app.json("status")["steps"]["done"], 20);
    }
}

#[test]
fn a_test_that_is_not_written_has_not_failed() {
    let app = Scratch::with_plan(
        "- Test: `t.awk`\n\n- [ ] Red\n  Run: `cat t.awk && false`\n  Expected: FAIL\n",
    );
    app.ok("approve");
    app.refused("done").says("t.awk is not written yet");
    app.write("t.awk", "").ok("done");
}
