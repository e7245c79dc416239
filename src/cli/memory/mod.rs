mod notes;
mod promote;
mod review;

use super::ui::{Exit, Said, Ui};
use crate::{base::Result, memory::Memory, project::Project, text::words};
use serde_json::json;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Save a lesson, and show the notes that look like it
    Add(notes::Add),
    /// Search the notes and the rules in AGENTS.md
    Find {
        #[arg(required = true)]
        text: Vec<String>,
        /// How many notes to show
        #[arg(long, default_value_t = 5, value_name = "N")]
        limit: usize,
    },
    /// List the notes, most hits first
    List,
    /// Count that a lesson came up again
    Hit { note: String },
    /// Fold NEW into OLD: the hits are summed and both wordings stay searchable
    Merge { new: String, old: String },
    /// Archive OLD because NEW (a note, or the text of one) overrules it
    Replace(promote::Replace),
    /// Move a note to the archive
    Forget { note: String },
    /// Go through what is due, duplicated, dead or old
    Review {
        /// Repair the index
        #[arg(long)]
        fix: bool,
    },
    /// Make a note one line of AGENTS.md, and archive it (for people)
    Promote(promote::Promote),
    /// Print the memory folder
    Path,
}

impl Command {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        let (memory, session) = (&Memory::locate(project)?, project.env.session);
        match self {
            Self::Add(args) => args.run(project, memory, ui),
            Self::Find { text, limit } => {
                ui.show(&crate::memory::search::find(project, memory, &text.join(" "), limit)?)
            }
            Self::List => notes::list(memory, ui),
            Self::Hit { note } => ui.show(&notes::Recorded::new(memory.hit(&note, session)?)),
            Self::Merge { new, old } => ui.show(&notes::Recorded::new((
                memory.merge(&new, &old, session)?,
                crate::memory::record::Effect::Counted,
            ))),
            Self::Replace(args) => args.run(project, memory, ui),
            Self::Forget { note } => {
                let archived = memory.forget(&note)?;
                ui.show(&Said::new(format!("Moved to {archived}"), json!({ "archived": archived })))
            }
            Self::Review { fix } => review::run(project, memory, fix, ui),
            Self::Promote(args) => args.run(project, memory, ui),
            Self::Path => {
                let path = memory.dir.path().to_string_lossy();
                ui.show(&Said::new(words::printable(&path), json!({ "path": path })))
            }
        }
    }
}
