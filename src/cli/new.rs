use super::ui::{Exit, Page, Report, Ui};
use crate::{
    base::{Result, dir::read_file},
    flow::{self, Next},
    messages::{self as msg, Lang},
    project::Project,
    work::{Work, WorkName, create},
};
use serde::Serialize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[arg(required_unless_present = "from", help = msg::help_new_topic())]
    topic: Vec<String>,
    #[arg(long, help = msg::help_new_ui())]
    ui: bool,
    #[arg(long, help = msg::help_new_research())]
    research: bool,
    #[arg(long, value_name = "FILE", help = msg::help_new_plan())]
    plan: Option<PathBuf>,
    #[arg(long, value_name = "ID", conflicts_with = "plan", help = msg::help_new_from())]
    from: Option<String>,
    #[arg(long, help = msg::help_new_lang())]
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
                from: self.from.as_deref(),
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
        page.line(msg::work_created(&self.path, self.files.join(", ")));
        page.next(&self.next_command);
    }
}
