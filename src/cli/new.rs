use super::ui::{Exit, Page, Report, Ui};
use crate::{
    base::{Result, dir::read_file},
    flow::{self, Next},
    messages::Lang,
    project::Project,
    work::{Work, WorkName, create},
};
use serde::Serialize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// What the work is about, in a few words
    #[arg(required = true)]
    topic: Vec<String>,
    /// Add design.md, for work on screens
    #[arg(long)]
    ui: bool,
    /// Add research.md, a ledger of claims and sources
    #[arg(long)]
    research: bool,
    /// Start from an existing plan instead of the templates
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    /// The language of the templates
    #[arg(long)]
    lang: Option<Lang>,
}

#[derive(Serialize)]
struct Created {
    work: WorkName,
    path: String,
    files: Vec<&'static str>,
    next_command: Next,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        let plan = self.plan.map(|file| read_file(&project.env.cwd.join(file))).transpose()?;
        let (folder, files) = create::create(
            project,
            create::Request {
                topic: &self.topic.join(" "),
                ui: self.ui,
                research: self.research,
                plan,
                lang: self.lang,
            },
        )?;
        let work = Work::load(project, folder)?;
        ui.show(&Created {
            next_command: flow::position(project, &work).next,
            work: work.folder.name,
            path: work.folder.path,
            files,
        })
    }
}

impl Report for Created {
    fn render(&self, page: &mut Page) {
        page.line(format_args!("Created {}/ with {}", self.path, self.files.join(", ")));
        page.next(&self.next_command);
    }
}
