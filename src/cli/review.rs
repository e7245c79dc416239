use super::{
    Which,
    ui::{Exit, Page, Report, STRONG, Ui},
};
use crate::{
    base::Result,
    evidence::base::Diff,
    flow::{self, Next},
    messages::{self as msg, Noun},
    project::Project,
    ship::{
        review,
        risk::{self, Rating},
    },
    work::active,
};

#[derive(clap::Args)]
pub struct Args {
    /// Record that this content passed review
    #[arg(long, conflicts_with = "findings")]
    passed: bool,
    /// Record that the review of this content left N findings
    #[arg(long, value_name = "N")]
    findings: Option<usize>,
    /// Where the change starts
    #[arg(long, value_name = "REF")]
    base: Option<String>,
    #[command(flatten)]
    which: Which,
}

#[derive(serde::Serialize)]
struct Review {
    #[serde(flatten)]
    rating: Rating,
    brief: Vec<String>,
    /// The number of findings, if this call recorded an outcome.
    recorded: Option<usize>,
    #[serde(skip)]
    next_command: Next,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        let work = active::for_change(project, self.which.name())?;
        let diff = Diff::since_base(project, work.as_ref(), self.base.as_deref())?;
        let recorded = self.findings.or(self.passed.then_some(0));
        if let Some(findings) = recorded {
            review::record(project, work.as_ref(), findings)?;
        }
        ui.show(&Review {
            rating: risk::rate(project, &diff.files),
            brief: review::brief(project, work.as_ref(), &diff)?,
            recorded,
            next_command: match &work {
                Some(work) if recorded.is_some() => {
                    flow::position(project, &work.reload(project)?).next
                }
                _ => Next::Ship,
            },
        })
    }
}

impl Report for Review {
    fn render(&self, page: &mut Page) {
        match self.recorded {
            Some(0) => {
                page.line("Recorded: this content passed review.");
                return page.next(&self.next_command);
            }
            Some(findings) => {
                return page.line(format_args!(
                    "Recorded: {}.\nNext: fix them, then `loop verify`",
                    msg::count(findings, Noun::Finding)
                ));
            }
            None => page.styled(STRONG, format_args!("Risk: {}", self.rating)),
        }
        page.lines(self.rating.reasons.iter().map(|reason| format!("  {reason}")));
        page.lines(&self.brief);
        page.next("give the brief to reviewers who did not write the code, then `loop review --passed` or `--findings N`");
    }
}
