use super::ui::{Exit, Page, Report, Ui};
use crate::{
    base::Result,
    messages as msg,
    project::Project,
    ship::archive::{self, Archived},
};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_name = "DATE", help = msg::help_archive_before())]
    before: Option<jiff::civil::Date>,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        ui.show(&archive::archive(project, self.before)?)
    }
}

impl Report for Archived {
    fn render(&self, page: &mut Page) {
        page.lines(self.moved.iter().map(|(from, to)| format!("{from} -> {to}")));
        page.findings(&self.findings);
        if self.moved.is_empty() {
            page.line(msg::nothing_to_archive())
        } else {
            page.next(msg::commit_the_move())
        }
    }
}
