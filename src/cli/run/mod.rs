mod live;
mod report;

use super::{
    Which,
    checks::Watcher,
    ui::{Exit, Ui},
};
use crate::{
    base::Result,
    host::{Host, headless::Usd},
    messages as msg,
    project::Project,
    run::{self, Mode, Options, Preview, Reviewer},
    work::active,
};
use clap::builder::RangedU64ValueParser;
use std::{
    ffi::OsString,
    process::{Command, ExitCode},
    time::Duration,
};

/// Only a run starts this, so it is not among the commands.
const KEEPER: &str = "--keep-a-run";
const MOST_JOBS: u64 = 64;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, required_unless_present = "dry_run", help = msg::help_run_host())]
    host: Option<Host>,
    #[arg(long, help = msg::help_run_commit())]
    commit: bool,
    #[arg(long, short, value_name = "N", value_parser = RangedU64ValueParser::<usize>::from(1..=MOST_JOBS), help = msg::help_run_jobs())]
    jobs: Option<usize>,
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::from(1..), help = msg::help_run_task())]
    task: Option<usize>,
    #[arg(long, value_name = "HOST", help = msg::help_run_reviewer())]
    reviewer: Option<Host>,
    #[arg(long, value_name = "NAME", requires = "reviewer", help = msg::help_run_reviewer_model())]
    reviewer_model: Option<String>,
    #[arg(long, value_name = "USD", help = msg::help_run_max_cost())]
    max_cost: Option<Usd>,
    #[arg(long, value_name = "N", default_value_t = 50, help = msg::help_run_max_tasks())]
    max_tasks: usize,
    #[arg(long, value_name = "N", default_value_t = 200, help = msg::help_run_max_turns())]
    max_turns: usize,
    #[arg(long, value_name = "N", default_value_t = 480, help = msg::help_run_max_minutes())]
    max_minutes: u32,
    #[arg(long, help = msg::help_run_dry_run())]
    dry_run: bool,
    #[command(flatten)]
    which: Which,
    #[arg(last = true, value_name = "HOST_ARGS", help = msg::help_run_extra())]
    extra: Vec<String>,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        let work = active::require(project, self.which.name())?;
        // Every host takes this flag.
        let model = Vec::from_iter(self.reviewer_model.map(|model| format!("--model={model}")));
        let options = &Options {
            host: self.host.unwrap_or_default(),
            extra: self.extra,
            reviewer: self.reviewer.map(|host| Reviewer { host, extra: model }),
            mode: match self.jobs {
                Some(jobs) => Mode::Jobs(jobs),
                None if self.commit => Mode::Commits,
                None => Mode::Uncommitted,
            },
            task: self.task,
            max_tasks: self.max_tasks,
            max_turns: self.max_turns,
            max_cost: self.max_cost,
            time_limit: Duration::from_secs(u64::from(self.max_minutes) * 60),
        };
        if self.dry_run {
            return ui.show(&Preview::of(project, &work, options)?);
        }
        let mut keeper = Command::new(std::env::current_exe()?);
        keeper.arg(KEEPER).current_dir(project.root.path());
        let outcome = run::run(
            project,
            work,
            options,
            keeper,
            &Watcher::new(project, ui),
            &live::Live::new(ui),
        )?;
        ui.verdict(&outcome, outcome.passed)
    }
}

/// Is a run's keeper, if the arguments say so.
pub fn intercept(args: &[OsString]) -> Option<ExitCode> {
    let [_, flag, mark] = args else { return None };
    let mark = mark.to_str().filter(|_| flag == KEEPER)?.parse().ok()?;
    let kept = super::open_project(None)
        .and_then(|it| run::recover::keep(&it, std::io::stdin().lock(), mark));
    // No one reads an error here. What is not cleared up now is left to the next command.
    Some(ExitCode::from(Exit::from_success(kept.is_ok()) as u8))
}
