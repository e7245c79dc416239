//! `After:`, with which a task says which others come first.

use super::{Plan, Task};
use crate::{
    base::{Error, Result},
    messages as msg,
    text::{Label, words},
};
use std::collections::{BTreeSet, HashMap};

/// What may stand before a task's number.
const TASK_WORDS: [&str; 9] =
    ["tasks", "task", "phase", "과제", "태스크", "작업", "단계", "t", "#"];
const NOTHING: [&str; 9] = ["", "-", "—", "none", "nothing", "n/a", "no", "없음", "없다"];

#[derive(Debug, Default)]
pub(super) struct After {
    /// Task numbers.
    pub tasks: BTreeSet<usize>,
    /// It also names something that is no task. That could mean any of those above it.
    pub is_unclear: bool,
}

/// How a plan's own text names its tasks.
pub(super) struct Names {
    /// "Task 3" is the one whose title says so. Only where no title has a number is it the third.
    by_label: HashMap<String, Vec<usize>>,
    by_title: HashMap<String, usize>,
}

/// The number that a title or a reference starts with, whether a word like "task" goes with it, and the rest.
fn label(folded: &str) -> Option<(String, bool, &str)> {
    let text = folded.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '#');
    let after_word = TASK_WORDS.iter().find_map(|word| text.strip_prefix(word));
    let text = after_word.unwrap_or(text).trim_start_matches([' ', '#']);
    let end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    let number = text[..end].trim_end_matches('.');
    // As in "task 2b".
    let lettered = text[number.len()..]
        .split(|c: char| !c.is_ascii_alphabetic())
        .next()
        .filter(|it| it.len() == 1);
    let (letter, rest) = text[number.len()..].split_at(lettered.map_or(0, str::len));
    let parts =
        number.split('.').map(|part| part.parse::<u32>().ok()).collect::<Option<Vec<_>>>()?;
    Some((words::join(parts, ".") + letter, after_word.is_some() || rest.starts_with('번'), rest))
}

impl Names {
    pub fn of(plan: &Plan) -> Self {
        let mut names = Self { by_label: HashMap::new(), by_title: HashMap::new() };
        for task in &plan.tasks {
            let title = words::fold(&task.title).replace('`', "");
            if let Some((label, ..)) = label(&title) {
                names.by_label.entry(label).or_default().push(task.number);
            }
            let plain = title.split(" (").next().unwrap_or(&title);
            let spellings = plain.split(": ").chain([plain, &title]);
            names.by_title.extend(spellings.map(|it| (it.trim().to_owned(), task.number)));
        }
        if names.by_label.is_empty() {
            names
                .by_label
                .extend(plan.tasks.iter().map(|it| (it.number.to_string(), vec![it.number])));
        }
        names
    }

    pub fn after(&self, task: &Task) -> Result<After> {
        let mut after = After::default();
        for block in task.guessed.blocks() {
            for field in block.fields(&[Label::AFTER]) {
                let value = words::fold(field.text().lines().next().unwrap_or(""));
                let line = block.line_at(field.start);
                self.read(&value.replace('`', ""), line, &mut after)?;
            }
        }
        after.tasks.remove(&task.number);
        Ok(after)
    }

    fn read(&self, value: &str, line: usize, after: &mut After) -> Result<()> {
        if let Some(number) =
            self.by_title.get(value.trim_end_matches('.')).filter(|_| label(value).is_none())
        {
            after.tasks.insert(*number);
            return Ok(());
        }
        let joined = [" and ", " 및 ", "와 ", "과 "]
            .iter()
            .fold(without_remarks(value), |it, word| it.replace(word, ","));
        for part in
            joined.split([',', ';', '&', '+', '·', '|']).map(|it| it.trim().trim_end_matches('.'))
        {
            let numbered = |label: &str| {
                let found = self.by_label.get(label);
                found.ok_or_else(|| Error::refused(msg::after_names_no_task(line, label)))
            };
            match label(part) {
                _ if NOTHING.contains(&part) => {}
                Some((first, _, rest)) if let Some(last) = end_of_range(rest) => {
                    let (from, to) = (numbered(&first)?[0], numbered(&last)?[0]);
                    after.tasks.extend(from.min(to)..=from.max(to));
                }
                Some((label, is_of_a_task, rest)) if is_of_a_task || rest.is_empty() => {
                    // "Task 1 Task 2" and "task 1 or 2" say more than is read here.
                    after.is_unclear |=
                        !rest.starts_with(':') && rest.contains(|c: char| c.is_ascii_digit());
                    after.tasks.extend(numbered(&label)?);
                }
                _ => match self.by_title.get(part) {
                    Some(number) => _ = after.tasks.insert(*number),
                    None => after.is_unclear = true,
                },
            }
        }
        Ok(())
    }
}

fn end_of_range(rest: &str) -> Option<String> {
    let rest = rest.trim_start();
    let last =
        ["-", "–", "~", "..", "to ", "through "].iter().find_map(|sign| rest.strip_prefix(sign))?;
    label(last).filter(|(.., rest)| rest.is_empty()).map(|(label, ..)| label)
}

fn without_remarks(text: &str) -> String {
    let mut pieces = text.split('(');
    let first = pieces.next().unwrap_or("").to_owned();
    pieces.fold(first, |kept, piece| kept + piece.split_once(')').map_or("", |(_, rest)| rest))
}
