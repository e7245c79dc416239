use super::{
    Which,
    ui::{Exit, Page, Report, STRONG, Ui},
};
use crate::{
    base::Result,
    cli::ui::Said,
    evidence::base::Diff,
    flow::{self, Next},
    messages::{self as msg, Noun},
    project::Project,
    ship::{
        angle::Angle,
        review,
        risk::{self, Rating},
    },
    work::active,
};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, conflicts_with = "findings", help = msg::help_review_passed())]
    passed: bool,
    #[arg(long, value_name = "N", help = msg::help_review_findings())]
    findings: Option<usize>,
    #[arg(long, value_name = "NAME", conflicts_with_all = ["passed", "findings"], help = msg::help_review_angle())]
    angle: Option<Angle>,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with_all = ["passed", "findings", "angle"], help = msg::help_review_missed())]
    missed: Option<String>,
    #[arg(long, value_name = "REF", help = msg::help_base())]
    base: Option<String>,
    #[command(flatten)]
    which: Which,
}

#[derive(serde::Serialize)]
struct Review {
    #[serde(flatten)]
    rating: Rating,
    /// What all reviewers are told.
    brief: Vec<String>,
    briefs: Vec<Brief>,
    /// The number of findings, if this call recorded an outcome.
    recorded: Option<usize>,
    #[serde(skip)]
    next_command: Next,
}

#[derive(serde::Serialize)]
struct Brief {
    angle: Angle,
    /// It stands alone.
    brief: String,
    #[serde(skip)]
    own_part: Vec<String>,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        if let Some(case) = &self.missed {
            let added = review::add_missed_case(project, case)?;
            let say = if added { msg::missed_case_added } else { msg::missed_case_is_there };
            return ui.show(&Said::new(say(review::RULES), serde_json::json!({"added": added})));
        }
        let work = active::for_change(project, self.which.name())?;
        let diff = Diff::since_base(project, work.as_ref(), self.base.as_deref())?;
        let open = || work.as_ref().map_or(0, |work| review::open_findings(project, work));
        let recorded = match self.findings.or(self.passed.then_some(0)) {
            Some(said @ 1..) => Some(said.max(open())),
            other => other,
        };
        if let Some(findings) = recorded {
            review::record(project, work.as_ref(), findings, self.base.as_deref())?;
        }
        let (rating, brief) =
            (risk::rate(project, &diff.files), review::brief(project, work.as_ref(), &diff)?);
        let own = |angle: &Angle| {
            let own_part = review::own_part(work.as_ref(), *angle);
            Brief {
                angle: *angle,
                brief: [&brief[..], &own_part].concat().join("\n").trim().into(),
                own_part,
            }
        };
        if let Some(angle) = &self.angle {
            return ui.show(&own(angle));
        }
        ui.show(&Review {
            briefs: Angle::first(rating.reviewers).iter().map(own).collect(),
            rating,
            brief,
            recorded,
            next_command: match &work {
                Some(work) if recorded.is_some() => {
                    flow::position(project, &work.reload(project)?).next
                }
                _ => Next::PullRequest,
            },
        })
    }
}

impl Report for Review {
    const IS_FOR_MODELS: bool = true;

    fn render(&self, page: &mut Page) {
        match self.recorded {
            Some(0) => {
                page.line(msg::review_passed());
                return page.next(&self.next_command);
            }
            Some(findings) => {
                return page.line(msg::review_found(msg::count(findings, Noun::Finding)));
            }
            None => page.styled(STRONG, msg::risk_is(&self.rating)),
        }
        page.lines(self.rating.reasons.iter().map(|reason| format!("  {reason}")));
        page.lines(&self.brief);
        page.lines(self.briefs.iter().flat_map(|it| &it.own_part));
        page.line("");
        page.next(msg::give_brief_to_reviewers());
    }
}

impl Report for Brief {
    const IS_FOR_MODELS: bool = true;

    fn render(&self, page: &mut Page) {
        page.line(&self.brief);
    }
}
