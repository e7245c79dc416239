//! A tool call, whichever host's tool makes it.

use super::{
    Host,
    input::{Object, string},
    patch,
};
use crate::{base::Digest, text::words};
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
    /// The files, or patterns of files, whose content it shows.
    Read(Vec<PathBuf>),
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
    /// It types into a shell that is running, which may be a command or an answer.
    Keys,
    /// It runs a program with arguments, both under `task`.
    Task,
    PowerShell,
    Read,
    /// It shows the lines that match, of the files that it is given or that fit a pattern.
    Search,
    Delete,
    /// It takes a list of what `Replace` takes.
    Replacements,
    Write,
    /// It replaces one text with another, or takes a patch as a plain string.
    Replace,
    Patch,
    /// It changes the file that it names, in a way of its own.
    Rewrite,
    Harmless,
}

/// Each holds one path, or a list of them.
const PATH_KEYS: [&str; 7] =
    ["file_path", "filePath", "path", "paths", "files", "notebook_path", "target_file"];

impl ToolKind {
    /// A host may run another's entries, or take over its tools, so every host's names are known.
    fn named(name: &str) -> Option<Self> {
        let mut tools = Host::ALL
            .iter()
            .flat_map(|host| host.tools())
            .chain(super::vscode::TOOLS)
            .chain(super::cursor::TOOLS);
        tools.find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, kind)| *kind)
    }
}

impl Tool {
    pub fn command(&self) -> Option<&str> {
        if let Self::Shell(command) | Self::PowerShell(command) = self {
            Some(command)
        } else {
            None
        }
    }

    /// Its command, or its first file.
    pub fn subject(&self) -> Option<String> {
        match self {
            Self::Edit(edits) => Some(edits.first()?.path.display().to_string()),
            Self::Read(paths) => Some(paths.first()?.display().to_string()),
            _ => self.command().map(String::from),
        }
    }

    /// Names a call that can write, alike before and after it runs. Not every host gives it an id.
    pub fn key(&self) -> Option<Digest> {
        match self {
            Self::Shell(command) | Self::PowerShell(command) => Some(Digest::of(command)),
            Self::Edit(edits) => {
                Some(Digest::of(edits.first()?.path.as_os_str().as_encoded_bytes()))
            }
            _ => None,
        }
    }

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
        let paths = || arguments.texts(&PATH_KEYS).into_iter().map(PathBuf::from);
        let edit = |change: FileChange| {
            let edits: Vec<_> = paths().map(|path| Edit { path, change: change.clone() }).collect();
            (!edits.is_empty()).then_some(Self::Edit(edits))
        };
        match kind {
            ToolKind::Shell => command().map(Self::Shell),
            ToolKind::MaybeShell => Some(command().map_or(Self::Harmless, Self::Shell)),
            ToolKind::PowerShell => command().map(Self::PowerShell),
            ToolKind::Keys => Some(
                arguments
                    .text(&["command", "input"])
                    .filter(|it| crate::shell::is_readable(it))
                    .map_or(Self::Other, Self::Shell),
            ),
            ToolKind::Task => {
                let task = Object::parse(arguments.raw(&["task"]));
                let args = task.texts(&["args"]);
                let args = words::join(args.iter().map(|it| words::quote(it)), " ");
                Some(Self::Shell(format!("{} {args}", task.text(&["command"])?)))
            }
            ToolKind::Read => Some(Self::Read(paths().collect())),
            ToolKind::Search => {
                let patterns = arguments.texts(&["glob", "include", "includePattern"]);
                Some(Self::Read(
                    paths().chain(patterns.iter().flat_map(|it| examples_of(it))).collect(),
                ))
            }
            ToolKind::Delete => edit(FileChange::Delete),
            ToolKind::Replacements => {
                let mut edits = Vec::new();
                for each in arguments.each(&["replacements"]) {
                    let Self::Edit(own) = Self::read(ToolKind::Replace, &Object::parse(each))?
                    else {
                        return None;
                    };
                    edits.extend(own);
                }
                (!edits.is_empty()).then_some(Self::Edit(edits))
            }
            ToolKind::Write => edit(
                arguments
                    .text(&["content", "file_text", "contents"])
                    .map_or(FileChange::Unknown, FileChange::Write),
            ),
            ToolKind::Replace => edit(
                replacement(arguments)
                    .map_or(FileChange::Unknown, |it| FileChange::Replace(vec![it])),
            ),
            ToolKind::Patch => Some(Self::Edit(patch::parse(&arguments.text(&[
                "command",
                "input",
                "patch",
                "patchText",
            ])?))),
            ToolKind::Rewrite => edit(FileChange::Unknown),
            ToolKind::Harmless => Some(Self::Harmless),
        }
    }
}

/// Names that a search's pattern stands for: `**/.env*` gives `.env`, and `*.pem` gives `x.pem`.
fn examples_of(pattern: &str) -> Vec<PathBuf> {
    let example = |glob: &str| {
        PathBuf::from(glob.trim().trim_end_matches('*').replace("**/", "").replace('*', "x"))
    };
    let globs = crate::text::patterns::alternatives(pattern);
    globs
        .iter()
        .flat_map(|it| it.split(','))
        .filter(|it| !it.starts_with('!'))
        .map(example)
        .collect()
}

fn replacement(arguments: &Object) -> Option<Replacement> {
    Some(Replacement {
        old: arguments.text(&["old_string", "old_str", "oldString"])?,
        new: arguments.text(&["new_string", "new_str", "newString"]).unwrap_or_default(),
        all: arguments.raw(&["replace_all", "replaceAll"]) == "true",
    })
}

/// How a shell command ended, as its host shows it.
pub struct Ended {
    pub has_passed: bool,
    pub output: String,
}
