//! Runs the full checks and the checks of every ticked step, on source that holds still.

use super::{Evidence, Kept, Run, Snapshot, Subject, packages, verdict};
use crate::{
    base::{Digest, Error, Result},
    checks::{self, Supervisor},
    memory::refuse_secret,
    messages as msg,
    project::Project,
    text::words,
    work::{
        Stage, Work,
        log::{self, Entry},
        plan::{Check, Expect},
        spec::RequirementId,
        word::Said,
    },
};
use std::collections::{BTreeMap, BTreeSet, HashSet};

#[derive(Default)]
pub struct Request<'a> {
    /// What was seen of each requirement.
    pub attest: BTreeMap<RequirementId, String>,
    /// The commit that tells which packages changed.
    pub base: Option<&'a str>,
}

pub struct Verified {
    pub evidence: Evidence,
    /// The files that changed while the checks ran, twice. If there are any, nothing was recorded.
    pub restless: BTreeSet<String>,
}

impl Verified {
    pub fn restless_reason(&self) -> Option<String> {
        let named = words::join(self.restless.iter().take(5), ", ");
        let more = if self.restless.len() > 5 { msg::and_more() } else { "" };
        (!self.restless.is_empty()).then(|| msg::changed_while_checking(&named, more))
    }
}

struct Runner<'a> {
    project: &'a Project,
    work: Option<&'a Work>,
    base: Option<&'a str>,
    supervisor: &'a dyn Supervisor,
}

impl Runner<'_> {
    fn once(&self, snapshot: Option<&Snapshot>) -> Result<Run> {
        let mut commands = packages::due(self.project, self.work, snapshot, self.base)?;
        let full_checks = commands.len();
        let from_root = commands.iter().filter(|command| command.folder.is_empty());
        let mut seen: HashSet<_> = from_root.map(|command| command.text.clone()).collect();
        let claims =
            self.work.filter(|work| work.gate_is_open()).map(Work::claims).unwrap_or_default();
        for check in claims.iter().flat_map(|claim| claim.checks()) {
            if seen.insert(check.command.clone()) {
                commands
                    .push(packages::Command { folder: String::new(), text: check.command.clone() });
            }
        }
        let mut proofs = Vec::new();
        for packages::Command { folder, text } in commands {
            let check = Check { command: text, expect: Expect::Pass };
            proofs.push(checks::run_in(self.project, &folder, &check, self.supervisor)?);
        }
        Ok(Run {
            full_checks,
            proofs,
            was_complete: self.work.is_none_or(|it| it.plan.is_complete()),
        })
    }

    /// A check may format or generate source, so a change gets one more run.
    fn until_still(&self) -> Result<(Run, Still)> {
        let (mut before, mut is_second) = (Snapshot::take(self.project)?, false);
        loop {
            let content = before.content();
            let subjects = [
                Subject::new(self.project, self.work, content)?,
                Subject::new(self.project, None, content)?,
            ];
            let run = self.once(Some(&before))?;
            let after = Snapshot::take(self.project)?;
            if after.content() == content {
                return Ok((run, Still::Yes { of_work: subjects[0], of_change: subjects[1] }));
            } else if is_second {
                return Ok((run, Still::No(before.differences(&after))));
            }
            (before, is_second) = (after, true);
        }
    }
}

enum Still {
    /// What the checks saw.
    Yes {
        of_work: Subject,
        of_change: Subject,
    },
    No(BTreeSet<String>),
}

pub fn verify(
    project: &Project,
    work: Option<&Work>,
    request: &Request,
    supervisor: &dyn Supervisor,
) -> Result<Verified> {
    for (id, seen) in &request.attest {
        refuse_secret(seen, msg::an_attestation())?;
        work.filter(|work| verdict::requirements(work).contains(id))
            .ok_or_else(|| Error::refused(msg::no_such_requirement_here(id)))?
            .require_open_gate()?;
    }
    let runner = Runner { project, work, base: request.base, supervisor };
    let (run, still) = match project.in_git {
        true => runner.until_still()?,
        // Nothing tells one content from another here, so what is shown holds for this run alone.
        false => {
            let unique = Subject(Digest::of(crate::base::clock::Moment::now().0.to_le_bytes()));
            (runner.once(None)?, Still::Yes { of_work: unique, of_change: unique })
        }
    };
    match still {
        Still::Yes { of_work, of_change } => {
            let evidence = record(project, work, run, [of_work, of_change], &request.attest)?;
            Ok(Verified { evidence, restless: BTreeSet::new() })
        }
        Still::No(restless) => {
            let unverified = work.iter().flat_map(|work| verdict::requirements(work));
            let verification = verdict::Verification {
                requirements: unverified.map(|id| (id, verdict::Verdict::Unverified)).collect(),
                checks: run.proofs,
                ..Default::default()
            };
            Ok(Verified {
                evidence: Evidence { verification: Some(verification), ..Evidence::default() },
                restless,
            })
        }
    }
}

fn record(
    project: &Project,
    work: Option<&Work>,
    run: Run,
    [of_work, of_change]: [Subject; 2],
    attest: &BTreeMap<RequirementId, String>,
) -> Result<Evidence> {
    let all_passed = run.proofs.iter().all(checks::Proof::passed);
    let keep = |work: Option<&Work>, subject| -> Result<Option<Run>> {
        let mut earlier = None;
        Kept::update(project, work, subject, |kept| {
            earlier = kept.run.replace(run.clone());
            kept.checkpoint &= all_passed;
        })?;
        Ok(earlier)
    };
    let judge =
        |work, subject, run| Evidence::of(project, work, subject, Kept { run, ..Kept::default() });
    packages::note_run(project, &run.proofs)?;
    // The commands speak for the content even after the work is finished or unbound.
    keep(None, of_change)?;
    let Some(work) = work else { return judge(None, of_change, Some(run.clone())) };
    let was_proven = judge(Some(work), of_work, keep(Some(work), of_work)?)?.proves_all();

    let person = if attest.is_empty() { Default::default() } else { project.git().person() };
    let attestations = attest.iter().map(|(id, seen)| {
        Entry::new(
            Stage::Verify,
            || msg::log_attested(id, words::one_line(seen)),
            work.written_stage(),
        )
        .word(&person, Said::Attested { id: *id, subject: Some(of_work.0) })
    });
    let _lock = work.folder.lock(project)?;
    log::append(project, work, attestations)?;
    // The documents may have changed while the checks ran, and then these results are not theirs.
    let now = work.reload(project)?;
    if Subject::documents(&now) != Subject::documents(work) {
        return Err(
            Error::refused(msg::documents_changed_while_checking()).hint(msg::verify_again())
        );
    }
    let evidence = judge(Some(&now), of_work, Some(run.clone()))?;
    if was_proven != evidence.proves_all() && !now.is_finished() {
        let (result, next): (msg::Message, _) =
            if was_proven { (msg::failed, Stage::Verify) } else { (msg::passed, Stage::Review) };
        log::append(project, &now, [Entry::new(Stage::Verify, result, next)])?;
    }
    Ok(evidence)
}
