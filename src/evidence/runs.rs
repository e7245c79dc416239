//! How the checks last ended in this worktree, whoever ran them. It is no proof: only the stop hook
//! reads it, to tell whether sending an agent back can help.

use super::Snapshot;
use crate::{
    base::{Digest, Result, clock::Moment, paths, process::TAIL_LINES},
    checks::Proof,
    project::Project,
    shell,
    text::words,
    work::plan::Expect,
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeSet, path::Path};

const STATE: &str = "proof/runs";
const MOST_FAILURES: usize = 32;

/// One simple command in one folder. An agent may run the parts of `a && b` one by one.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Part {
    /// From the project's root.
    pub folder: String,
    words: Digest,
    /// It stages, commits or pushes, which leaves the source as it is.
    #[serde(skip)]
    pub only_records: bool,
}

impl Part {
    /// The parts of a check, in order. One that is more than `a && b` is a single part.
    pub fn of_check(project: &Project, folder: &str, command: &str) -> Vec<Self> {
        Self::of_conjunction(project, &project.root.join(folder), command).unwrap_or_else(|| {
            vec![Self {
                folder: folder.into(),
                words: Digest::of(command.trim()),
                only_records: false,
            }]
        })
    }

    /// The parts that an exit status of 0 vouches for, in a shell without `pipefail`. `cwd` may be
    /// where the command has left the shell.
    pub fn of_call(project: &Project, cwd: &Path, command: &str) -> Option<Vec<Self>> {
        let shortened = command.strip_prefix("set -o pipefail").and_then(|rest| {
            let (check, reader) =
                rest.trim_start_matches([' ', ';', '&', '\n']).rsplit_once(" | ")?;
            (reader.starts_with("tail") && !reader.contains([';', '&', '\n'])).then_some(check)
        });
        let command = shortened.unwrap_or(command);
        match command.contains(['|', ';', '\n']) {
            _ if command.contains("cd ..") => None,
            true => Self::of_conjunction(project, cwd, command),
            false => Some(Self::of_check(project, &project.relative(cwd)?, command)),
        }
    }

    fn of_conjunction(project: &Project, start: &Path, command: &str) -> Option<Vec<Self>> {
        let is_decor = |word: &&str| {
            ["CI=", "NO_COLOR=", "FORCE_COLOR="].iter().any(|it| word.starts_with(it))
        };
        let (mut place, mut parts) = (start.to_owned(), Vec::new());
        for written in shell::conjunction(command)? {
            let words: Vec<_> = written.iter().map(String::as_str).skip_while(is_decor).collect();
            let mut words = match words[..] {
                ["timeout", _, ref rest @ ..] => rest.to_vec(),
                _ => words,
            };
            words.retain(|word| !words::among("--silent --quiet -q --verbose --no-color", word));
            let words = match words[..] {
                ["cd", to] => {
                    let to = to.trim_matches(['"', '\'']);
                    if place.join(to).is_dir() || !place.ends_with(to) {
                        place = paths::resolve(&place.join(to));
                    }
                    continue;
                }
                ["echo", ..] if !command.contains('>') => continue,
                [manager @ ("npm" | "pnpm" | "yarn"), "run", ref rest @ ..] => {
                    [&[manager], rest].concat()
                }
                _ => words,
            };
            parts.push(Self {
                folder: project.relative(&place)?,
                words: Digest::of(words.join(" ")),
                only_records: matches!(words[..], ["git", "add" | "commit" | "push", ..]),
            });
        }
        Some(parts).filter(|parts| !parts.is_empty())
    }
}

/// One run of some parts.
pub struct Ran {
    pub parts: Vec<Part>,
    /// As Markdown.
    pub name: String,
    /// How it failed. `None` if it passed.
    pub signature: Option<Digest>,
}

impl Ran {
    fn of(project: &Project, proof: &Proof) -> Self {
        Self {
            parts: Part::of_check(project, &proof.folder, &proof.check.command),
            name: proof.name(),
            signature: proof.problem().map(|_| signature(proof.tail.iter().map(String::as_str))),
        }
    }
}

