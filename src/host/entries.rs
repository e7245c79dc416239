//! The hook entries that `init` writes.
//!
//! Codex trusts an entry by its hash and skips a changed one without a word, so these must stay
//! byte for byte the same from release to release. Add entries; never reword one.

use super::{Event, Host, Reply};
use clap::ValueEnum;
use serde_json::{Value, json};

pub const CLAUDE_LOCAL_SETTINGS: &str = ".claude/settings.local.json";
/// Every entry of ours holds these words.
pub const CALL: &str = "loop hook";
pub const COPILOT_HOOKS: &str = ".github/hooks/loop.json";
const MISSING: &str = "This project uses loop (approval gates and shared memory), which is not installed, so its hooks are off. Tell the user: to install it, run cargo install --locked --path . in a clone of loop-harness, then loop init here.";

impl Host {
    /// Each event that `loop` listens to, with the element for that event's array.
    pub fn entries(self) -> Vec<(Event, Value)> {
        // Only Copilot needs `pre-compact`: the others start the session again after compacting.
        let events = Event::value_variants()
            .iter()
            .copied()
            .filter(|event| *event != Event::PreCompact || self == Self::Copilot);
        events.map(|event| (event, self.entry(event))).collect()
    }

    fn entry(self, event: Event) -> Value {
        let call = format!("{CALL} {} {}", self.name(), event.name());
        let notice = Reply {
            context: vec![MISSING.into()],
            notice: vec![MISSING.into()],
            ..Reply::default()
        };
        let notice = notice
            .render(self, event)
            .filter(|_| event == Event::SessionStart)
            .map_or_else(String::new, |json| format!("echo '{json}'; "));
        // A colleague without the binary must keep every tool: Copilot denies on any failure.
        let command =
            format!("command -v loop >/dev/null 2>&1 || {{ {notice}exit 0; }}; exec {call}");
        // Formatters run after an edit, and the stop hook may scan a large tree.
        let seconds = if matches!(event, Event::PostTool | Event::Stop) { 120 } else { 30 };
        if self == Self::Copilot {
            let powershell = format!(
                "if (Get-Command loop -ErrorAction SilentlyContinue) {{ {call} }} else {{ {notice}exit 0 }}"
            );
            return json!({"type": "command", "bash": command, "powershell": powershell, "timeoutSec": seconds});
        }
        let handler = if event == Event::SessionEnd {
            json!({"type": "command", "command": command})
        } else {
            json!({"type": "command", "command": command, "timeout": seconds})
        };
        match (self, event) {
            (Self::Claude, Event::PostTool) => {
                json!({"matcher": "Write|Edit|NotebookEdit", "hooks": [handler]})
            }
            (Self::Codex, Event::PostTool) => json!({"matcher": "apply_patch", "hooks": [handler]}),
            _ => json!({"hooks": [handler]}),
        }
    }
}
