use super::{
    Which,
    checks::{self, Watcher},
    ui::{Exit, Page, Report, Ui},
};
use crate::{
    base::{Error, Finding, Result, words},
    context::step::{self, NextStep},
    project::Project,
    work::{WorkName, active, check::Outcome, plan::Progress, tick},
};
use serde::Serialize;

#[derive(clap::Args)]
pub struct Args {
    /// The step's number; the first open one by default
    #[arg(value_name = "N")]
    number: Option<usize>,
    /// Tick without running the check, and log why
    #[arg(long, value_name = "REASON")]
    skip: Option<String>,
    #[command(flatten)]
    which: Which,
}

#[derive(Serialize)]
struct Done {
    work: WorkName,
    step: usize,
    text: String,
    ticked: bool,
    was_ticked: bool,
    skipped: bool,
    checks: Vec<Outcome>,
    steps: Progress,
    /// The task that this step ended.
    task_done: Option<String>,
    findings: Vec<Finding>,
    next: Option<NextStep>,
    next_command: String,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        if self.skip.as_ref().is_some_and(|reason| reason.trim().is_empty()) {
            return Err(Error::usage("`--skip` needs a reason"));
        }
        let work = active::require(project, self.which.name())?;
        let tick::Attempt { step, checks, ticked, was_ticked, work } = tick::done(
            project,
            &work,
            self.number,
            self.skip.as_deref(),
            &Watcher::new(project, ui),
        )?;
        if ticked && !checks.is_empty() && !work.plan.is_complete() {
            crate::verify::evidence::Evidence::mark_checkpoint(project, Some(&work));
        }
        let task = &work.plan.tasks[step.task];
        let report = Done {
            work: work.name().clone(),
            step: step.number,
            text: step.text,
            ticked,
            was_ticked,
            skipped: self.skip.is_some(),
            checks,
            steps: work.plan.progress(),
            task_done: (!was_ticked && work.plan.is_ticked(task)).then(|| task.name().to_owned()),
            findings: work.missing_files(project),
            next: NextStep::of(&work),
            next_command: step::next_command(project, &work, work.stage()),
        };
        if !ticked && !ui.json {
            ui.aside(|page| checks::render(&report.checks, page));
            return Err(Error::refused(format!(
                "step {} is not ticked: its check did not give the expected result",
                report.step
            ))
            .hint("fix the cause, then run `loop done` again"));
        }
        ui.verdict(&report, ticked)
    }
}

impl Report for Done {
    fn render(&self, page: &mut Page) {
        checks::render(&self.checks, page);
        let how = match () {
            () if self.was_ticked => "was ticked already",
            () if self.skipped => "skipped",
            () if self.checks.is_empty() => "ticked, with no check",
            () => "ticked",
        };
        page.line(format_args!("Step {} {how} ({}): {}", self.step, self.steps, self.text));
        page.findings(&self.findings);
        if let Some(task) = &self.task_done {
            page.line(format_args!("That ends \"{task}\". Commit it with the plan (git commit -m {}), and run `loop handoff --next \"…\"` if you stop here.", words::quote(task)));
        }
        page.lines(self.next.iter().flat_map(|next| next.lines()));
        page.next(&self.next_command);
    }
}
