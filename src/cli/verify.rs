use super::{
    Which,
    checks::{self, Watcher},
    ui::{BAD, Exit, GOOD, Page, Report, Ui},
};
use crate::{
    base::{Error, Result},
    evidence::{
        Verdict, Verification,
        verify::{self, Request},
        weakened,
    },
    finding::Finding,
    flow::Next,
    messages as msg,
    project::Project,
    ship::pull_request,
    text::words,
    work::{Work, active, spec::RequirementId, word::Said},
};
use std::collections::{BTreeMap, BTreeSet};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, num_args = 2, value_names = ["R", "WHAT_WAS_SEEN"], help = msg::help_verify_attest())]
    attest: Vec<String>,
    #[arg(long, value_name = "REF", help = msg::help_verify_base())]
    base: Option<String>,
    #[command(flatten)]
    which: Which,
}

#[derive(serde::Serialize)]
struct Verified {
    #[serde(flatten)]
    verification: Verification,
    attested: BTreeMap<RequirementId, String>,
    weakened: Vec<Finding>,
    changed_during_checks: BTreeSet<String>,
    notes: Vec<String>,
    next_command: Next,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        let pair = |pair: &[String]| match pair[0].parse() {
            Ok(id) if !pair[1].trim().is_empty() => Ok((id, words::one_line(&pair[1]))),
            _ => Err(Error::usage(msg::attest_usage())),
        };
        let attest = self.attest.chunks(2).map(pair).collect::<Result<_>>()?;
        let work = active::for_change(project, self.which.name())?;
        let (work, request) =
            (work.as_ref(), Request { attest, base: self.base.as_deref(), is_unlogged: false });
        let verified = verify::verify(project, work, &request, &Watcher::new(project, ui))?;
        ui.step_summary(&project.env, &pull_request::verdicts(work, &verified.evidence));
        let next_command = Next::after_verify(project, work, &verified);
        let weakened = weakened::since_base(project, work, request.base);

        let notes = [
            verified.restless_reason().map(|reason| format!("{reason}.")),
            work.and_then(Work::shut_reason).map(|reason| msg::plan_checks_not_run(&reason)),
            weakened.unsearched.map(|error| msg::weakened_not_sought(&error)),
            work.and_then(|work| ended_attestation(work, &next_command)),
        ];
        let report = Verified {
            verification: verified.evidence.verification.unwrap_or_default(),
            attested: verified
                .evidence
                .attested
                .into_iter()
                .map(|(id, word)| (id, word.seen))
                .collect(),
            weakened: weakened.findings,
            changed_during_checks: verified.restless,
            notes: notes.into_iter().flatten().collect(),
            next_command,
        };
        ui.verdict(&report, report.verification.passed)
    }
}

fn ended_attestation(work: &Work, next: &Next) -> Option<String> {
    let Next::Attest(id) = next else { return None };
    work.log
        .words()
        .any(|(said, _)| matches!(said, Said::Attested { id: of, .. } if of == id))
        .then(|| msg::attestation_ended(id))
}

impl Report for Verified {
    fn render(&self, page: &mut Page) {
        checks::render(&self.verification.checks, page);
        let seen = |id, verdict| {
            self.attested
                .get(id)
                .filter(|_| verdict == Verdict::Attested)
                .cloned()
                .unwrap_or_default()
        };
        page.table(
            self.verification
                .requirements
                .iter()
                .map(|(id, verdict)| [id.to_string(), verdict.title().into(), seen(id, *verdict)]),
        );
        page.findings(&self.weakened);
        page.lines(&self.notes);
        if self.verification.passed {
            page.styled(GOOD, msg::verify_passed())
        } else {
            page.styled(BAD, msg::verify_not_passed())
        }
        page.next(&self.next_command);
    }
}
