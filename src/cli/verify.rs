use super::{
    Which,
    checks::{self, Watcher},
    ui::{BAD, Exit, GOOD, Page, Report, Ui},
};
use crate::{
    base::{Error, Finding, Result, words},
    project::Project,
    verify::{
        evidence::{Verdict, Verification},
        run::{self, Attested},
        weakened,
    },
    work::{Work, active, log, spec::RequirementId},
};

#[derive(clap::Args)]
pub struct Args {
    /// Record a judgement on a requirement that no command checks (for people and the evaluator)
    #[arg(long, num_args = 2, value_names = ["R", "WHAT_WAS_SEEN"])]
    attest: Vec<String>,
    /// Look for weakened checks since this commit
    #[arg(long, value_name = "REF")]
    base: Option<String>,
    #[command(flatten)]
    which: Which,
}

#[derive(serde::Serialize)]
pub struct Verified {
    #[serde(flatten)]
    pub verification: Verification,
    attested: Attested,
    weakened: Vec<Finding>,
    notes: Vec<String>,
    next_command: String,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        let pair = |pair: &[String]| match pair[0].parse() {
            Ok(id) if !pair[1].trim().is_empty() => Ok((id, words::one_line(&pair[1]))),
            _ => Err(Error::usage("`--attest` takes an R number and what was seen")),
        };
        let attest = self.attest.chunks(2).map(pair).collect::<Result<_>>()?;
        let work = active::for_change(project, self.which.name())?;
        let report = Verified::run(project, work.as_ref(), attest, self.base.as_deref(), ui)?;
        ui.verdict(&report, report.verification.passed)
    }
}

impl Verified {
    pub fn run(
        project: &Project,
        work: Option<&Work>,
        attest: Attested,
        named_base: Option<&str>,
        ui: &Ui,
    ) -> Result<Self> {
        let (verification, attested) =
            run::verify(project, work, attest, &Watcher::new(project, ui))?;
        let mut notes = Vec::from_iter(
            work.and_then(Work::shut_reason)
                .map(|reason| format!("The plan's checks did not run: {reason}.")),
        );
        let weakened = weakened::since_base(project, work, named_base).unwrap_or_else(|error| {
            notes.push(format!("Weakened checks were not looked for: {error}."));
            Vec::new()
        });
        let unverified = verification.requirements.iter().find(|(id, verdict)| {
            **verdict == Verdict::Unverified && work.is_some_and(|work| run::is_due(work, **id))
        });
        let was_attested = |id: &RequirementId| {
            work.is_some_and(|work| {
                work.log
                    .results
                    .iter()
                    .any(|result| result.starts_with(&format!("{} {id}:", log::ATTESTED)))
            })
        };
        notes.extend(unverified.filter(|(id, _)| was_attested(id)).map(|(id, _)| format!("{id} was attested before; a change to the source, the spec or a check has ended that.")));
        let next_command = match (work, unverified) {
            _ if verification.checks.is_empty() => {
                "nothing ran; add to AGENTS.md, under Commands: - Full check: `your command`".into()
            }
            _ if verification.checks.iter().any(|check| !check.passed()) => {
                "fix what failed, then `loop verify`".into()
            }
            (Some(work), _) if !work.gate_is_open() => {
                crate::context::step::next_command(project, work, work.stage())
            }
            (_, Some((id, _))) => format!(
                "give {id} a check, or a person runs `loop verify --attest {id} \"what was seen\"`"
            ),
            _ if verification.complete => "`loop review`".into(),
            _ => "`loop resume`".into(),
        };
        Ok(Self { verification, attested, weakened, notes, next_command })
    }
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
                .map(|(id, verdict)| [id.to_string(), verdict.name().into(), seen(id, *verdict)]),
        );
        page.findings(&self.weakened);
        page.lines(&self.notes);
        if self.verification.passed {
            page.styled(GOOD, "Passed.")
        } else {
            page.styled(BAD, "Not passed.")
        }
        page.next(&self.next_command);
    }
}
