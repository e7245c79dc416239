//! A tool call, whichever host's tool makes it.

use super::{
    Host,
    input::{Object, string},
    patch,
};
use std::path::PathBuf;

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

/// How to read the arguments of a tool.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ToolKind {
    Shell,
    /// It runs a command if it is given one.
    MaybeShell,
    PowerShell,
    Read,
    Write,
    /// It replaces one text with another, or takes a patch as a plain string.
    Replace,
    Patch,
    /// It changes the file that it names, in a way of its own.
    Rewrite,
    Harmless,
}

impl ToolKind {
    /// A host may run another's entries, or take over its tools, so every host's names are known.
    fn named(name: &str) -> Option<Self> {
        let mut tools = Host::ALL.iter().flat_map(|host| host.tools());
        tools.find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, kind)| *kind)
    }
}

impl Tool {
    /// `json` is the tool's arguments: an object, or a string that holds one or a patch.
    pub(super) fn new(name: &str, json: &str) -> Self {
        let Some(kind) = ToolKind::named(name) else {
            return if name.is_empty() { Self::Harmless } else { Self::Other };
        };
        let quoted = string(json);
        match (&quoted, kind) {
            (Some(text), ToolKind::Patch | ToolKind::Replace) if !text.starts_with('{') => {
                Self::Edit(patch::parse(text))
            }
            _ => Self::read(kind, &Object::parse(quoted.as_deref().unwrap_or(json)))
                .unwrap_or(Self::Garbled),
        }
    }

    fn read(kind: ToolKind, arguments: &Object) -> Option<Self> {
        let command = || arguments.text(&["command"]);
        let path = || arguments.text(&["file_path", "path", "notebook_path"]).map(PathBuf::from);
        let edit = |change| Some(Self::Edit(vec![Edit { path: path()?, change }]));
        match kind {
            ToolKind::Shell => command().map(Self::Shell),
            ToolKind::MaybeShell => Some(command().map_or(Self::Harmless, Self::Shell)),
            ToolKind::PowerShell => command().map(Self::PowerShell),
            ToolKind::Read => Some(path().map_or(Self::Harmless, Self::Read)),
            ToolKind::Write => edit(
                arguments
                    .text(&["content", "file_text"])
                    .map_or(FileChange::Unknown, FileChange::Write),
            ),
            ToolKind::Replace => edit(
                replacement(arguments)
                    .map_or(FileChange::Unknown, |it| FileChange::Replace(vec![it])),
            ),
            ToolKind::Patch => {
                Some(Self::Edit(patch::parse(&arguments.text(&["command", "input", "patch"])?)))
            }
            ToolKind::Rewrite => edit(FileChange::Unknown),
            ToolKind::Harmless => Some(Self::Harmless),
        }
    }
}

fn replacement(arguments: &Object) -> Option<Replacement> {
    Some(Replacement {
        old: arguments.text(&["old_string", "old_str"])?,
        new: arguments.text(&["new_string", "new_str"]).unwrap_or_default(),
        all: arguments.raw(&["replace_all"]) == "true",
    })
}
