use super::{
    Which,
    ui::{Exit, Page, Report, Said, Ui},
};
use crate::{
    base::Result,
    context::handoff::{self, Shown},
    evidence::{self, Snapshot},
    memory::{Handoff, HandoffUpdate, Memory},
    project::Project,
    work::active,
};
use serde::Serialize;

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

#[derive(Serialize)]
struct Printed {
    #[serde(flatten)]
    shown: Shown,
    /// Made from the plan, and not saved.
    draft: bool,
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
        let reports_block = self.blocked.is_some();
        // A handoff binds the work that it names, so writing one must not take up a colleague's.
        let writes = reports_block || self.now.is_some() || self.next.is_some();
        let find = if writes { active::for_change } else { active::optional };
        let work = find(project, self.which.name())?;
        let shown = match (self.now, self.next, self.blocked) {
            (None, None, None) => Shown::load(project, &memory, work.as_ref())?,
            (now, next, blocked) => Some(handoff::write(
                project,
                &memory,
                work.as_ref(),
                HandoffUpdate { now, next, blocked },
            )?),
        };
        if let Some(work) = work.as_ref().filter(|_| reports_block)
            && Handoff::load(project, &memory)?.is_some_and(|handoff| handoff.is_blocked())
            && let Ok(snapshot) = Snapshot::take(project)
        {
            evidence::mark_checkpoint(project, work, &snapshot);
        }
        let draft = || Shown {
            lines: work.iter().flat_map(|work| handoff::draft(project, work)).collect(),
            outdated: None,
        };
        ui.show(&Printed { draft: shown.is_none(), shown: shown.unwrap_or_else(draft) })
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
