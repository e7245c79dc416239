use super::{
    Which,
    checks::{self, Watcher},
    ui::{Exit, Page, Report, Ui},
};
use crate::{
    base::{Error, Result},
    checks::Proof,
    context::step::NextStep,
    finding::Finding,
    flow::{
        self, Next,
        done::{self, Attempt, Outcome},
    },
    messages as msg,
    project::Project,
    text::words,
    work::{WorkName, active, plan::Progress},
};
use serde::Serialize;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "N", help = msg::help_done_number())]
    number: Option<usize>,
    #[arg(long, value_name = "REASON", help = msg::help_done_skip())]
    skip: Option<String>,
    #[arg(long, value_name = "N", conflicts_with_all = ["number", "skip"], help = msg::help_done_undo())]
    undo: Option<usize>,
    #[command(flatten)]
    which: Which,
}

#[derive(Serialize)]
struct Done {
    work: WorkName,
    step: usize,
    text: String,
    #[serde(skip)]
    outcome: Outcome,
    ticked: bool,
    was_ticked: bool,
    skipped: bool,
    checks: Vec<Proof>,
    steps: Progress,
    /// The task that this step ended.
    task_done: Option<String>,
    findings: Vec<Finding>,
    next: Option<NextStep>,
    next_command: Next,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        if self.skip.as_ref().is_some_and(|reason| reason.trim().is_empty()) {
            return Err(Error::usage(msg::skip_needs_reason()));
        }
        let work = active::require(project, self.which.name())?;
        let attempt = match (self.undo, &self.skip) {
            (Some(number), _) => done::undo(project, &work, number)?,
            (None, Some(reason)) => done::skip(project, &work, self.number, reason)?,
            (None, None) => done::done(project, &work, self.number, &Watcher::new(project, ui))?,
        };
        let report = Done::new(project, attempt);
        if report.outcome == Outcome::Refused && !ui.json {
            ui.aside(|page| checks::render(&report.checks, page));
            return Err(
                Error::refused(msg::step_not_ticked(report.step)).hint(msg::fix_then_done())
            );
        }
        ui.verdict(&report, report.outcome != Outcome::Refused)
    }
}

impl Done {
    fn new(project: &Project, Attempt { step, checks, outcome, work }: Attempt) -> Self {
        let task = &work.plan.tasks[step.task];
        Self {
            work: work.name().clone(),
            step: step.number,
            outcome,
            ticked: matches!(outcome, Outcome::Ticked | Outcome::WasTicked | Outcome::Skipped),
            was_ticked: step.is_done(),
            skipped: outcome == Outcome::Skipped,
            checks,
            steps: work.plan.progress(),
            task_done: (!step.is_done() && work.plan.is_ticked(task))
                .then(|| task.name().to_owned()),
            findings: work.missing_files(project),
            next: NextStep::of(&work),
            next_command: flow::position(project, &work).next,
            text: step.text,
        }
    }
}

impl Report for Done {
    fn render(&self, page: &mut Page) {
        checks::render(&self.checks, page);
        let how = match self.outcome {
            Outcome::Ticked if self.checks.is_empty() => msg::ticked_without_check(),
            Outcome::Ticked => msg::step_ticked(),
            Outcome::Refused => msg::is_not_ticked(),
            Outcome::WasTicked => msg::was_ticked_already(),
            Outcome::Skipped => msg::step_skipped(),
            Outcome::Unticked => msg::step_unticked(),
            Outcome::WasOpen => msg::was_open_already(),
        };
        page.line(msg::step_outcome(self.step, how, self.steps, &self.text));
        page.findings(&self.findings);
        if let Some(task) = &self.task_done {
            page.line(msg::task_ended(task, words::quote(task)));
        }
        page.lines(self.next.iter().flat_map(|next| next.lines()));
        page.next(&self.next_command);
    }
}
