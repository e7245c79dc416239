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

/// Whether `done` ticks a step whose check is this fence.
fn passes(script: &str) -> bool {
    let fence: String = script.lines().map(|line| format!("\n  {line}")).collect();
    step(&format!("Verify:\n  ```sh{fence}\n  ```")).run("done").code == 0
}

#[test]
fn any_line_that_ends_non_zero_fails_the_check() {
    for script in [
        "test -f absent && echo ok\ntrue",
        "! true\ntrue",
        "true\n\n# why\n! echo a | grep -q a # remark\ntrue",
        "true &&\n  false && true\ntrue",
        "false && true\n(\n  true\n)",
        "false && true\n{ # group\n  true\n}",
        "false && true\n! false",
        "cat <<E | grep -q b && true\na\nE\ntrue",
        "for f in absent README.md; do\n  test -f $f && echo ok\ndone",
        "for f in absent README.md; do test -f $f; done\ntrue",
        "if true; then\n  ! true\n  true\nfi",
        "f() {\n  false && true\n  true\n}\nf",
        "{\n  false\n  true\n} | cat",
        "set +e\nfalse\ntrue",
        "sh -c 'echo test; exit 3' | head -n 1",
        "sh -c 'echo test; sleep 0.1; trap \"\" PIPE; echo more; exit 3' | head -n 1",
        "(yes | head -n 1 && false) | cat",
        "! yes | grep -q y",
        "echo head; exit 3",
        "echo 'test result: ok. 1 passed; 0 failed'\necho 'test result: ok. 0 passed; 0 failed'",
        "echo '1 passed in 0.1s' test | tail\necho '1 skipped in 0.1s' test | sed d; echo '1 skipped in 1s'",
    ] {
        assert!(!passes(script), "{script}");
    }
}

#[test]
fn what_bash_reads_as_one_line_or_as_a_question_is_left_alone() {
    for script in [
        "yes | head -n 1\nyes | cat | head -n 1",
        "while :; do echo y; done | head -n 1",
        "x=$(yes | head -n 1)\ntest $x = y",
        "printf '%s\\n' $(seq 100000) | grep -q 1",
        "cat <<E | head -n 1\nfalse\nE\ntrue",
        "false ||\n  true\nfalse \\\n  || true",
        "if false\nthen\n  false\nfi\nwhile\n  false\ndo :; done",
        "mkdir sub\ncd sub\nx=1\ntest $x = 1 -a ! -f README.md",
        "test \"a\nb\" != a\ntrue",
        "for i in 1 2; do\n  test $i = 2 && break\n  true\ndone",
        "case a in\n  b) false ;;\n  a)\n    true\n    true ;;\nesac",
        "(\n  false\n  true\n) || true\nsleep 0 &\nwait",
        "false || code=$?\ntest $code = 1",
        "echo 한글 |& grep -q 글\n((1))\n[[ a ]] | cat",
    ] {
        assert!(passes(script), "{script}");
    }
}

#[test]
fn an_expected_failure_counts_unless_no_test_could_start() {
    let printing = |output: &str| format!("printf '%b\\n' \"{output}\"; exit 1");
    for (command, counts) in [
        ("cd absent && cargo test".to_owned(), false),
        ("absent-runner | cat; false".into(), false),
        ("sh absent.sh".into(), false),
        (printing("ERROR: file or directory not found: t.py"), false),
        (printing("/usr/bin/python3: No module named pytest"), false),
        (printing("Could not find 'a.test.js'"), false),
        (printing("npm error Missing script: test"), false),
        (printing("error: no test target named x"), false),
        (printing("make: *** No rule to make target 'test'.  Stop."), false),
        (
            format!(
                ": -m unittest t.a; {}",
                printing("ModuleNotFoundError: No module named 't'\\nRan 1 test in 0s")
            ),
            false,
        ),
        (
            format!(
                ": -m unittest t.a; {}",
                printing("ModuleNotFoundError: No module named 'app'\\nRan 1 test in 0s")
            ),
            true,
        ),
        (
            printing(
                "collected 0 items / 1 error\\nModuleNotFoundError: No module named 'app'\\n1 error in 0.1s",
            ),
            true,
        ),
        (printing("error[E0425]: cannot find function"), true),
        (printing("Error: Cannot find module './app'\\nTests:       0 total"), true),
        (printing("sh: 1: app: not found\\n1 failed in 0.1s"), true),
        ("grep -q x absent".into(), true),
    ] {
        let run = step(&format!("Run: `{command}` Expected: FAIL")).run("done");
        assert_eq!(run.code == 0, counts, "{command}: {run:?}");
    }
}

#[test]
fn no_line_of_a_private_key_is_shown_or_stored() {
    let full = "QUJDREVGR0hJSktMTU5PUFFSU1RVVldYWVphYmNkZWZnaGlqa2xtbm9wcXJzdHV2";
    let body = format!("{full}\n").repeat(30) + "U2hvcnQ=";
    let key =
        format!("-----BEGIN {0}-----\n{body}\n-----END {0}-----\nafterwards\n", "RSA PRIVATE KEY");
    for check in [
        "cat ../k",
        "sed 's/^/E   /' ../k",
        "tail -n 5 ../k",
        "head -n 3 ../k; echo 'and then afterwards'",
    ] {
        let app = step(&format!("Verify: `{check}; false`"));
        app.write("../k", &key).write("AGENTS.md", format!("Full check: `{check}; false`"));
        for line in ["done", "--json done", "verify", "--json verify"] {
            app.refused(line).omits(&full[..12]).omits("U2hvcnQ").says("afterwards");
        }
        assert_eq!(app.exec("grep", &["-rE", "QUJDREVG|U2hvcnQ", "."], "").code, 1, "{check}");
    }
    let app = Scratch::drafted();
    app.doc("intent", &format!("{INTENT}\n```\n{}```\n", key.replace(full, "bGluZQ11")))
        .ok("approve");
    app.edit_doc("intent", "U2hvcnQ=", "T3RoZXI=")
        .ok("--json approve")
        .omits("bGluZQ")
        .omits("T3RoZXI");
}

#[test]
fn a_failure_shows_its_last_twenty_lines() {
    step("Verify: `seq 101 150; false`").refused("done").says("131").says("150").omits("130");
}

#[test]
fn the_time_limit_ends_the_whole_group() {
    let app = step("Verify: `(sleep 2; touch late) & sleep 30` Expected: FAIL");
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
