//! Shows checks while they run, and what came of them.

use super::{
    spinner::Spinner,
    ui::{BAD, GOOD, Page, Ui},
};
use crate::{
    base::Result,
    checks::{Proof, Supervisor},
    messages as msg,
    project::Project,
    work::plan::Expect,
};
use std::cell::RefCell;

pub struct Watcher<'a> {
    project: &'a Project,
    ui: &'a Ui,
    spinner: RefCell<Option<Spinner>>,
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
            self.spinner.replace(Some(Spinner::start(command)));
        }
    }

    fn ended(&self) {
        self.spinner.take();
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
                    if outcome.check.expect == Expect::Pass {
                        msg::passed()
                    } else {
                        msg::failed_as_expected()
                    }
                ),
            ),
            Some(problem) => page.styled(BAD, format_args!("✗ {command} {problem}")),
        }
        page.lines(outcome.tail.iter().map(|line| format!("    {line}")));
    }
}
