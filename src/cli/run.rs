use super::{
    Which,
    checks::{self, Watcher},
    ui::{BAD, Exit, GOOD, Page, Report, Said, Ui},
};
use crate::{
    base::Result,
    host::Host,
    messages as msg,
    project::Project,
    run::{self, Options, Outcome},
    text::words,
    work::active,
};
use std::time::Duration;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long)]
    host: Host,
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
        let options = &Options {
            host: self.host,
            max_tasks: self.max_tasks,
            max_turns: self.max_turns,
            time_limit: Duration::from_secs(u64::from(self.max_minutes) * 60),
            extra: self.extra,
        };
        if self.dry_run {
            let commands = run::command_lines(project, &work, options)?;
            let typed = commands
                .iter()
                .map(|command| words::join(command.iter().map(|word| words::quote(word)), " "))
                .chain(["loop verify".into()]);
            return ui.show(&Said::new(
                words::join(typed, "\n\n"),
                serde_json::json!({ "commands": commands }),
            ));
        }
        let progress = |line: &str| ui.aside(|page| page.lines((!ui.json).then_some(line)));
        let outcome = run::run(project, work, options, &Watcher::new(project, ui), &progress)?;
        ui.verdict(&outcome, outcome.passed)
    }
}

impl Report for Outcome {
    fn render(&self, page: &mut Page) {
        page.table(self.tries.iter().map(|attempt| {
            [
                if attempt.failure.is_none() { "✓" } else { "✗" }.into(),
                attempt.task.clone(),
                attempt.output.clone(),
            ]
        }));
        self.verify.iter().for_each(|verification| checks::render(&verification.checks, page));
        page.findings(&self.weakened);
        page.lines(self.unsearched.iter().map(msg::weakened_not_sought));
        match &self.stopped {
            Some(why) => page.styled(BAD, msg::run_stopped(why)),
            None => page.styled(GOOD, msg::run_complete()),
        }
        page.next(if self.passed { "`loop review`" } else { msg::run_carries_on() });
    }
}
