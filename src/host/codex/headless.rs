//! `codex exec`. It has no list of commands: its sandbox keeps them in the project and off the network.

use crate::host::headless::{Cause, Launch, Request, Role, Tokens, Told, denied_call};
use jiff::{SignedDuration, Timestamp, ZonedDateTime, civil};
use serde_json::Value;

pub fn launch(request: &Request) -> Launch {
    let sandbox = match request.role {
        Role::Coder => "workspace-write",
        Role::Reviewer => "read-only",
    };
    let memory = request.memory.map(|it| ["--add-dir".to_owned(), it.display().to_string()]);
    Launch::default()
        .with(["exec", "--json", "--sandbox", sandbox])
        // A person's reviewing model, or one of their rules, would let a command out of the sandbox.
        .with([
            "-c",
            "approval_policy=\"never\"",
            "-c",
            "approvals_reviewer=\"user\"",
            "--ignore-rules",
        ])
        .with(memory.into_iter().flatten())
        .with(request.extra)
        .with(["-"])
}

/// An event or an item of type `error` may be a mere warning.
pub fn read_event(event: &Value, told: &mut Told) {
    let item = &event["item"];
    match event["type"].as_str() {
        Some("item.completed") if item["type"] == "agent_message" => {
            told.answer = item["text"].as_str().map(String::from)
        }
        // A command that asks to leave the sandbox has no event, and one that it stops may have none.
        Some("turn.started") => _ = told.ran.get_or_insert_default(),
        Some("item.started" | "item.completed") if item["type"] == "command_execution" => {
            let words = item["command"].as_str().and_then(shlex::split).unwrap_or_default();
            let call = denied_call("bash", words.last().map(String::as_str));
            told.denied.extend(was_kept_in(item).then(|| call.clone()));
            told.ran.get_or_insert_default().insert(call);
        }
        Some("turn.completed") => {
            let more = Tokens::at(&event["usage"], &["/input_tokens"], &["/output_tokens"]);
            told.tokens = Tokens::total([told.tokens, more]);
        }
        Some("turn.failed") => {
            let said = &event["error"]["message"];
            let text = said.as_str().unwrap_or("").to_lowercase();
            told.resets = reset_in(&text, &ZonedDateTime::now());
            told.fail(cause(&text), said);
        }
        _ => {}
    }
}

/// A command that the sandbox stops has only failed, so its output must tell why.
fn was_kept_in(item: &Value) -> bool {
    let output = item["aggregated_output"].as_str().unwrap_or("");
    let hit_the_wall = ["denied by sandbox", "Read-only file system", "Operation not permitted"]
        .iter()
        .any(|it| output.contains(it));
    item["status"] == "declined" || (item["status"] == "failed" && hit_the_wall)
}

fn cause(text: &str) -> Cause {
    let has = |signs: &[&str]| signs.iter().any(|sign| text.contains(sign));
    match () {
        () if has(&["usage limit", "rate limit", "429 too many"]) => Cause::RateLimit,
        () if has(&["sign in again", "missing environment variable"]) => Cause::Login,
        () => Cause::of_last_words(text),
    }
}

/// "try again at 5:11 am", with a date unless that is today, or "try again in 20s".
fn reset_in(text: &str, now: &ZonedDateTime) -> Option<Timestamp> {
    let when = text.split_once("try again ")?.1.split(". ").next()?.trim_end_matches('.');
    if let Some(wait) = when.strip_prefix("in ") {
        return now.timestamp().checked_add(wait.parse::<SignedDuration>().ok()?).ok();
    }
    let when = when.strip_prefix("at ")?;
    let when =
        ["st,", "nd,", "rd,", "th,"].iter().fold(when.to_owned(), |it, end| it.replace(end, ","));
    let today = civil::Time::strptime("%I:%M %p", &when).map(|time| now.date().to_datetime(time));
    let local = today.or_else(|_| civil::DateTime::strptime("%b %d, %Y %I:%M %p", &when)).ok()?;
    now.time_zone().to_timestamp(local).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reset_is_read_on_the_local_clock() {
        let now = "2027-01-03T04:11:00+09:00[+09:00]".parse().unwrap();
        for (text, reset) in [
            ("or try again at 5:11 am.", Some("2027-01-02T20:11:00Z")),
            ("try again at 12:05 pm.", Some("2027-01-03T03:05:00Z")),
            ("try again at jan 4th, 2027 9:00 pm.", Some("2027-01-04T12:00:00Z")),
            ("please try again in 20s. visit us", Some("2027-01-02T19:11:20Z")),
            ("try again later.", None),
        ] {
            assert_eq!(reset_in(text, &now), reset.map(|it| it.parse().unwrap()), "{text}");
        }
    }
}
