//! Shows checks while they run, and what came of them.

use super::ui::{BAD, GOOD, Page, Ui};
use crate::{
    base::{Result, words},
    checks::{Proof, Supervisor},
    project::Project,
    work::plan::Expect,
};
use indicatif::ProgressBar;
use std::{cell::RefCell, time::Duration};

pub struct Watcher<'a> {
    project: &'a Project,
    ui: &'a Ui,
    spinner: RefCell<Option<ProgressBar>>,
}

impl<'a> Watcher<'a> {
    pub fn new(project: &'a Project, ui: &'a Ui) -> Self {
        Self { project, ui, spinner: RefCell::default() }
    }
}

impl Supervisor for Watcher<'_> {
    fn admit(&self, command: &str, folder: &std::path::Path) -> Result<()> {
        crate::guard::admit_check(self.project, command, folder)
    }

    fn started(&self, command: &str) {
        if self.ui.is_interactive() {
            let spinner = ProgressBar::new_spinner()
                .with_message(words::shorten(&words::one_line(command), 70).into_owned());
            spinner.enable_steady_tick(Duration::from_millis(100));
            self.spinner.replace(Some(spinner));
        }
    }

    fn ended(&self) {
        self.spinner.take().inspect(ProgressBar::finish_and_clear);
    }
}

pub fn render(outcomes: &[Proof], page: &mut Page) {
    for outcome in outcomes {
        let command = outcome.name();
        match outcome.problem() {
            None => page.styled(
                GOOD,
                format_args!(
                    "✓ {command} {}",
                    if outcome.expect == Expect::Pass { "passed" } else { "failed, as expected" }
                ),
            ),
            Some(problem) => page.styled(BAD, format_args!("✗ {command} {problem}")),
        }
        page.lines(outcome.tail.iter().map(|line| format!("    {line}")));
    }
}
