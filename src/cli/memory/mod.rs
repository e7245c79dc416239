mod notes;
mod promote;
mod review;

use super::ui::{Exit, Said, Ui};
use crate::{base::Result, memory::Memory, messages as msg, project::Project, text::words};
use serde_json::json;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    #[command(about = msg::about_memory_add())]
    Add(notes::Add),
    #[command(about = msg::about_memory_find())]
    Find {
        #[arg(required = true)]
        text: Vec<String>,
        #[arg(long, default_value_t = 5, value_name = "N", help = msg::help_memory_limit())]
        limit: usize,
    },
    #[command(about = msg::about_memory_list())]
    List,
    #[command(about = msg::about_memory_hit())]
    Hit { note: String },
    #[command(about = msg::about_memory_merge())]
    Merge { new: String, old: String },
    #[command(about = msg::about_memory_replace())]
    Replace(promote::Replace),
    #[command(about = msg::about_memory_forget())]
    Forget { note: String },
    #[command(about = msg::about_memory_review())]
    Review {
        #[arg(long, help = msg::help_memory_fix())]
        fix: bool,
    },
    #[command(about = msg::about_memory_promote())]
    Promote(promote::Promote),
    #[command(about = msg::about_memory_path())]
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
                ui.show(&Said::new(msg::moved_to(&archived), json!({ "archived": archived })))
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
