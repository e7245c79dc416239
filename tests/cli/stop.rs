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

#[test]
fn the_agents_own_run_serves_the_stop_hook_alone_and_only_if_the_host_shows_a_pass() {
    let call = |response: Value| json!({"tool_name": "Bash", "tool_input": {"command": "true"}, "tool_response": response});
    for (response, may_stop) in [
        (json!({"interrupted": false}), true),
        (json!({"interrupted": true}), false),
        (json!({"backgroundTaskId": "b1"}), false),
    ] {
        let app = started(Scratch::ticked());
        app.write("src/a.rs", "").hook("claude", "post-tool", call(response));
        assert_eq!(stop(&app).is_null(), may_stop);
        app.refused("finish");
    }
}

#[test]
fn a_switch_is_no_change_even_to_a_commit_of_this_second() {
    let app = started(Scratch::new());
    app.commit("Start")
        .gits("switch -qc other")
        .write("src/a.rs", "")
        .commit("Other")
        .gits("switch -q main");
    app.context("s2");
    later();
    assert!(
        app.gits("switch -q other").hook("claude", "stop", json!({"session_id": "s2"})).is_null()
    );
}

#[test]
fn a_failure_that_stays_is_told_to_the_person_after_one_return() {
    let app = started(Scratch::new());
    app.write("AGENTS.md", "- Full check: `false`\n").write("src/a.rs", "").refused("verify");
    assert!(stop(&app)["reason"].as_str().unwrap().contains("`false` fails on the source"));
    let reply = stop(&app);
    assert!(
        reply["decision"].is_null()
            && reply["systemMessage"].as_str().unwrap().contains("`false` fails")
    );
}

#[test]
fn a_small_change_that_grows_is_noticed_once() {
    let notices = |app: Scratch| -> Vec<_> {
        let others = ["README.md", "docs/a.md", "out/a.js", "src/0.rs"].map(String::from);
        let files = others.into_iter().chain((0..20).map(|it| format!("src/{it}.rs")));
        let is_noticed = |file: &String| {
            let call = json!({"tool_name": "Write", "tool_input": {"file_path": file}});
            app.write(file, "").hook("claude", "post-tool", call).to_string().contains("loop new")
        };
        app.write(".gitignore", "out/\n");
        files.filter(is_noticed).collect()
    };
    assert_eq!(notices(Scratch::new()), ["src/7.rs"]);
    assert!(notices(Scratch::approved()).is_empty());
}

#[test]
fn the_last_tick_wants_proof_even_from_a_session_that_changed_nothing() {
    let app = Scratch::with_plan("- [ ] a\n");
    app.ok("approve");
    let app = started(app);
    assert!(stop(&app).is_null());
    app.ok("done");
    assert!(stop(&app)["reason"].as_str().unwrap().contains("last step"));
}

#[test]
fn one_more_failing_test_is_a_new_failure() {
    let app = Scratch::new();
    app.write("AGENTS.md", "- Full check: `cat src/result; false`\n")
        .write("src/result", "# fail 1\n# ms 20");
    app.commit("Red").refused("verify");
    later();
    app.context("s1");
    later();
    for (result, said) in
        [("# fail 1\n# ms 31", "before this session"), ("# fail 2\n# ms 31", "as you leave it")]
    {
        app.write("src/result", result).refused("verify");
        assert!(stop(&app)["reason"].as_str().unwrap().contains(said));
        stop(&app);
    }
}
