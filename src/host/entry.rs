//! The hook entries that `init` writes.
//!
//! Codex trusts an entry by its hash and skips a changed one without a word, so these must stay
//! byte for byte the same from release to release. Add entries; never reword one.

use super::{Event, Profile, Reply};
use serde_json::{Value, json};

/// Every entry of ours holds these words.
pub const CALL: &str = "loop hook";
/// Part of an entry, so it is not in the catalogue and has one language.
const MISSING: &str = "This project uses loop (approval gates and shared memory), which is not installed, so its hooks are off. Tell the user: to install it, run cargo install --locked --path . in a clone of loop-harness, then loop init here.";

pub fn call(host: &(impl Profile + ?Sized), event: Event) -> String {
    format!("{CALL} {} {}", host.name(), event.name())
}

/// What an entry runs where `loop` is not installed, in sh and in PowerShell alike.
pub fn without_loop(host: &(impl Profile + ?Sized), event: Event) -> String {
    if event != Event::SessionStart {
        return "exit 0".into();
    }
    let notice =
        Reply { context: vec![MISSING.into()], notice: vec![MISSING.into()], ..Reply::default() };
    format!("echo '{}'; exit 0", Value::from(host.answer(&notice, event)))
}

/// A colleague without the binary must keep every tool, and some hosts deny on any failure.
pub fn sh_command(host: &(impl Profile + ?Sized), event: Event) -> String {
    let (fallback, call) = (without_loop(host, event), call(host, event));
    format!("command -v loop >/dev/null 2>&1 || {{ {fallback}; }}; exec {call}")
}

/// Formatters run after an edit, and the stop hook may scan a large tree.
pub fn seconds(event: Event) -> u32 {
    if matches!(event, Event::PostTool | Event::Stop) { 120 } else { 30 }
}

/// An entry as Claude Code reads it. `edit_tools` is the matcher for `post-tool`.
pub fn usual(host: &(impl Profile + ?Sized), event: Event, edit_tools: Option<&str>) -> Value {
    let command = sh_command(host, event);
    let handler = match event {
        Event::SessionEnd => json!({"type": "command", "command": command}),
        _ => json!({"type": "command", "command": command, "timeout": seconds(event)}),
    };
    match edit_tools.filter(|_| event == Event::PostTool) {
        Some(matcher) => json!({"matcher": matcher, "hooks": [handler]}),
        None => json!({"hooks": [handler]}),
    }
}
