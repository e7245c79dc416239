//! A hook's input, in any of the hosts' dialects.

use super::patch;
use crate::base::{Error, Result, SessionId};
use serde_json::Value;
use std::{io::Read, path::PathBuf};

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
    pub tool_name: String,
    pub tool: Tool,
    /// The skill that a tool call or a typed `/name` loads.
    pub skill: Option<String>,
    pub background_work: bool,
    pub from_copilot: bool,
}

fn field(object: &mut Value, names: &[&str]) -> Value {
    names.iter().find_map(|name| object.get_mut(name).map(Value::take)).unwrap_or_default()
}

fn text(object: &mut Value, names: &[&str]) -> Option<String> {
    if let Value::String(text) = field(object, names) { Some(text) } else { None }
}

impl Input {
    pub fn read(source: impl Read) -> Result<Self> {
        let mut bytes = Vec::with_capacity(8192);
        source.take(LIMIT + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > LIMIT {
            return Err(Error::refused("the hook's input is past the limit of 64 MiB"));
        }
        // PowerShell puts a BOM in front of what it pipes.
        let json = &mut serde_json::from_slice::<Value>(
            bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes),
        )?;
        if !json.is_object() {
            return Err(Error::failed("the hook's input is not a JSON object"));
        }
        let from_copilot = json.get("timestamp").is_some();
        let own_session = text(json, &["session_id", "sessionId"]).map(|id| SessionId::new(&id));
        let parent = text(json, &["parentAgentId", "parent_agent_id"])
            .filter(|_| from_copilot)
            .map(|id| SessionId::new(&id));
        let tool_name = text(json, &["tool_name", "toolName"]).unwrap_or_default();
        let typed = json["prompt"]
            .as_str()
            .and_then(|prompt| prompt.strip_prefix('/')?.split_whitespace().next());
        let skill = json["tool_input"]["skill"]
            .as_str()
            .or(json["toolArgs"]["skill"].as_str())
            .or(typed)
            .map(str::to_owned);
        Ok(Self {
            skill,
            // Copilot gives a subagent a session id of its own.
            session: parent.or(own_session),
            cwd: text(json, &["cwd"]).map(PathBuf::from),
            agent: text(json, &["agent_id", "agentId"])
                .map(|_| text(json, &["agent_type", "agentType"]).unwrap_or_default()),
            tool: Tool::new(&tool_name, field(json, &["tool_input", "toolArgs"]))
                .unwrap_or(Tool::Garbled),
            tool_name,
            background_work: json["background_tasks"].as_array().is_some_and(|tasks| {
                tasks.iter().any(|task| {
                    !matches!(task["status"].as_str(), Some("completed" | "failed" | "killed"))
                })
            }),
            from_copilot,
        })
    }
}

impl Tool {
    fn new(name: &str, arguments: Value) -> Option<Self> {
        const PATH: [&str; 3] = ["file_path", "path", "notebook_path"];
        let name = name.to_ascii_lowercase();
        let arguments = &mut match arguments {
            Value::String(text)
                if matches!(name.as_str(), "apply_patch" | "edit") && !text.starts_with('{') =>
            {
                return Some(Self::Edit(patch::parse(&text)));
            }
            Value::String(text) => serde_json::from_str(&text).unwrap_or_default(),
            other => other,
        };
        let change = match name.as_str() {
            "bash" | "monitor" => {
                return text(arguments, &["command"])
                    .map(Self::Shell)
                    .or((name == "monitor").then_some(Self::Harmless));
            }
            "powershell" => return text(arguments, &["command"]).map(Self::PowerShell),
            "apply_patch" => {
                return Some(Self::Edit(patch::parse(&text(
                    arguments,
                    &["command", "input", "patch"],
                )?)));
            }
            "read" | "view" | "grep" => {
                return Some(
                    text(arguments, &PATH).map_or(Self::Harmless, |path| Self::Read(path.into())),
                );
            }
            "" | "glob" | "webfetch" | "websearch" | "web_fetch" | "todowrite"
            | "askuserquestion" | "skill" | "report_intent" | "update_plan" => {
                return Some(Self::Harmless);
            }
            "write" | "create" => text(arguments, &["content", "file_text"])
                .map_or(FileChange::Unknown, FileChange::Write),
            "edit" => match (
                text(arguments, &["old_string", "old_str"]),
                text(arguments, &["new_string", "new_str"]),
            ) {
                (Some(old), new) => FileChange::Replace(vec![Replacement {
                    old,
                    new: new.unwrap_or_default(),
                    all: arguments["replace_all"] == true,
                }]),
                _ => FileChange::Unknown,
            },
            "notebookedit" => FileChange::Unknown,
            _ => return Some(Self::Other),
        };
        Some(Self::Edit(vec![Edit { path: text(arguments, &PATH)?.into(), change }]))
    }
}
