//! The next step with all that is needed to do it.

use crate::{
    markdown::escape,
    messages as msg,
    text::words,
    work::{
        Work,
        plan::{Check, PlannedFile},
        spec::RequirementId,
    },
};
use serde::Serialize;
use std::collections::BTreeMap;

const GUESSES_SHOWN: usize = 8;

#[derive(Debug, Serialize)]
pub struct NextStep {
    pub number: usize,
    pub line: usize,
    pub task: String,
    pub text: String,
    pub path: String,
    pub requirements: BTreeMap<RequirementId, String>,
    pub files: Vec<PlannedFile>,
    pub checks: Vec<Check>,
    pub shown: Vec<String>,
}

impl NextStep {
    pub fn of(work: &Work) -> Option<Self> {
        let (step, task) = (work.plan.next()?.clone(), work.plan.next_task()?.clone());
        // In a long task, the files from this step on come first.
        let mut files: Vec<_> = task.all_files().cloned().collect();
        files.sort_by_key(|file| file.is_guess && file.line < step.line);
        Some(Self {
            number: step.number,
            line: step.line,
            task: task.title,
            text: step.text,
            path: work.path_of(crate::work::Doc::Plan),
            requirements: task
                .requirements
                .iter()
                .map(|id| (*id, work.spec.text_of(*id).to_owned()))
                .collect(),
            files,
            checks: step.checks,
            shown: step.shown,
        })
    }

    pub fn headline(&self) -> String {
        msg::next_step(
            self.number,
            crate::base::paths::file_name(&self.path),
            self.line,
            &self.text,
        )
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![self.headline()];
        let mut add = |label: &str, value: String| {
            lines.extend((!value.is_empty()).then(|| format!("  {label}: {value}")))
        };
        add(msg::step_check(), words::join(&self.checks, ", "));
        add(msg::step_task(), self.task.clone());
        add(
            msg::step_by_hand(),
            words::join(self.shown.iter().map(|command| escape::code(command)), ", "),
        );
        let files: Vec<_> = self.files.iter().map(PlannedFile::to_string).collect();
        let stated = self.files.iter().filter(|file| !file.is_guess).count();
        add(msg::step_files(), words::some_of(&files, stated.max(GUESSES_SHOWN)));
        self.requirements.iter().for_each(|(id, text)| add(&id.to_string(), text.clone()));
        lines
    }
}