/// The same for two runs in which the same tests fail, however long they took and however many passed.
pub fn signature<'a>(output: impl DoubleEndedIterator<Item = &'a str>) -> Digest {
    let is_about_failure = |text: &str| {
        ["fail", "error", "not ok", "panicked", "✗", "✕", "×", "실패"]
            .iter()
            .any(|it| text.contains(it))
    };
    let essence = |line: String| {
        let words: Vec<_> = line.split_whitespace().collect();
        let counts_failures = |at: usize| {
            let mut beside = words
                .get(at + 1)
                .into_iter()
                .chain(words[..at].last().filter(|_| at + 1 == words.len()));
            words[at].len() < 5 && beside.any(|word| is_about_failure(word))
        };
        let is_stable = |at: &usize| {
            !words[*at].trim_start_matches(['(', '[']).starts_with(|c: char| c.is_ascii_digit())
                || counts_failures(*at)
        };
        let kept = (0..words.len()).filter(is_stable).map(|at| words[at]);
        words::join(kept.filter(|word| !word.contains("/tmp/") && !word.contains("_logs")), " ")
    };
    let lines = output.rev().take(TAIL_LINES).map(str::to_lowercase);
    let lines: BTreeSet<_> = lines.filter(|line| is_about_failure(line)).map(essence).collect();
    Digest::of(words::join(lines, "\n"))
}

/// A check that has gone on failing in one way.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Failure {
    parts: BTreeSet<Part>,
    pub name: String,
    /// A host and `loop` may show one failure in two ways.
    signatures: BTreeSet<Digest>,
    /// When the source that it first failed on was last changed.
    pub source_changed: Moment,
    /// What it last failed on.
    content: Digest,
    pub has_returned_an_agent: bool,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Runs {
    /// What `passed` is about.
    content: Digest,
    passed: BTreeSet<Part>,
    pub failures: Vec<Failure>,
}

impl Runs {
    /// What cannot be read has not run, and then the stop hook asks for a check.
    pub fn load(project: &Project) -> Self {
        project.state().load(STATE).unwrap_or_default()
    }

    pub fn have_passed(&self, parts: &[Part], content: Digest) -> bool {
        self.content == content && parts.iter().all(|part| self.passed.contains(part))
    }

    pub fn failures_on(&self, content: Digest) -> impl Iterator<Item = &Failure> {
        self.failures.iter().filter(move |failure| failure.content == content)
    }

    fn add(&mut self, ran: &Ran, content: Digest, source_changed: Moment) {
        if std::mem::replace(&mut self.content, content) != content {
            self.passed.clear();
        }
        let Some(signature) = ran.signature else {
            self.passed.extend(ran.parts.iter().cloned());
            return self.failures.retain(|failure| !failure.parts.is_subset(&self.passed));
        };
        self.passed.retain(|part| !ran.parts.contains(part));
        // A check that got worse and then better is back at its old failure, so that one stays.
        let is_same = |it: &Failure| {
            it.concerns(&ran.parts) && (it.content == content || it.signatures.contains(&signature))
        };
        let known = self.failures.iter().position(is_same).map(|at| self.failures.remove(at));
        let mut failure = known.unwrap_or_else(|| Failure {
            parts: BTreeSet::new(),
            name: ran.name.clone(),
            signatures: BTreeSet::new(),
            source_changed,
            content,
            has_returned_an_agent: false,
        });
        (failure.content, failure.parts) = (content, ran.parts.iter().cloned().collect());
        failure.signatures.insert(signature);
        self.failures.insert(0, failure);
        self.failures.truncate(MOST_FAILURES);
    }
}

impl Failure {
    pub fn concerns(&self, parts: &[Part]) -> bool {
        parts.iter().any(|part| self.parts.contains(part))
    }
}

/// `snapshot` is the source that they ran on.
pub fn note(project: &Project, snapshot: &Snapshot, all: &[Ran]) -> Result<()> {
    let (content, changed) = (snapshot.content(), snapshot.last_change(project));
    project
        .state()
        .update(STATE, |runs: &mut Runs| all.iter().for_each(|it| runs.add(it, content, changed)))
}

/// Without the note the stop hook only asks once more, so a failure to write it is dropped.
pub fn note_proofs(project: &Project, snapshot: &Snapshot, proofs: &[Proof]) {
    let by_status = |it: &&Proof| {
        it.check.expect == Expect::Pass && (it.check.prints.is_none() || !it.passed())
    };
    let all: Vec<_> = proofs.iter().filter(by_status).map(|it| Ran::of(project, it)).collect();
    let _ = note(project, snapshot, &all);
}

pub fn note_return(project: &Project, content: Digest) -> Result<()> {
    project.state().update(STATE, |runs: &mut Runs| {
        let present = runs.failures.iter_mut().filter(|failure| failure.content == content);
        present.for_each(|failure| failure.has_returned_an_agent = true);
    })
}
