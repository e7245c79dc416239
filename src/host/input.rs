//! A hook's input, in any of the hosts' dialects.

use super::patch;
use crate::base::{Error, Result, SessionId};
use serde_json::value::RawValue;
use std::{collections::BTreeMap, io::Read, path::PathBuf};

const LIMIT: u64 = 64 << 20;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Replacement {
    pub old: String,
    pub new: String,
    pub all: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum FileChange {
    Write(String),
    Replace(Vec<Replacement>),
    Delete,
    /// The file gets the content of this one.
    CopyOf(PathBuf),
    /// It gains lines at its end, which the input does not spell out.
    AppendUnknown,
    /// It changes in a way that the input does not spell out.
    Unknown,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Edit {
    /// Absolute, or relative to the input's `cwd`.
    pub path: PathBuf,
    pub change: FileChange,
}

#[derive(Debug, Default, PartialEq)]
pub enum Tool {
    Shell(String),
    PowerShell(String),
    Edit(Vec<Edit>),
    Read(PathBuf),
    /// It cannot change a file.
    #[default]
    Harmless,
    /// One that we do not know, such as an MCP tool.
    Other,
    /// An editing or shell tool whose arguments cannot be read.
    Garbled,
}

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
    pub from_copilot: bool,
}

/// A JSON object whose values are decoded only when asked for. Most of a large input, such as a
/// tool's response, never is.
#[derive(Default, serde::Deserialize)]
struct Object<'a>(#[serde(borrow)] BTreeMap<String, &'a RawValue>);

impl<'a> Object<'a> {
    fn parse(json: &'a str) -> Self {
        serde_json::from_str(json).unwrap_or_default()
    }

    /// The JSON text under the first of these names that is there.
    fn raw(&self, names: &[&str]) -> &'a str {
        names.iter().find_map(|name| self.0.get(*name)).map_or("", |value| value.get())
    }

    fn text(&self, names: &[&str]) -> Option<String> {
        string(self.raw(names))
    }
}

/// Read as bytes, because JavaScript may send half of a surrogate pair.
fn string(json: &str) -> Option<String> {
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
            return Err(Error::refused("the hook's input is past the limit of 64 MiB"));
        }
        // PowerShell puts a BOM in front of what it pipes.
        let json: Object =
            serde_json::from_slice(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes))?;
        let from_copilot = json.0.contains_key("timestamp");
        // Copilot gives a subagent a session id of its own.
        let parent = json.text(&["parentAgentId", "parent_agent_id"]).filter(|_| from_copilot);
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
            tool: Tool::new(&tool_name, arguments).unwrap_or(Tool::Garbled),
            tool_name,
            background_work: tasks.iter().any(|task| {
                !matches!(task.status.as_deref(), Some("completed" | "failed" | "killed"))
            }),
            from_copilot,
        })
    }
}

impl Tool {
    fn new(name: &str, json: &str) -> Option<Self> {
        const PATH: [&str; 3] = ["file_path", "path", "notebook_path"];
        let (name, quoted) = (name.to_ascii_lowercase(), string(json));
        let arguments = match &quoted {
            Some(text)
                if matches!(name.as_str(), "apply_patch" | "edit") && !text.starts_with('{') =>
            {
                return Some(Self::Edit(patch::parse(text)));
            }
            quoted => Object::parse(quoted.as_deref().unwrap_or(json)),
        };
        let change = match name.as_str() {
            "bash" | "monitor" => {
                return arguments
                    .text(&["command"])
                    .map(Self::Shell)
                    .or((name == "monitor").then_some(Self::Harmless));
            }
            "powershell" => return arguments.text(&["command"]).map(Self::PowerShell),
            "apply_patch" => {
                return Some(Self::Edit(patch::parse(
                    &arguments.text(&["command", "input", "patch"])?,
                )));
            }
            "read" | "view" | "grep" => {
                return Some(
                    arguments.text(&PATH).map_or(Self::Harmless, |path| Self::Read(path.into())),
                );
            }
            "" | "glob" | "webfetch" | "websearch" | "web_fetch" | "todowrite"
            | "askuserquestion" | "skill" | "report_intent" | "update_plan" => {
                return Some(Self::Harmless);
            }
            "write" | "create" => arguments
                .text(&["content", "file_text"])
                .map_or(FileChange::Unknown, FileChange::Write),
            "edit" => match (
                arguments.text(&["old_string", "old_str"]),
                arguments.text(&["new_string", "new_str"]),
            ) {
                (Some(old), new) => FileChange::Replace(vec![Replacement {
                    old,
                    new: new.unwrap_or_default(),
                    all: arguments.raw(&["replace_all"]) == "true",
                }]),
                _ => FileChange::Unknown,
            },
            "notebookedit" => FileChange::Unknown,
            _ => return Some(Self::Other),
        };
        Some(Self::Edit(vec![Edit { path: arguments.text(&PATH)?.into(), change }]))
    }
}
