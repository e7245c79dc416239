//! The files that a shell command changes, so that they are judged as the edit tools' are.

use super::{Guard, Rule, git::GitCall, preview};
use crate::{
    base::{dir::read_file, paths},
    host::{self, FileChange, Replacement},
    shell::{Call, Script, UNKNOWN, Word},
};
use std::path::{Path, PathBuf};

const READERS: &[&str] = &[
    "", "ls", "cat", "head", "tail", "grep", "rg", "wc", "pwd", "echo", "printf", "cd", "which",
    "tree", "stat", "file", "diff", "find", "cut", "jq", "date", "true", "test", "[", "nl",
];
const GIT_READERS: &[&str] = &[
    "status",
    "log",
    "diff",
    "show",
    "blame",
    "grep",
    "ls-files",
    "rev-parse",
    "branch",
    "remote",
];

pub fn may_write(call: &Call) -> bool {
    let reads_git = GitCall::of(call).is_some_and(|git| GIT_READERS.contains(&git.name));
    !call.writes.is_empty()
        || !(READERS.contains(&call.program())
            || reads_git
            || (call.program() == "sed" && !call.options("e f").has("i in-place")))
}

fn content(text: Option<String>, append: bool) -> FileChange {
    match text {
        Some(new) if append => {
            FileChange::Replace(vec![Replacement { new, ..Replacement::default() }])
        }
        Some(text) => FileChange::Write(text),
        None if append => FileChange::AppendUnknown,
        None => FileChange::Unknown,
    }
}

