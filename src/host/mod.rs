//! The three hosts' wire formats. No policy lives here.

mod entries;
mod headless;
mod input;
mod patch;
mod reply;

pub use entries::{CALL, CLAUDE_LOCAL_SETTINGS, COPILOT_HOOKS};
pub use input::{Edit, FileChange, Input, Replacement, Tool};
pub use patch::parse as parse_patch;
pub use reply::Reply;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Host {
    Claude,
    Codex,
    Copilot,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Event {
    SessionStart,
    SubagentStart,
    Prompt,
    PreTool,
    PostTool,
    PreCompact,
    Stop,
    SessionEnd,
}

impl Host {
    pub const ALL: [Self; 3] = [Self::Claude, Self::Codex, Self::Copilot];

    /// Also the name of its program.
    pub fn name(self) -> &'static str {
        ["claude", "codex", "copilot"][self as usize]
    }

    pub fn loads_memory_index(self) -> bool {
        self == Self::Claude
    }

    /// Codex runs the tool when a hook answers `ask`.
    pub fn can_ask(self) -> bool {
        self != Self::Codex
    }

    /// The file that holds the project's hooks.
    pub const fn hook_file(self) -> &'static str {
        [".claude/settings.json", ".codex/hooks.json", COPILOT_HOOKS][self as usize]
    }
}

impl Event {
    /// The event's name for `loop hook`, for Claude Code and Codex, and for Copilot.
    fn names(self) -> [&'static str; 3] {
        match self {
            Self::SessionStart => ["session-start", "SessionStart", "sessionStart"],
            Self::SubagentStart => ["subagent-start", "SubagentStart", "subagentStart"],
            Self::Prompt => ["prompt", "UserPromptSubmit", "userPromptSubmitted"],
            Self::PreTool => ["pre-tool", "PreToolUse", "preToolUse"],
            Self::PostTool => ["post-tool", "PostToolUse", "postToolUse"],
            Self::PreCompact => ["pre-compact", "PreCompact", "preCompact"],
            Self::Stop => ["stop", "Stop", "agentStop"],
            Self::SessionEnd => ["session-end", "SessionEnd", "sessionEnd"],
        }
    }

    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    pub fn name_in(self, host: Host) -> &'static str {
        self.names()[if host == Host::Copilot { 2 } else { 1 }]
    }
}
