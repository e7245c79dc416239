use super::{
    Which,
    ui::{Exit, Page, Report, Ui, WARN},
};
use crate::{
    base::{Error, Result},
    project::Project,
    ship::finish::{self, Finished},
    work::active,
};

#[derive(clap::Args)]
pub struct Args {
    /// End or abandon the work as it is, and log why (for people)
    #[arg(long, value_name = "REASON")]
    force: Option<String>,
    #[command(flatten)]
    which: Which,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        if self.force.as_ref().is_some_and(|reason| reason.trim().is_empty()) {
            return Err(Error::usage("`--force` needs a reason"));
        }
        ui.show(&finish::finish(
            project,
            &active::require(project, self.which.name())?,
            self.force.as_deref(),
        )?)
    }
}

impl Report for Finished {
    fn render(&self, page: &mut Page) {
        page.line(format_args!(
            "Finished {}{}",
            self.work,
            if self.forced { " (forced)" } else { "" }
        ));
        self.review.iter().for_each(|review| page.styled(WARN, format_args!("! {review}")));
        page.line("Any lessons? `loop memory add \"<one line>\"`\nAny case that review missed? Add it to REVIEW.md.\nAny follow-up? Write its intent with `loop new <topic>`.");
        page.next("commit the log; later, `loop archive`");
    }
}
