use super::ui::{Exit, Page, Report, Ui};
use crate::{
    base::Result,
    context::{self, Audience},
    host::Host,
    project::Project,
};

#[derive(clap::Args)]
pub struct Args {
    /// As this host gets it; Codex and Copilot also get the memory index
    #[arg(long, value_enum, default_value_t)]
    host: Host,
    /// The shorter one that subagents get
    #[arg(long)]
    subagent: bool,
}

#[derive(serde::Serialize)]
struct Context {
    context: String,
    units: usize,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        let context =
            context::build(project, Audience { subagent: self.subagent, host: self.host });
        ui.show(&Context { units: crate::text::words::units(&context), context })
    }
}

impl Report for Context {
    fn render(&self, page: &mut Page) {
        page.line(&self.context);
    }
}
