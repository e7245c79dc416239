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
        let work = self.name.map(|name| active::require(project, Some(&name))).transpose()?;
        work.as_ref().map(|work| work.require_unfinished()).transpose()?;
        let name = work.as_ref().map(|work| work.name());
        active::choose(project, name)?;
        let message = name.map_or("No work is active, and no gate applies.".into(), |name| {
            format!("Active work: {name}\nNext: `loop status`")
        });
        ui.show(&Said::new(message, json!({ "work": name })))
    }
}
