use super::ui::{Exit, Said, Ui};
use crate::{base::Result, messages as msg, project::Project, work::active};
use serde_json::json;

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Args {
    #[arg(help = msg::help_use_name())]
    name: Option<String>,
    #[arg(long, help = msg::help_use_none())]
    none: bool,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        let name = active::choose_by_name(project, self.name.as_deref())?;
        let message = name.as_ref().map_or(msg::no_work_no_gate().into(), msg::work_taken_up);
        ui.show(&Said::new(message, json!({ "work": name })))
    }
}
