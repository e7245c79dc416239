use super::ui::{Exit, Page, Report, Ui};
use crate::{
    base::Result,
    context::{self, Audience},
    host::Host,
    messages as msg,
    project::Project,
};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_enum, default_value_t, help = msg::help_context_host())]
    host: Host,
    #[arg(long, help = msg::help_context_subagent())]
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
