//! What memory has to say about one task. Reading every note would cost more than the rest of a
//! session's start, so the answer is kept until a note or the task changes.

use crate::{
    base::{Result, clock::Moment, paths},
    memory::{Memory, Note},
    messages as msg,
    project::Project,
    text::words,
    work::plan::{Plan, Task},
};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

const RELEVANT: usize = 3;
/// More lines than this never fit the budget.
const INDEX: usize = 60;
/// Names that say nothing without their folder.
const COMMON_NAMES: [&str; 7] = ["index", "mod", "main", "lib", "__init__", "README", "page"];

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Recall {
    pub total: usize,
    pub due: usize,
    /// The notes that name the task's files or commands.
    pub relevant: Vec<String>,
    /// By hits, then newest.
    pub index: Vec<String>,
}

fn names_in(plan: &Plan, task: &Task) -> Vec<String> {
    let files = task.all_files().flat_map(|file| {
        let name = paths::file_name(&file.path);
        [
            Some(file.path.as_str()),
            Some(name).filter(|name| {
                name.contains('.') && !COMMON_NAMES.contains(&name.split('.').next().unwrap_or(""))
            }),
        ]
    });
    let commands = plan
        .steps_of(task)
        .iter()
        .flat_map(|step| step.checks.iter().map(|check| &check.command).chain(&step.shown));
    let programs =
        commands.flat_map(|command| command.split(['&', '|', ';', '\n'])).filter_map(|command| {
            let words: Vec<_> = command
                .split_whitespace()
                .take_while(|word| !word.starts_with('-'))
                .take(3)
                .collect();
            let length = if words.get(1) == Some(&"run") { 3 } else { 2 };
            Some(words[..words.len().min(length)].join(" ")).filter(|name| {
                name.len() > 4 && !["false", "echo "].iter().any(|plain| name.starts_with(plain))
            })
        });
    let mut names: Vec<_> = files.flatten().map(str::to_owned).chain(programs).take(64).collect();
    names.sort();
    names.dedup();
    names
}

impl Recall {
    pub fn of(project: &Project, memory: &Memory, task: Option<(&Plan, &Task)>) -> Result<Self> {
        let Some(version) = memory.version()? else { return Ok(Self::default()) };
        let names = task.map(|(plan, task)| names_in(plan, task)).unwrap_or_default();
        project.state().cached("recall", format!("{version}{names:?}"), || {
            let view = |note: Note| {
                let named = names
                    .iter()
                    .filter(|name| {
                        words::has_word(&note.description, name)
                            || words::has_word(&note.body, name)
                    })
                    .count();
                let line = format!("- {} ({})", words::shorten(&note.description, 200), note.file);
                (!note.holds_secret()).then(|| {
                    (
                        Reverse(note.hits),
                        Reverse(Moment::of_file(&memory.dir.join(&note.file))),
                        named,
                        note.is_due(),
                        line,
                    )
                })
            };
            let mut notes: Vec<_> = memory.map_notes(view)?.0.into_iter().flatten().collect();
            notes.sort();
            let index = notes.iter().take(INDEX).map(|(.., line)| line.clone()).collect();
            notes.sort_by_key(|(_, _, named, ..)| Reverse(*named));
            let relevant = notes
                .iter()
                .filter(|(_, _, named, ..)| *named > 0)
                .take(RELEVANT)
                .map(|(.., line)| line.clone())
                .collect();
            Ok(Self {
                total: notes.len(),
                due: notes.iter().filter(|(.., due, _)| *due).count(),
                relevant,
                index,
            })
        })
    }

    pub fn task_lines(&self) -> Vec<String> {
        self.relevant
            .first()
            .map(|_| msg::task_notes_heading().to_owned())
            .into_iter()
            .chain(self.relevant.iter().cloned())
            .collect()
    }
}
