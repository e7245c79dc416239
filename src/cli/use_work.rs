use super::ui::{Exit, Said, Ui};
use crate::{base::Result, project::Project, work::active};
use serde_json::json;

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Args {
    /// Any unique part of the folder's name
    name: Option<String>,
    /// Bind no work, so that no gate applies
    #[arg(long)]
    none: bool,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        let name = active::choose_by_name(project, self.name.as_deref())?;
        let message =
            name.as_ref().map_or("No work is active, and no gate applies.".into(), |name| {
                format!("Active work: {name}\nNext: `loop status`")
            });
        ui.show(&Said::new(message, json!({ "work": name })))
    }
}
