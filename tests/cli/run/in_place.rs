//! A run that leaves its change in the person's checkout, and the ways in which any run stops.

use super::*;

fn with_host(script: &str) -> Scratch {
    Scratch::approved().with_program("claude", script)
}

#[test]
fn stops_when_hooks_are_silent_the_plan_goes_stale_or_a_limit_is_reached() {
    with_host("true").refused("run --host claude").says("hooks did not fire").omits("try 2");
    with_host(&format!("{HOOK}; echo More. >> {WORK}/spec.md"))
        .refused("run --host claude")
        .says("stale");
    let app = with_host(&format!("{HOOK}; mkdir -p src; touch src/count.txt src/lock.txt"));
    app.ok("run --host claude --dry-run -- --model x")
        .says("Bash(test -f src/lock.txt)")
        .says("--model x")
        .omits("bypass");
    app.refused("run --host claude --max-tasks 1").says("limit on tasks");
    assert_eq!(app.json("run --host claude")["tries"].as_array().unwrap().len(), 1);
    let call = r#"echo '{"tool_name": "Glob"}' | loop hook claude pre-tool"#;
    let app = with_host(&format!("{call} > docs/first; {call} > docs/second"));
    app.refused("run --host claude --max-turns 1");
    assert!(app.read("docs/first").is_empty() && app.read("docs/second").contains("deny"));
}

#[test]
fn tells_of_a_crash_a_blocker_a_weakened_check_and_an_unchecked_step() {
    let work = "mkdir -p src; touch src/count.txt src/lock.txt";
    let app = with_host(&format!("{HOOK}; {work}; echo Invalid key; exit 1"));
    app.refused("run --host claude").says("claude ended with an error: Invalid key");
    assert_eq!(app.json("status")["steps"]["done"], 0);

    let app = with_host(&format!("{HOOK}; loop handoff --blocked 'Need a database'"));
    app.refused("run --host claude").omits("try 2");
    app.ok("handoff").says("Need a database");

    let app = with_host(&format!("{HOOK}; {work}; echo '- Full check: true' > AGENTS.md"));
    app.write("AGENTS.md", "- Full check: false\n").commit("Check").git("switch -qc feature");
    app.doc("plan", &(app.read_doc("plan") + "- [ ] Try it on staging\n"));
    app.ok("run --host claude").says("no longer runs `false`");
    app.ok("pr").says("skipped step 4 (Try it on staging)");
}

#[test]
fn a_task_counts_only_with_every_check_and_a_changed_file() {
    let plan = "### One\n\n- Modify: `src/a.txt`\n\n- [ ] a\n  Verify: `test -f first`\n- [ ] b\n  Verify: `true`\n";
    let app = Scratch::with_plan(plan);
    app.write("src/a.txt", "").commit("Before").ok("approve");
    let run = |script: &str| {
        app.with_program("claude", &format!("{HOOK}; {script}")).run("run --host claude")
    };
    run("touch first").exits(1).says("none of its files differs from the base");
    run("rm -f first; echo x > src/a.txt").exits(1).says("`test -f first` failed");
    run("touch first").exits(0);
}

#[test]
fn a_task_without_a_check_waits_for_a_person() {
    Scratch::with_plan("승인: 2027-01-02\n\n- [ ] a\n")
        .refused("run --host claude")
        .says("a person must judge");
}

#[test]
fn an_interrupt_ends_the_session_and_writes_the_handoff() {
    let app = with_host(&format!("{HOOK}; (sleep 1; touch late) & kill -INT $PPID; sleep 30"));
    app.refused("run --host claude").says("interrupted");
    std::thread::sleep(Duration::from_millis(1500));
    assert!(
        !app.has("late") && app.read(&app.memory("handoff.md")).contains("Blocked: interrupted")
    );
}

#[test]
fn a_check_may_write_over_its_own_output_and_a_refused_one_costs_no_session() {
    let plan = plan_of("a b")
        .replace("test -s src/a.txt", "cat src/a.txt > seen.txt")
        .replace("test -s src/b.txt", "rm notes.txt");
    let app = Scratch::ready_to_run(&plan).with_coder(WRITE);
    app.write("notes.txt", "mine").refused("run --host claude").says("notes.txt");
    assert_eq!((sessions(&app, "a"), sessions(&app, "b")), (1, 0));
    let check = &app.run("--json verify").json()["checks"][0];
    assert!(
        check["command"] == "cat src/a.txt > seen.txt" && check["problem"].is_null(),
        "{check}"
    );
}
