//! Whether an edit of a plan ticks a step that has a check.

use crate::{
    base::Text,
    host::FileChange,
    markdown::Outline,
    work::plan::{Plan, Step},
};
use std::collections::{HashMap, VecDeque};

/// The number of the first such step. `after` is `None` where the result cannot be known, and
/// `command` is the shell command that makes the edit, if one does.
pub fn checked_step(
    before: Text,
    after: Option<Text>,
    change: &FileChange,
    command: &str,
) -> Option<usize> {
    let read = |text: Text| Plan::read(&Outline::parse(&text.clean()));
    let before = read(before);
    let writes_a_tick = match (after, change) {
        (Some(after), _) => return newly_ticked(&before, &read(after)),
        (None, FileChange::Replace(hunks)) => {
            let ticks = |text: &str| text.to_lowercase().matches("[x]").count();
            hunks.iter().any(|hunk| ticks(&hunk.new) > ticks(&hunk.old))
        }
        (None, _) => {
            let command = command.to_lowercase();
            ["[x", "x]", "x\\]", "\\1x"].iter().any(|sign| command.contains(sign))
        }
    };
    let open = before.steps.iter().find(|step| !step.is_done() && !step.checks.is_empty());
    open.filter(|_| writes_a_tick).map(|step| step.number)
}

/// The same edit may also reword, move and add steps, so each step is paired with the one that it
/// was: by all that tells steps apart, and failing that by less.
fn newly_ticked(before: &Plan, after: &Plan) -> Option<usize> {
    let likenesses: [fn(&Plan, &Step) -> String; 5] = [
        |plan, step| format!("{} {} {:?}", plan.tasks[step.task].title, step.text, step.checks),
        |_, step| format!("{} {:?}", step.text, step.checks),
        |plan, step| format!("{} {:?}", plan.tasks[step.task].title, step.checks),
        |_, step| step.text.clone(),
        |_, step| step.number.to_string(),
    ];
    let mut earlier: Vec<Option<&Step>> = vec![None; after.steps.len()];
    let mut is_taken = vec![false; before.steps.len()];
    for likeness in likenesses {
        let mut free = HashMap::<_, VecDeque<&Step>>::new();
        for step in before.steps.iter().filter(|step| !is_taken[step.number - 1]) {
            free.entry(likeness(before, step)).or_default().push_back(step);
        }
        for (step, pair) in after.steps.iter().zip(&mut earlier).filter(|(_, pair)| pair.is_none())
        {
            *pair = free.get_mut(&likeness(after, step)).and_then(VecDeque::pop_front);
            pair.iter().for_each(|old| is_taken[old.number - 1] = true);
        }
    }
    let is_new_claim = |(step, old): &(&Step, Option<&Step>)| {
        let has_check = !step.checks.is_empty() || old.is_some_and(|old| !old.checks.is_empty());
        step.is_done() && has_check && !old.is_some_and(Step::is_done)
    };
    after.steps.iter().zip(earlier).find(is_new_claim).map(|(step, old)| old.unwrap_or(step).number)
}
