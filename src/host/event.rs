//! The moments at which a host calls `loop hook`.

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Event {
    SessionStart,
    SubagentStart,
    Prompt,
    PreTool,
    PostTool,
    ToolFailed,
    PreCompact,
    Stop,
    SessionEnd,
}

impl Event {
    /// Whether its answer can tell the model something. On a stop, that would make Claude Code go on.
    pub fn carries_context(self) -> bool {
        !matches!(self, Self::Stop | Self::PreCompact | Self::SessionEnd)
    }

    /// As `loop hook` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::SessionStart => "session-start",
            Self::SubagentStart => "subagent-start",
            Self::Prompt => "prompt",
            Self::PreTool => "pre-tool",
            Self::PostTool => "post-tool",
            Self::ToolFailed => "tool-failed",
            Self::PreCompact => "pre-compact",
            Self::Stop => "stop",
            Self::SessionEnd => "session-end",
        }
    }

    /// As Claude Code calls it. Most hosts have taken over these names.
    pub fn usual_name(self) -> &'static str {
        match self {
            Self::SessionStart => "SessionStart",
            Self::SubagentStart => "SubagentStart",
            Self::Prompt => "UserPromptSubmit",
            Self::PreTool => "PreToolUse",
            Self::PostTool => "PostToolUse",
            Self::ToolFailed => "PostToolUseFailure",
            Self::PreCompact => "PreCompact",
            Self::Stop => "Stop",
            Self::SessionEnd => "SessionEnd",
        }
    }
}
