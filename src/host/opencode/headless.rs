//! `opencode run`. It allows every command unless it is told otherwise.

use crate::host::{
    claude,
    headless::{Cause, GIT_READERS, Launch, Request, Role, Tokens, Told, Usd, named_call},
};
use serde_json::{Map, Value, json};

pub fn launch(request: &Request) -> Launch {
    let mut commands = request.parts_of_checks();
    // A question would end the turn, since no one is there to answer it.
    let mut rules = json!({"webfetch": "deny", "external_directory": "deny"});
    if request.role == Role::Reviewer {
        commands.extend(GIT_READERS.map(|command| format!("{command} *")));
        rules["edit"] = json!("deny");
    } else {
        commands.extend(claude::ALLOWED.map(|command| format!("loop {command} *")));
        commands.extend(
            ["rm *", "mv *"].into_iter().filter(|_| request.removes_files).map(String::from),
        );
    }
    // The last rule that matches decides.
    let mut shell = Map::from_iter([("*".to_owned(), json!("deny"))]);
    shell.extend(commands.into_iter().map(|command| (command, json!("allow"))));
    rules["bash"] = shell.into();
    let launch =
        Launch { variables: vec![("OPENCODE_PERMISSION", rules.to_string())], ..Launch::default() };
    launch.with(["run", "--format", "json"]).with(request.extra)
}

pub fn read_event(event: &Value, told: &mut Told) {
    let (part, error) = (&event["part"], &event["error"]);
    match event["type"].as_str() {
        Some("text") => told.answer = part["text"].as_str().map(String::from),
        Some("tool_use")
            if part["state"]["error"]
                .as_str()
                .is_some_and(|it| it.contains("this specific tool call")) =>
        {
            told.denied.push(named_call(&part["tool"], &part["state"]["input"]))
        }
        Some("step_finish") => {
            // It says 0 where it knows no count, or no price.
            let more = Tokens::at(
                &part["tokens"],
                &["/input", "/cache/read", "/cache/write"],
                &["/output", "/reasoning"],
            );
            told.tokens = Tokens::total([told.tokens, more.filter(|it| *it != Tokens::default())]);
            let cost = part["cost"].as_f64().filter(|cost| *cost > 0.0).map(Usd);
            told.cost = Usd::total([told.cost, cost].into_iter());
        }
        Some("error") if error["name"] == "ProviderAuthError" => {
            told.fail(Cause::Login, &error["data"]["message"])
        }
        Some("error") => told.fail(
            Cause::of_status(error["data"]["statusCode"].as_u64()),
            &error["data"]["message"],
        ),
        _ => {}
    }
}
