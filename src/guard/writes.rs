//! The files that a shell command changes, so that they are judged as the edit tools' are.

use super::{Guard, git::GitCall, journal::Entry, preview, table::Table};
use crate::{
    base::{dir::read_file, paths},
    host::{self, FileChange, Replacement},
    shell::{Call, Script, UNKNOWN, Word},
    text::words::among,
};
use std::path::Path;

const FORMATTERS: Table = Table(include_str!("formatters.txt"));
const READERS: &[&str] = &[
    "", "ls", "cat", "head", "tail", "grep", "rg", "wc", "pwd", "echo", "printf", "cd", "which",
    "tree", "stat", "file", "diff", "find", "cut", "jq", "date", "true", "test", "[", "[[", "nl",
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

/// Whether a call writes nothing that is new: it reads, or it switches, pulls, stashes or commits.
pub fn only_moves(call: &Call) -> bool {
    let moves = match GitCall::of(call) {
        Some(git) if git.name == "checkout" => {
            let options = git.call.options("b B");
            options.before_dashes.is_none() && options.operands.len() < 2
        }
        Some(git) => among("switch pull fetch push stash add commit tag merge rebase", git.name),
        None => call.program() == "gh",
    };
    (moves && call.writes.iter().all(|(file, _)| file.text == "/dev/null")) || !may_write(call)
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
            self.write(call, target, call.printed(), *append);
        }
        self.plain_targets(call);
        self.formatter(call);
        let git = GitCall::of(call);
        let (program, call) =
            git.as_ref().map_or((call.program(), call), |git| (git.name, &git.call));
        match (program, git.is_some()) {
            ("tee", false) => {
                let options = call.options("");
                for file in &options.operands {
                    self.write(call, file, script.input_of(call), options.has("a append"));
                }
            }
            ("touch" | "truncate", false) => {
                for file in call.options("s size r d t").operands {
                    match program {
                        "touch" => self.change(call, file, &FileChange::Unknown),
                        _ => self.write(call, file, Some(String::new()), false),
                    }
                }
            }
            ("dd", false) => call
                .args()
                .iter()
                .filter_map(|word| Some(word.with_text(word.text.strip_prefix("of=")?)))
                .for_each(|file| self.write(call, &file, None, false)),
            ("curl" | "wget", false) => {
                let output = if program == "curl" { "o output" } else { "O output-document" };
                for file in call
                    .options(output)
                    .values(output)
                    .filter(|file| !["-", "/dev/null"].contains(&file.text.as_str()))
                {
                    self.write(call, file, None, false);
                }
            }
            ("sed" | "gsed" | "perl", false) => self.in_place(call),
            ("rm" | "unlink" | "shred" | "rimraf" | "del-cli", _)
                if !call.options("").has(if git.is_some() {
                    "cached n dry-run"
                } else {
                    "help"
                }) =>
            {
                let options = call.options("");
                self.deletes_listed(script, call);
                for file in &options.operands {
                    if self.is_out_of_time() {
                        break;
                    }
                    if git.is_none() {
                        let is_of_node = ["rimraf", "del-cli"].contains(&program);
                        self.deletes(call, file, is_of_node || options.has("r R recursive"));
                    }
                    self.change(call, file, &FileChange::Delete);
                }
            }
            ("tar", false) => self.unpacks_revision(script, call),
            ("cp" | "mv" | "install" | "ln" | "rsync", _) => self.copy(script, call, program),
            ("apply", true) | ("patch", false)
                if !call.options("").has("check stat numstat cached dry-run") =>
            {
                self.reverses_diff(script, call);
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

    /// The file gets `text`, where that is known, in place of its content or after it.
    fn write(&mut self, call: &Call, file: &Word, text: Option<String>, append: bool) {
        for path in call.paths(file).iter().filter(|_| !append) {
            self.overwrites(path, None);
        }
        self.change(call, file, &content(text, append));
    }

    /// Notes what a command plainly makes or looks for, though no rule judges that.
    fn plain_targets(&mut self, call: &Call) {
        let options = call.options("o output out outfile outdir out-dir m mode");
        let made: Vec<_> = match call.program() {
            "test" | "[" | "[[" => {
                let tested = call.args().iter().flat_map(|it| call.paths(it));
                return self.effects.tested.extend(tested.map(|it| paths::resolve(&it)));
            }
            "mkdir" => options.operands.clone(),
            "sqlite3" | "zip" => options.operands.iter().copied().take(1).collect(),
            "tar" => return self.archive(call),
            _ if may_write(call) => options.values("o output out outfile outdir out-dir").collect(),
            _ => return,
        };
        for path in made.iter().flat_map(|it| call.paths(it)) {
            self.makes(&path);
        }
    }

    /// `mkdir -p a/b` makes `a` too.
    pub(super) fn makes(&mut self, path: &Path) {
        let path = paths::resolve(path);
        let first = path.ancestors().take_while(|it| !it.exists()).last();
        self.effects.entries.extend(first.map(|it| Entry::Made(it.into())));
    }

    fn archive(&mut self, call: &Call) {
        let options = call.options("C exclude");
        // The first operand may be the options, without their dash.
        let is_bundle = call.args().first().is_some_and(|it| !it.text.starts_with('-'));
        let creates =
            if is_bundle { options.operand(0).contains('c') } else { options.has("c create") };
        let operands = options.operands.iter().skip(usize::from(is_bundle));
        let mut places = operands.flat_map(|it| call.paths(it)).map(|it| paths::resolve(&it));
        if let Some(to) = places.next().filter(|_| creates) {
            self.makes(&to);
            self.effects.entries.extend(places.map(|from| Entry::Copied { from, to: to.clone() }));
        }
    }

    /// A formatter rewrites the files that it is given, or all of them.
    fn formatter(&mut self, call: &Call) {
        let Some(folder) = call.folder().filter(|_| !call.elsewhere) else { return };
        if FORMATTERS.sections_of(call).is_empty() {
            return;
        }
        let operands = call.options("config c").operands;
        let mut named: Vec<_> = operands.iter().flat_map(|it| call.paths(it)).collect();
        named.retain(|path| path.exists() || path.extension().is_some());
        for path in if named.is_empty() { vec![folder.to_owned()] } else { named } {
            self.rewrites(&path);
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
            let endings = call
                .args()
                .iter()
                .filter_map(|it| it.text.strip_prefix("-i").filter(|it| it.starts_with('.')));
            for backup in
                endings.flat_map(|it| call.paths(&file.with_text(&format!("{}{it}", file.text))))
            {
                self.makes(&backup);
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
}
