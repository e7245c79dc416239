//! A hook's input, in any of the hosts' dialects.

use super::{Host, Tool};
use crate::{
    base::{Error, Result, SessionId},
    messages as msg,
};
use serde_json::value::RawValue;
use std::{collections::BTreeMap, io::Read, path::PathBuf};

const LIMIT: u64 = 64 << 20;

#[derive(Debug, Default)]
pub struct Input {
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
    pub background_work: bool,
    /// The host that sent this, if it is one that also runs another host's entries.
    pub borrower: Option<Host>,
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
}

impl Input {
    pub fn read(source: impl Read) -> Result<Self> {
        let mut bytes = Vec::with_capacity(8192);
        source.take(LIMIT + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > LIMIT {
            return Err(Error::refused(msg::hook_input_too_large()));
        }
        // PowerShell puts a BOM in front of what it pipes.
        let json: Object =
            serde_json::from_slice(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes))?;
        let has_own_key =
            |host: &Host| host.borrows_entries().is_some_and(|(_, key)| json.0.contains_key(key));
        let borrower = Host::ALL.iter().copied().find(has_own_key);
        // Copilot gives a subagent a session id of its own.
        let parent =
            json.text(&["parentAgentId", "parent_agent_id"]).filter(|_| borrower.is_some());
        let session = parent.or_else(|| json.text(&["session_id", "sessionId"]));
        let tool_name = json.text(&["tool_name", "toolName"]).unwrap_or_default();
        let arguments = json.raw(&["tool_input", "toolArgs"]);
        let skill = if tool_name.eq_ignore_ascii_case("skill") {
            Object::parse(arguments).text(&["skill"])
        } else {
            json.text(&["prompt"]).and_then(|prompt| {
                Some(prompt.strip_prefix('/')?.split_whitespace().next()?.to_owned())
            })
        };
        let tasks: Vec<BackgroundTask> =
            serde_json::from_str(json.raw(&["background_tasks"])).unwrap_or_default();
        Ok(Self {
            skill,
            session: session.map(|id| SessionId::new(&id)),
            cwd: json.text(&["cwd"]).map(PathBuf::from),
            agent: json
                .text(&["agent_id", "agentId"])
                .map(|_| json.text(&["agent_type", "agentType"]).unwrap_or_default()),
            agent_id: json.text(&["agent_id", "agentId"]),
            tool: Tool::new(&tool_name, arguments),
            tool_name,
            background_work: tasks.iter().any(|task| {
                !matches!(task.status.as_deref(), Some("completed" | "failed" | "killed"))
            }),
            borrower,
        })
    }
}
