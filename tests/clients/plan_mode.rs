//! Plans that are accepted, or not, in each client's own dialog.

use crate::{
    client::Client::{self, Claude, Codex, Copilot},
    initialised,
    model::{Model, PLAN_FILE, Turn},
    support::Scratch,
    terminal::Terminal,
};
use serde_json::json;

macro_rules! plan {
    () => {
        "# Lock accounts\n\n1. Count\n2. Lock\n3. Tell\n4. Test\n\n## Verification\n\n- `test -f src/a.txt`\n"
    };
}

fn open(client: Client, app: &Scratch, script: Vec<Turn>, args: &[&str]) -> (Terminal, Model) {
    let model = Model::start(script);
    (Terminal::start(client.prepare(app, &model), &[&[client.name()], args].concat()), model)
}

/// The model goes straight on to the first step, faster than a real one would.
fn after_planning(client: Client, app: &Scratch) -> Vec<Turn> {
    vec![client.create(app, "src/a.txt", "x"), client.shell("loop done"), Turn::Say("all-finished")]
}

fn in_claude(app: &Scratch) -> (Terminal, Model) {
    let planning = vec![
        Turn::Call("Write", json!({"file_path": PLAN_FILE, "content": plan!()})),
        Turn::Call("ExitPlanMode", json!({})),
    ];
    let args = ["--permission-mode", "plan", "--allowedTools", "Bash,Write", "--", "plan it"];
    open(Claude, app, [planning, after_planning(Claude, app)].concat(), &args)
}

fn assert_adopted(app: &Scratch, model: &Model) {
    let status = app.json("status");
    assert_eq!(status["approvers"]["plan"][0]["name"], "Test", "{status}");
    assert_eq!(
        (&status["steps"], app.bound().as_str()),
        (&json!({"total": 4, "done": 1}), "lock-accounts")
    );
    assert_eq!(app.git("log -1 --format=%s"), "Set up\n");
    assert!(
        app.has("src/a.txt") && model.requests().last().unwrap().contains("approved in their name")
    );
}

fn assert_held(app: &Scratch, model: &Model) {
    assert!(app.has("src/a.txt") && !app.has("docs/work"));
    let request = model.requests().pop().unwrap();
    let command = &request[request.find("approve --held").expect("the command is given")..];
    app.ok(command.split(['\\', '"', '`', '<']).next().unwrap()).says("4 steps, 1 check");
    assert_eq!(app.state("plan"), "approved");
}

#[test]
#[ignore = "needs the real clients: run .ci/clients"]
fn claude_code_accepted() {
    let app = initialised();
    let (terminal, model) = in_claude(&app);
    terminal.choose("manually approve edits").shows("all-finished").shows("approved in your name");
    assert_adopted(&app, &model);
}

#[test]
#[ignore = "needs the real clients: run .ci/clients"]
fn claude_code_accepted_with_a_clear_context() {
    let app = initialised();
    let (terminal, model) = in_claude(app.write(
        "../../.claude/settings.json",
        r#"{"showClearContextOnPlanAccept": true, "permissions": {"disableAutoMode": "disable"}}"#,
    ));
    terminal.choose("clear context").shows("all-finished");
    assert_adopted(&app, &model);
}

#[test]
#[ignore = "needs the real clients: run .ci/clients"]
fn claude_code_refused() {
    let app = initialised();
    let (terminal, model) = in_claude(&app);
    terminal.shows("manually approve edits").press("Escape");
    model.replace_script(vec![Claude.shell("ls"), Turn::Say("all-finished")]);
    terminal.submit("/clear").submit("never mind").shows("all-finished");
    assert!(!app.has("docs/work") && !app.has(".loop/state/plans"));
}

#[test]
#[ignore = "needs the real clients: run .ci/clients"]
fn claude_code_accepted_by_another_hook() {
    let decision = json!({"behavior": "allow", "updatedInput": {"plan": plan!()}});
    let answer =
        json!({"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": decision}});
    let hook = json!({"hooks": [{"type": "command", "command": "cat ~/answer.json"}]});
    let app = initialised();
    app.write("../../answer.json", answer.to_string());
    let (terminal, model) = in_claude(app.write(
        "../../.claude/settings.json",
        json!({"hooks": {"PermissionRequest": [hook]}}).to_string(),
    ));
    terminal.shows("all-finished");
    assert_held(&app, &model);
}

#[test]
#[ignore = "needs the real clients: run .ci/clients"]
fn codex_holds_the_plan_in_this_thread_or_a_fresh_one() {
    for choice in ["Yes, implement", "Yes, clear context"] {
        let app = initialised();
        let proposal = vec![Turn::Say(concat!("<proposed_plan>\n", plan!(), "</proposed_plan>"))];
        let args = ["--dangerously-bypass-hook-trust"];
        let (terminal, model) =
            open(Codex, &app, [proposal, after_planning(Codex, &app)].concat(), &args);
        terminal
            .shows("rust")
            .press("Enter")
            .choose("Use existing model")
            .submit("/plan")
            .submit("plan it")
            .choose(choice)
            .shows("all-finished");
        assert_held(&app, &model);
    }
}

fn copilot_script(app: &Scratch, action: &str) -> Vec<Turn> {
    let planning = vec![
        Turn::Call("create", json!({"path": PLAN_FILE, "file_text": plan!()})),
        Turn::Call("exit_plan_mode", json!({"summary": "Lock", "recommendedAction": action})),
    ];
    [planning, after_planning(Copilot, app)].concat()
}

#[test]
#[ignore = "needs the real clients: run .ci/clients"]
fn copilot_accepted() {
    let app = initialised();
    let args = ["--plan", "--allow-all", "-i", "plan it"];
    let model = Model::start(copilot_script(&app, "interactive"));
    let place = Copilot.prepare(&app, &model).var("COPILOT_ALLOW_ALL", "true");
    let terminal = Terminal::start(place, &[&["copilot"], &args[..]].concat());
    terminal.choose("continue in Interactive").shows("all-finished");
    assert_adopted(&app, &model);
}

#[test]
#[ignore = "needs the real clients: run .ci/clients"]
fn copilots_autopilot_is_no_person_whatever_the_model_recommends() {
    for action in ["autopilot", "interactive"] {
        let app = initialised();
        let model = Model::start(copilot_script(&app, action));
        let args = [
            "120",
            "copilot",
            "--allow-all",
            "--plan",
            "--mode",
            "autopilot",
            "--max-autopilot-continues",
            "1",
            "-p",
            "go",
        ];
        Copilot.prepare(&app, &model).exec("timeout", &args, "");
        assert_held(&app, &model);
    }
}
