//! A hook's input, in any of the hosts' dialects.

use super::{Host, Tool};
use crate::{
    base::{Error, Result, SessionId},
    messages as msg,
};
use serde_json::value::RawValue;
use std::{collections::BTreeMap, io::Read, path::PathBuf};

const LIMIT: u64 = 64 << 20;

/// Who reads the answer, where that is an editor which runs a host's entries.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Dialect {
    #[default]
    Hosts,
    MaybeVsCode,
    Cursor,
}

impl Dialect {
    fn of(json: &Object) -> Self {
        let has = |key: &str| json.0.contains_key(key);
        match () {
            () if has("cursor_version") || has("workspace_roots") => Self::Cursor,
            () if json.text(&["timestamp"]).is_some() => Self::MaybeVsCode,
            () => Self::Hosts,
        }
    }

    pub fn can_ask(self, host: Host) -> bool {
        self != Self::Cursor && host.abilities().can_ask
    }
}

#[derive(Debug, Default)]
pub struct Input {
    pub dialect: Dialect,
    /// Of a subagent, its parent's.
    pub session: Option<SessionId>,

    pub cwd: Option<PathBuf>,
    /// The subagent's type, when the event is a subagent's.
    pub agent: Option<String>,
    pub agent_id: Option<String>,
    pub tool_name: String,
    pub tool: Tool,
    /// The skill that a tool call or a typed `/name` loads.
    pub skill: Option<String>,
    /// The call leaves its command running.
    pub goes_to_background: bool,
    /// What is still running when the agent stops.
    pub background: Vec<Background>,
    /// The host that sent this, if it is one that also runs another host's entries.
    pub borrower: Option<Host>,
    /// All of it, for what only one host sends.
    pub(super) bytes: Vec<u8>,
}

#[derive(Debug, PartialEq)]
pub enum Background {
    Command(String),
    /// A subagent, or anything else that reports back.
    Other,
}

/// A JSON object whose values are decoded only when asked for. Most of a large input, such as a
/// tool's response, never is.
#[derive(Default, serde::Deserialize)]
pub(super) struct Object<'a>(#[serde(borrow)] BTreeMap<String, &'a RawValue>);

impl<'a> Object<'a> {
    pub(super) fn parse(json: &'a str) -> Self {
        serde_json::from_str(json).unwrap_or_default()
    }

    /// The JSON text under the first of these names that is there.
    pub(super) fn raw(&self, names: &[&str]) -> &'a str {
        names.iter().find_map(|name| self.0.get(*name)).map_or("", |value| value.get())
    }

    pub(super) fn text(&self, names: &[&str]) -> Option<String> {
        string(self.raw(names))
    }

    pub(super) fn inner(&self, names: &[&str]) -> Self {
        Self::parse(self.raw(names))
    }

    /// The JSON text of each element of an array. Any other value stands alone.
    pub(super) fn each(&self, names: &[&str]) -> Vec<&'a str> {
        let raw = self.raw(names);
        match serde_json::from_str::<Vec<&RawValue>>(raw) {
            Ok(elements) => elements.into_iter().map(RawValue::get).collect(),
            Err(_) => Vec::from_iter(Some(raw).filter(|raw| !raw.is_empty())),
        }
    }

    pub(super) fn texts(&self, names: &[&str]) -> Vec<String> {
        self.each(names).into_iter().filter_map(string).collect()
    }
}

