//! Money, rate limits and logins, told as Claude Code tells them.

use super::*;

fn result(fields: Value) -> String {
    let mut event =
        json!({"type": "result", "subtype": "success", "is_error": false, "total_cost_usd": 0});
    event.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    format!("echo '{event:#}'")
}

fn costing(dollars: f64) -> String {
    result(
        json!({"total_cost_usd": dollars, "usage": {"input_tokens": 90, "cache_read_input_tokens": 10, "output_tokens": 7}}),
    )
}

fn limited_for(seconds: usize) -> String {
    let event = r#"{\"type\": \"rate_limit_event\", \"rate_limit_info\": {\"status\": \"rejected\", \"resetsAt\": $at}}"#;
    let end = result(json!({"is_error": true, "api_error_status": 429, "result": "Limit"}));
    format!("at=$(($(date +%s) + {seconds})); echo $at > ~/reset; echo \"{event}\"; {end}; exit 1")
}

#[test]
fn cost_tokens_and_denials_are_reported_and_never_invented() {
    let denied = json!({"total_cost_usd": 0.2, "permission_denials": [{"tool_name": "Bash", "tool_input": {"command": "curl x"}}]});
    let by_hook = r#"echo '{"tool_name": "Bash", "tool_input": {"command": "loop approve"}}' | loop hook claude pre-tool"#;
    let coder = format!(
        "{WRITE}; case $t in a) {};; b) {by_hook}; {};; esac",
        costing(0.1),
        result(denied)
    );
    let report =
        Scratch::ready_to_run(&plan_of("a b c")).with_coder(&coder).json("run --host claude");
    let tasks = &report["tasks"];
    assert_eq!((&report["cost_usd"], &report["sessions_without_cost"]), (&json!(0.3), &json!(1)));
    assert_eq!(
        (&tasks[0]["tokens"], &tasks[2]["cost_usd"]),
        (&json!({"input": 100, "output": 7}), &Value::Null)
    );
    assert_eq!(tasks[1]["denied"], json!(["curl x", "loop approve"]));
    let app = Scratch::ready_to_run(&plan_of("a b c")).with_coder(&coder);
    app.ok("run --host claude")
        .says("$0.30 (sessions that gave no cost: 1)")
        .says("denied: curl x");
    let report = Scratch::ready_to_run(&plan_of("a")).with_coder(WRITE).json("run --host claude");
    assert!(report["cost_usd"].is_null() && report["tokens"].is_null());
}

#[test]
fn the_limit_on_cost_is_shared_out_and_stops_the_run() {
    let app = Scratch::ready_to_run(&plan_of("a b c d"))
        .with_coder(&format!("{WRITE}; {}", costing(0.6)));
    app.refused("run --host codex --max-cost 1").says("codex does not say");
    app.refused("run --host claude --reviewer copilot --max-cost 1").says("copilot does not say");
    for amount in ["0", "nan", "much"] {
        app.run(&format!("run --host claude --max-cost {amount}")).exits(2);
    }
    app.refused("run --host claude --max-cost 1").says("limit on cost is reached: $1.00");
    assert!(
        prompt(&app, "a", 1).ends_with("--max-budget-usd 1\n")
            && prompt(&app, "b", 1).ends_with("usd 0.4\n")
    );
    assert_eq!((app.read_doc("plan").matches("[x]").count(), sessions(&app, "c")), (2, 0));
    app.with_coder(WRITE)
        .refused("run --host claude --max-cost 1")
        .says("without saying what it cost");

    // One job's share runs out, and it goes on with what the other has left.
    let spent = result(
        json!({"is_error": true, "terminal_reason": "budget_exhausted", "total_cost_usd": 0.5}),
    );
    let coder = format!(
        "started a; started b; if [ $t$n = b1 ]; then landed a; {spent}; exit 1; fi; {WRITE}; {}",
        costing(0.1)
    );
    let app = Scratch::ready_to_run(&plan_of("a b")).with_coder(&coder);
    let report = app.json("run --host claude --jobs 2 --max-cost 1");
    assert_eq!(
        (&report["cost_usd"], report["tries"].as_array().unwrap().len()),
        (&json!(0.7), 2),
        "{report}"
    );
    assert!(["a", "b"].iter().all(|it| prompt(&app, it, 1).ends_with("usd 0.5\n")));
}

#[test]
fn a_rate_limit_is_waited_out_and_uses_no_try() {
    let coder = format!(
        "if [ $n -lt 4 ]; then {}; fi; [ $(date +%s) -ge $(cat ~/reset) ] && {WRITE}",
        limited_for(1)
    );
    let app = Scratch::ready_to_run(&plan_of("a")).with_coder(&coder);
    let report = app.json("run --host claude");
    assert!(report["passed"] == true && report["tries"].as_array().unwrap().len() == 1, "{report}");

    let app = Scratch::ready_to_run(&plan_of("a")).with_coder(&limited_for(7200));
    app.refused("run --host claude --max-minutes 60").says("past `--max-minutes`");
    assert_eq!(sessions(&app, "a"), 1);
}

#[test]
fn a_bad_login_stops_every_job_at_once_with_the_cure() {
    let logged_out =
        result(json!({"is_error": true, "api_error": "no_credential", "result": "Not logged in"}));
    let app = Scratch::ready_to_run(&plan_of("a b c"))
        .with_coder(&format!("[ $t = b ] || sleep 300; {logged_out}; exit 1"));
    app.refused("run --host claude --jobs 2")
        .says("could not log in: Not logged in")
        .says("/login");
    assert_eq!([sessions(&app, "b"), sessions(&app, "c")], [1, 0]);
    assert_cleared_up(&app, "feature main");
}

#[test]
fn a_sessions_output_is_kept_without_its_credentials() {
    let token = "ghp_''a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";
    let coder = format!(
        "{WRITE}; echo plain; echo {token}; echo {token} >&2; echo '{{\"text\": \"one\\\\n'{token}'\"}}'"
    );
    let app = Scratch::ready_to_run(&plan_of("a")).with_coder(&coder);
    let kept = app.read(app.json("run --host claude")["tries"][0]["output"].as_str().unwrap());
    assert!(kept.contains("plain") && kept.contains("one") && !kept.contains("a1B2"), "{kept}");
}
