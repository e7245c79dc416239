use crate::support::*;
use serde_json::{Value, json};

fn started(app: Scratch) -> Scratch {
    app.write("AGENTS.md", "- Full check: `true`\n").write("src/earlier.rs", "");
    later();
    app.context("s1");
    later();
    app
}

fn stop(app: &Scratch) -> Value {
    app.hook("claude", "stop", json!({}))
}

#[test]
fn open_steps_and_older_changes_hold_no_one() {
    let app = started(Scratch::approved());
    assert!(stop(app.write("docs/a.md", "")).is_null());
}

#[test]
fn changed_source_needs_evidence_even_when_committed() {
    let app = started(Scratch::new());
    app.write("src/a.rs", "").commit("Change");
    assert!(
        app.hook("claude", "stop", json!({"background_tasks": [{"status": "running"}]})).is_null()
    );
    assert!(
        app.hook("copilot", "stop", json!({"timestamp": 1, "agentId": "a", "parentAgentId": "s1"}))
            .is_null()
    );
    assert_eq!(stop(&app)["decision"], "block");
    app.ok("verify");
    assert!(stop(&app).is_null());
}

#[test]
fn lets_go_after_three_returns_until_the_source_changes() {
    let app = started(Scratch::new());
    app.write("src/a.rs", "1");
    (0..3).for_each(|_| assert_eq!(stop(&app)["decision"], "block"));
    assert!(stop(&app)["systemMessage"].as_str().unwrap().contains("unverified"));
    assert!(stop(&app).is_null());
    assert_eq!(stop(app.write("src/a.rs", "2"))["decision"], "block");
}

#[test]
fn mid_plan_a_passed_step_or_a_block_is_enough() {
    let app = started(Scratch::approved());
    app.write("src/count.txt", "").ok("done");
    assert!(stop(&app).is_null());
    assert_eq!(stop(app.write("src/count.txt", "more"))["decision"], "block");
    app.ok("handoff --blocked 'no key'");
    assert!(stop(&app).is_null());
}

#[test]
fn what_the_person_edits_is_not_the_sessions_doing() {
    let app = started(Scratch::new());
    app.hook("claude", "prompt", json!({}));
    app.shell("git status && cat README.md");
    assert!(stop(app.write("src/theirs.rs", "")).is_null());
    later();
    app.hook("claude", "prompt", json!({}));
    app.shell("make");
    assert!(stop(&app).is_null());
    app.hook("claude", "prompt", json!({}));
    app.shell("make");
    later();
    assert_eq!(stop(app.write("src/generated.rs", ""))["decision"], "block");
}

#[test]
fn the_person_is_told_when_the_full_check_is_taken_away() {
    let app = Scratch::new();
    app.write("AGENTS.md", "- Full check: `true`\n").commit("Check").context("s1");
    let reply = app.write("AGENTS.md", "").hook("claude", "stop", json!({}));
    assert!(reply["systemMessage"].as_str().unwrap().contains("full check is gone"));
}
