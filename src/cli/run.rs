use super::{
    Which,
    checks::{self, Watcher},
    ui::{BAD, Exit, GOOD, Page, Report, Said, Ui},
};
use crate::{
    base::Result,
    host::Host,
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
    /// Stop after this many tasks
    #[arg(long, value_name = "N", default_value_t = 50)]
    max_tasks: usize,
    /// The tool calls that one session may make
    #[arg(long, value_name = "N", default_value_t = 200)]
    max_turns: usize,
    /// Stop after this many minutes
    #[arg(long, value_name = "N", default_value_t = 480)]
    max_minutes: u32,
    /// Print the commands and run nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    which: Which,
    /// More arguments for the host
    #[arg(last = true, value_name = "HOST_ARGS")]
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
        page.lines(
            self.unsearched
                .iter()
                .map(|why| format!("Weakened checks were not looked for: {why}.")),
        );
        match &self.stopped {
            Some(why) => page.styled(BAD, format_args!("Stopped: {why}")),
            None => page.styled(GOOD, "Every task is done, and verify passed."),
        }
        page.next(if self.passed {
            "`loop review`"
        } else {
            "`loop status`; `loop run` carries on from here"
        });
    }
}