/// Read as bytes, because JavaScript may send half of a surrogate pair.
pub(super) fn string(json: &str) -> Option<String> {
    let bytes: serde_bytes::ByteBuf =
        json.starts_with('"').then(|| serde_json::from_str(json).ok())??;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

#[derive(serde::Deserialize)]
struct BackgroundTask {
    status: Option<String>,
    #[serde(rename = "type")]
    kind: Option<String>,
    command: Option<String>,
}

impl BackgroundTask {
    fn running(self) -> Option<Background> {
        match (self.status.as_deref(), self.kind.as_deref(), self.command) {
            (Some("completed" | "failed" | "killed"), ..) => None,
            (_, _, Some(command)) => Some(Background::Command(command)),
            (_, Some("shell" | "monitor"), None) => Some(Background::Command(String::new())),
            _ => Some(Background::Other),
        }
    }
}

/// Where the call's relative paths start from. A shell tool may be given a folder of its own.
fn folder(json: &Object, tool: &Tool, arguments: &str) -> Option<PathBuf> {
    let named = json.text(&["cwd"]).filter(|cwd| !cwd.is_empty());
    let base = named.or_else(|| json.texts(&["workspace_roots"]).into_iter().next());
    // Cursor writes a Windows folder as `/c:/…`.
    let base = base.map(|it| {
        PathBuf::from(if cfg!(windows) && it.get(2..3) == Some(":") { &it[1..] } else { &it })
    });
    let own = || Object::parse(arguments).text(&["workdir", "working_directory", "cwd"]);
    match matches!(tool, Tool::Shell(_)).then(own).flatten().filter(|own| !own.is_empty()) {
        Some(own) => Some(base.unwrap_or_default().join(own)),
        None => base,
    }
}

impl Input {
    pub fn read(source: impl Read) -> Result<Self> {
        let mut bytes = Vec::with_capacity(8192);
        source.take(LIMIT + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > LIMIT {
            return Err(Error::refused(msg::hook_input_too_large()));
        }
        // PowerShell puts a BOM in front of what it pipes.
        if bytes.starts_with(b"\xef\xbb\xbf") {
            bytes.drain(..3);
        }
        let json: Object = serde_json::from_slice(&bytes)?;
        let has_own_key =
            |host: &Host| host.borrows_entries().is_some_and(|(_, key)| json.0.contains_key(key));
        let dialect = Dialect::of(&json);
        let borrower =
            Host::ALL.iter().copied().find(has_own_key).filter(|_| dialect != Dialect::Cursor);
        // Copilot gives a subagent a session id of its own.
        let parent =
            json.text(&["parentAgentId", "parent_agent_id"]).filter(|_| borrower.is_some());
        let session = parent.or_else(|| json.text(&["conversation_id", "session_id", "sessionId"]));
        let tool_name = json.text(&["tool_name", "toolName"]).unwrap_or_default();
        let arguments = json.raw(&["tool_input", "toolArgs"]);
        let skill = if tool_name.eq_ignore_ascii_case("skill") {
            Object::parse(arguments).text(&["skill", "name"])
        } else {
            json.text(&["prompt"]).and_then(|prompt| {
                Some(prompt.strip_prefix('/')?.split_whitespace().next()?.to_owned())
            })
        };
        let tool = Tool::new(&tool_name, arguments);
        let tasks: Vec<BackgroundTask> =
            serde_json::from_str(json.raw(&["background_tasks"])).unwrap_or_default();
        let goes_to_background = matches!(tool, Tool::Shell(_) | Tool::PowerShell(_)) && {
            let arguments = Object::parse(arguments);
            arguments.raw(&["run_in_background", "isBackground", "is_background"]) == "true"
                || arguments.raw(&["mode"]) == "\"async\""
        };
        let input = Self {
            bytes: Vec::new(),
            skill,
            session: session.map(|id| SessionId::new(&id)),
            dialect,
            cwd: folder(&json, &tool, arguments),
            agent: json
                .text(&["agent_id", "agentId"])
                .map(|_| json.text(&["agent_type", "agentType"]).unwrap_or_default()),
            agent_id: json.text(&["agent_id", "agentId"]),
            tool,
            tool_name,
            goes_to_background,
            background: tasks.into_iter().filter_map(BackgroundTask::running).collect(),
            borrower,
        };
        Ok(Self { bytes, ..input })
    }

    /// It stands in for input that cannot be read.
    pub fn garbled() -> Self {
        Self { tool: Tool::Garbled, ..Self::default() }
    }

    pub(super) fn json(&self) -> Object<'_> {
        serde_json::from_slice(&self.bytes).unwrap_or_default()
    }
}
