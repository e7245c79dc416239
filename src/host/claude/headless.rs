//! `claude -p`. Only its stream of events says when a rate limit ends.

use crate::host::headless::{Cause, Launch, Request, Role, Tokens, Told, Usd, named_call};
use jiff::Timestamp;
use serde_json::{Value, json};

pub fn launch(request: &Request) -> Launch {
    let launch = Launch::default().with(["-p", "--output-format", "stream-json", "--verbose"]);
    let launch = match request.role {
        Role::Coder => {
            // As settings, since a comma or a bracket in a command would split `--allowedTools`.
            let parts = request.parts_of_checks();
            let allow = Vec::from_iter(parts.iter().map(|part| format!("Bash({part})")));
            let settings = json!({"permissions": {"allow": allow}}).to_string();
            launch.with(["--permission-mode", "acceptEdits", "--settings", &settings])
        }
        Role::Reviewer => {
            launch.with(["--tools", "Read,Grep,Glob,Bash", "--permission-mode", "dontAsk"])
        }
    };
    let budget = request.budget.map(|it| ["--max-budget-usd".to_owned(), it.rounded().to_string()]);
    launch.with(budget.into_iter().flatten()).with(request.extra)
}

pub fn read_event(event: &Value, told: &mut Told) {
    let limit = &event["rate_limit_info"];
    if limit["status"] == "rejected" {
        told.resets = limit["resetsAt"].as_i64().and_then(|it| Timestamp::from_second(it).ok());
    }
    if event["type"] != "result" {
        return;
    }
    told.cost = event["total_cost_usd"].as_f64().map(Usd);
    told.tokens = tokens(event);
    let denials = event["permission_denials"].as_array().into_iter().flatten();
    told.denied.extend(denials.map(|it| named_call(&it["tool_name"], &it["tool_input"])));
    // `subtype` is "success" for an error of the API too.
    if event["is_error"] != true {
        (told.answer, told.trouble) = (event["result"].as_str().map(String::from), None);
        return;
    }
    let cause = match (event["terminal_reason"].as_str(), event["api_error"].as_str()) {
        (Some("budget_exhausted"), _) => Cause::Budget,
        (_, Some("no_credential")) => Cause::Login,
        (_, Some("usage_limit_reached")) => Cause::RateLimit,
        _ => Cause::of_status(event["api_error_status"].as_u64()),
    };
    told.fail(cause, event.get("result").unwrap_or(&event["errors"][0]));
}

/// `usage` leaves out subagents, and a turn that the budget has cut short.
fn tokens(result: &Value) -> Option<Tokens> {
    let input = ["/inputTokens", "/cacheReadInputTokens", "/cacheCreationInputTokens"];
    let models = result["modelUsage"].as_object().into_iter().flat_map(|it| it.values());
    Tokens::total(models.map(|usage| Tokens::at(usage, &input, &["/outputTokens"]))).or_else(|| {
        let input = ["/input_tokens", "/cache_read_input_tokens", "/cache_creation_input_tokens"];
        Tokens::at(&result["usage"], &input, &["/output_tokens"])
    })
}
