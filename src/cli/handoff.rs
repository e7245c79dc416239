use super::{
    Which,
    ui::{Exit, Page, Report, Said, Ui},
};
use crate::{
    base::Result,
    context::handoff::{self, Printed},
    memory::{Handoff, HandoffUpdate, Memory},
    project::Project,
};

#[derive(clap::Args)]
pub struct Args {
    /// Where things stand; the work folder and task are filled in
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    now: Option<String>,
    /// The first thing to do next time
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    next: Option<String>,
    /// What is in the way; "" removes the line
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    blocked: Option<String>,
    /// Move the handoff to the archive
    #[arg(long, conflicts_with_all = ["now", "next", "blocked"])]
    clear: bool,
    #[command(flatten)]
    which: Which,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        let memory = Memory::locate(project)?;
        if self.clear {
            let cleared = Handoff::clear(project, &memory)?;
            return ui.show(&Said::new(
                if cleared { "The handoff is cleared." } else { "There is no handoff." },
                serde_json::json!({ "cleared": cleared }),
            ));
        }
        let update = HandoffUpdate { now: self.now, next: self.next, blocked: self.blocked };
        ui.show(&match update.is_empty() {
            true => handoff::read_or_draft(project, &memory, self.which.name())?,
            false => handoff::record(project, &memory, self.which.name(), update)?,
        })
    }
}

impl Report for Printed {
    fn render(&self, page: &mut Page) {
        if !self.draft {
            return page.lines(self.shown.titled());
        }
        page.line(if self.shown.lines.is_empty() {
            "There is no handoff."
        } else {
            "There is no handoff. A draft from the plan:"
        });
        page.lines(&self.shown.lines);
        page.next("save one with `loop handoff --now \"…\" --next \"…\"`");
    }
}
