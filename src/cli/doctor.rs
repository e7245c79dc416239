use super::ui::{Exit, GOOD, Page, Report, STRONG, Ui, WARN};
use crate::{
    base::Result,
    doctor::{self, Diagnosis},
    finding::Finding,
    messages as msg,
    project::Project,
};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, help = msg::help_doctor_fix())]
    fix: bool,
}

#[derive(serde::Serialize)]
struct Examined {
    #[serde(flatten)]
    diagnosis: Diagnosis,
    fixed: Vec<String>,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        let fixed = if self.fix { doctor::fix(project)? } else { Vec::new() };
        let diagnosis = doctor::examine(project)?;
        let sound = !diagnosis.findings.iter().any(Finding::is_error);
        ui.verdict(&Examined { diagnosis, fixed }, sound)
    }
}

impl Report for Examined {
    fn render(&self, page: &mut Page) {
        let Diagnosis { findings, checklist, budgets } = &self.diagnosis;
        page.lines(&self.fixed);
        page.styled(
            STRONG,
            msg::harness_score(checklist.iter().filter(|point| point.met).count(), checklist.len()),
        );
        for point in checklist {
            if point.met {
                page.styled(GOOD, format_args!("  ✓ {}", point.what))
            } else {
                page.styled(WARN, format_args!("  ✗ {}: {}", point.what, point.how))
            }
        }
        page.styled(STRONG, msg::loaded_every_session());
        page.table(budgets.iter().map(|budget| {
            [
                format!("  {}", budget.host.name()),
                msg::used_of_limit(budget.used, budget.limit),
                budget.what.into(),
            ]
        }));
        page.findings(findings);
        page.lines(findings.is_empty().then(msg::no_findings));
    }
}
