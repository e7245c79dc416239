use super::ui::{Exit, Page, Report, Ui};
use crate::{
    base::Result,
    guard::{self, Verdict},
    messages as msg,
    project::{Project, config::Action},
};

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = msg::help_guard_command())]
    command: String,
}

#[derive(serde::Serialize)]
struct Judged {
    decision: &'static str,
    verdicts: Vec<Verdict>,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        let verdicts = guard::judge(project, &self.command, &project.env.cwd);
        let stop =
            verdicts.first().map(|verdict| verdict.action).filter(|action| *action >= Action::Ask);
        ui.verdict(
            &Judged { decision: stop.map_or("allow", Action::name), verdicts },
            stop.is_none(),
        )
    }
}

impl Report for Judged {
    fn render(&self, page: &mut Page) {
        page.line(self.decision);
        page.lines(self.verdicts.iter().map(|verdict| &verdict.reason));
    }
}
