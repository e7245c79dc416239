use crate::support::*;
use serde_json::json;

#[test]
fn stays_within_the_budget_with_the_task_first() {
    let app = Scratch::approved();
    let memory = app.memory("");
    for number in 0..500 {
        app.write(
            &format!("{memory}n{number}.md"),
            format!("---\ndescription: {} {number}\n---\n", "가나다 😀".repeat(30)),
        );
    }
    app.write(&format!("{memory}handoff.md"), format!("- 다음: {}\n", "가".repeat(100_000)));
    for host in ["claude", "codex"] {
        let reply = app.hook(host, "session-start", json!({}));
        let context = reply["hookSpecificOutput"]["additionalContext"].as_str().unwrap();
        assert!(context.encode_utf16().count() <= 4000 && context.len() <= 10_000);
        assert!(context.find("Next step 1").unwrap() < context.find("Handoff").unwrap());
        assert!(
            context.contains("characters (`loop handoff`)") && context.contains("Working rules"),
            "{context}"
        );
        assert_eq!(context.contains("lines (`loop memory list`)"), host == "codex");
    }
    assert!(include_str!("../../templates/en/rules.md").encode_utf16().count() < 1000);
}

#[test]
fn a_handoff_keeps_the_lines_that_are_left_out() {
    let app = Scratch::approved();
    app.ok("handoff").says("A draft").says("Write the counter");
    app.ok("handoff --now halfway --next 'a\nb' --blocked CI");
    app.ok("handoff --blocked ''");
    assert_eq!(
        app.read(&app.memory("handoff.md")),
        format!("- Now: {WORK}, Task 1: Count failures (R1) — halfway\n- Next: a b\n")
    );
    later();
    app.write("src/count.txt", "").ok("done");
    app.ok("resume").says("Handoff (older than the last tick)");
    app.ok("handoff --clear");
    app.ok("resume").omits("Handoff");
}

#[test]
fn a_long_handoff_is_read_and_archived_not_lost() {
    let app = Scratch::new();
    app.write(&app.memory("handoff.md"), "# Notes\n1\n2\n3\n4\n5\nlast words\n");
    assert!(app.context("s").contains("last words"));
    app.ok("handoff --next x");
    assert!(app.read(&app.memory("archive/handoffs/2027-01-02.md")).contains("last words"));
}

#[test]
fn notes_that_name_the_task_come_with_it() {
    let app = Scratch::approved();
    app.ok("memory add 'count.txt must end in a newline'");
    app.ok("memory add 'Unrelated'");
    app.ok("resume").says("must end in a newline").omits("Unrelated");
    app.ok("memory forget count-txt-must-end-in-a-newline");
    app.ok("resume").omits("newline");
}

#[test]
fn copilot_gets_the_context_back_once_after_compaction() {
    let app = Scratch::approved();
    let send = |event| app.hook("copilot", event, json!({"timestamp": 1}));
    assert!(send("post-tool").is_null() && send("pre-compact").is_null());
    assert!(send("post-tool")["additionalContext"].as_str().unwrap().contains("Next step 1"));
    assert!(send("prompt").is_null());
    let short = app.hook("claude", "subagent-start", json!({"agent_id": "a"})).to_string();
    assert!(short.contains("Next step 1") && !short.contains("Working rules"));
}
