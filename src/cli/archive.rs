use super::ui::{Exit, Page, Report, Ui};
use crate::{
    base::Result,
    project::Project,
    ship::archive::{self, Archived},
};

#[derive(clap::Args)]
pub struct Args {
    /// Only work that was started before this date (YYYY-MM-DD)
    #[arg(long, value_name = "DATE")]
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
            page.line("No finished work to archive.")
        } else {
            page.next("commit the move")
        }
    }
}