impl Guard<'_> {
    pub(super) fn shell_writes(&mut self, script: &Script, call: &Call) {
        for (target, append) in &call.writes {
            self.change(call, target, &content(call.printed(), *append));
        }
        let git = GitCall::of(call);
        let (program, call) =
            git.as_ref().map_or((call.program(), call), |git| (git.name, &git.call));
        match (program, git.is_some()) {
            ("tee", false) => call.options("").operands.iter().for_each(|file| {
                self.change(
                    call,
                    file,
                    &content(script.input_of(call), call.options("").has("a append")),
                )
            }),
            ("touch" | "truncate", false) => {
                call.options("s size r d t").operands.iter().for_each(|file| {
                    self.change(
                        call,
                        file,
                        &content((program == "truncate").then(String::new), false),
                    )
                })
            }
            ("dd", false) => call
                .args()
                .iter()
                .filter_map(|word| Some(word.with_text(word.text.strip_prefix("of=")?)))
                .for_each(|file| self.change(call, &file, &FileChange::Unknown)),
            ("curl" | "wget", false) => {
                let output = if program == "curl" { "o output" } else { "O output-document" };
                for file in call
                    .options(output)
                    .values(output)
                    .filter(|file| !["-", "/dev/null"].contains(&file.text.as_str()))
                {
                    self.change(call, file, &FileChange::Unknown);
                }
            }
            ("sed" | "gsed" | "perl", false) => self.in_place(call),
            ("rm" | "unlink" | "shred" | "rimraf", _)
                if !call.options("").has(if git.is_some() {
                    "cached n dry-run"
                } else {
                    "help"
                }) =>
            {
                let options = call.options("");
                for file in &options.operands {
                    if self.is_out_of_time() {
                        break;
                    }
                    if git.is_none() && (options.has("r R recursive") || program == "rimraf") {
                        self.recursive_delete(call, file);
                    }
                    self.change(call, file, &FileChange::Delete);
                }
            }
            ("cp" | "mv" | "install" | "ln" | "rsync", _) => self.copy(call, program),
            ("apply", true) | ("patch", false)
                if !call.options("").has("check stat numstat cached dry-run") =>
            {
                self.patch(script, call)
            }
            ("apply_patch", false) => {
                for edit in host::parse_patch(
                    &script
                        .input_of(call)
                        .unwrap_or_else(|| call.options("").operand(0).to_owned()),
                ) {
                    self.change(call, &Word::plain(edit.path.to_string_lossy()), &edit.change);
                }
            }
            _ => {}
        }
    }

    fn change(&mut self, call: &Call, file: &Word, change: &FileChange) {
        for path in call.paths(file) {
            self.edit(&path, change, call.folder().unwrap_or(&path));
        }
    }

    fn in_place(&mut self, call: &Call) {
        let options = call.options("e expression f file");
        if !options.has("i in-place") {
            return;
        }
        // BSD sed's `-i ''` leaves an empty operand.
        let operands = options.operands.iter().filter(|word| !word.text.is_empty());
        let scripts: Vec<_> = match options.has("e expression f file") {
            true => options.values("e expression").collect(),
            false => operands.clone().take(1).copied().collect(),
        };
        let replacements = scripts.iter().map(|script| preview::plain_substitution(&script.text));
        let change = match replacements.collect::<Option<_>>() {
            Some(replacements) if !options.has("n quiet silent f file") => {
                FileChange::Replace(replacements)
            }
            _ => FileChange::Unknown,
        };
        for file in operands.skip(usize::from(!options.has("e expression f file"))) {
            // Files that `xargs` or `$(…)` will name are most likely source.
            if file.text.starts_with(UNKNOWN) && file.variables.is_empty() && !call.elsewhere {
                self.garbled();
            }
            self.change(call, file, &change);
        }
    }

    fn copy(&mut self, call: &Call, program: &str) {
        let options = call.options("t target-directory S m o g e exclude include");
        let named_folder =
            options.values("t target-directory").last().filter(|_| program != "rsync");
        let Some((target, sources)) = named_folder
            .map(|folder| (folder, &options.operands[..]))
            .or_else(|| options.operands.split_last().map(|(last, rest)| (*last, rest)))
        else {
            return;
        };
        if sources.is_empty()
            || options.has("dry-run")
            || (program == "rsync" && (options.has("n") || target.text.contains(':')))
        {
            return;
        }
        if program == "rsync" && options.has("delete") {
            self.recursive_delete(call, target);
        }
        let (cwd, into) = (call.folder().unwrap_or(Path::new("")), call.paths(target).pop());
        for source in sources.iter().flat_map(|source| {
            Some(call.paths(source))
                .filter(|paths| !paths.is_empty())
                .unwrap_or_else(|| vec![PathBuf::from("file")])
        }) {
            if let Some(into) = &into {
                let file = source
                    .file_name()
                    .filter(|_| into.is_dir() || target.text.ends_with('/'))
                    .map_or(into.clone(), |name| into.join(name));
                self.edit(&file, &FileChange::CopyOf(source.clone()), cwd);
            }
            if program == "mv" && source.is_absolute() {
                self.edit(&source, &FileChange::Delete, cwd);
            }
        }
    }

    fn patch(&mut self, script: &Script, call: &Call) {
        let options = call.options("p i input d directory exclude include");
        let named =
            options.values("i input").chain(&call.reads).chain(options.operands.last().copied());
        let piped = call
            .fed_by
            .map(|index| &script.calls[index])
            .filter(|source| source.program() == "cat")
            .into_iter()
            .flat_map(Call::args);
        let from_file = || {
            named
                .chain(piped)
                .flat_map(|word| call.paths(word))
                .filter(|path| path.is_file())
                .find_map(|path| Some(read_file(&path).ok()?.raw().to_owned()))
        };
        let Some(patch) = script.input_of(call).or_else(from_file) else { return self.garbled() };
        // A unified diff differs from `apply_patch` only in how it names its files.
        let header = |line: &str| {
            let path = line
                .strip_prefix("--- ")
                .or_else(|| line.strip_prefix("+++ "))
                .or_else(|| line.strip_prefix("rename to "))
                .or_else(|| line.strip_prefix("rename from "))?
                .split('\t')
                .next()?;
            Some(if path == "/dev/null" {
                "*** End".into()
            } else {
                format!(
                    "*** Update File: {}",
                    path.strip_prefix("a/").or_else(|| path.strip_prefix("b/")).unwrap_or(path)
                )
            })
        };
        let lines = patch
            .lines()
            .filter(|line| !line.starts_with("diff ") && !line.starts_with("index "))
            .map(|line| header(line).unwrap_or_else(|| line.to_owned()));
        for edit in host::parse_patch(&crate::text::words::join(lines, "\n")) {
            self.change(call, &Word::plain(edit.path.to_string_lossy()), &edit.change);
        }
    }

    fn recursive_delete(&mut self, call: &Call, target: &Word) {
        // `$DIR/*` with nothing in DIR is the root of the disk, but most often DIR is set.
        let Some(path) = target.path(call.folder()).filter(|_| !call.elsewhere) else { return };
        let path = if target.text.ends_with('/') {
            paths::resolve(&path)
        } else {
            paths::resolve_parent(&path)
        };
        let mut whole = path.as_path();
        while target.glob
            && whole
                .file_name()
                .is_some_and(|name| ["*", "**", ".*"].iter().any(|all| name == *all))
        {
            whole = whole.parent().unwrap_or(whole);
        }
        let root = self.project.root.path();
        if whole == root
            || [".git", ".git/objects", ".git/refs"]
                .iter()
                .any(|history| whole == root.join(history))
        {
            return self.flag_path(Rule::RmProject, &path);
        }
        let may_hold = |inner: &Path| {
            inner.starts_with(whole)
                || (target.glob
                    && inner.ancestors().any(|folder| {
                        fast_glob::glob_match(
                            path.as_os_str().as_encoded_bytes(),
                            folder.as_os_str().as_encoded_bytes(),
                        )
                    }))
        };
        let temps = [self.project.env.temp(), "/tmp".into(), "/var/tmp".into()]
            .map(|temp| paths::resolve(&temp));
        // A home that lies in the temp folder, as in a sandbox, is still a home.
        let home = self.project.env.home.as_deref().map(paths::resolve);
        let in_temp = temps.iter().any(|temp| {
            path.starts_with(temp)
                && path != *temp
                && home.as_ref().is_none_or(|home| {
                    temp.starts_with(home) || !(path.starts_with(home) || may_hold(home))
                })
        });
        if !path.starts_with(root) && (may_hold(root) || !in_temp) {
            self.flag_path(Rule::RmOutside, &path);
        }
    }
}
