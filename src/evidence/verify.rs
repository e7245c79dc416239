//! Runs the full checks and the checks of every ticked step, on source that holds still.

use super::{Evidence, Kept, Run, Snapshot, Subject, packages, verdict};
use crate::{
    base::{Digest, Error, Result},
    checks::{self, Supervisor},
    evidence::Present,
    memory::refuse_secret,
    messages as msg,
    project::Project,
    text::words,
    work::{
        Stage, Work,
        log::{self, Entry, Event, Record},
        plan::Check,
        spec::RequirementId,
        word::{Said, Seen},
    },
};
use std::collections::{BTreeMap, BTreeSet, HashSet};

#[derive(Default)]
pub struct Request<'a> {
    /// What was seen of each requirement.
    pub attest: BTreeMap<RequirementId, String>,
    /// The commit that tells which packages changed.
    pub base: Option<&'a str>,
    /// Leaves the log as it is, for a caller that has committed all. The proof is kept either way.
    pub is_unlogged: bool,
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
        let due = packages::due(self.project, self.work, snapshot, self.base)?.into_iter();
        let mut all: Vec<_> = due.map(|it| (it.folder, Check::passing(it.text))).collect();
        let full_checks = all.len();
        let mut seen: HashSet<_> = all.iter().cloned().collect();
        let claims =
            self.work.filter(|work| work.gate_is_open()).map(Work::claims).unwrap_or_default();
        let of_steps = claims.iter().flat_map(|claim| claim.checks());
        all.extend(
            of_steps.map(|it| (String::new(), it.clone())).filter(|it| seen.insert(it.clone())),
        );
        let mut proofs = Vec::new();
        for (folder, check) in all {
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
                let [of_work, of_change] = subjects;
                return Ok((
                    run,
                    Still::Yes(Checked { of_work, of_change, snapshot: Some(after) }),
                ));
            } else if is_second {
                return Ok((run, Still::No(before.differences(&after))));
            }
            (before, is_second) = (after, true);
        }
    }
}

enum Still {
    Yes(Checked),
    No(BTreeSet<String>),
}

/// What the checks saw.
struct Checked {
    of_work: Subject,
    of_change: Subject,
    /// `None` outside git.
    snapshot: Option<Snapshot>,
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
            (
                runner.once(None)?,
                Still::Yes(Checked { of_work: unique, of_change: unique, snapshot: None }),
            )
        }
    };
    match still {
        Still::Yes(checked) => {
            let evidence = record(project, work, run, checked, request)?;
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
    Checked { of_work, of_change, snapshot }: Checked,
    Request { attest, base, is_unlogged }: &Request,
) -> Result<Evidence> {
    let all_passed = run.proofs.iter().all(checks::Proof::passed);
    let keep = |work: Option<&Work>, subject| {
        Kept::update(project, work, subject, |kept| {
            kept.run = Some(run.clone());
            kept.checkpoint &= all_passed;
        })
    };
    packages::note_run(project, &run.proofs)?;
    snapshot.iter().for_each(|it| super::runs::note_proofs(project, it, &run.proofs));
    // The commands speak for the content even after the work is finished or unbound.
    keep(None, of_change)?;
    let kept = Kept { run: Some(run.clone()), ..Kept::default() };
    let Some(work) = work else { return Evidence::of(project, None, &|_| Ok(false), kept) };
    keep(Some(work), of_work)?;

    let present = snapshot.as_ref().map(|it| Present::new(project, work, it, of_work));
    let seen = match present.as_ref().filter(|_| !attest.is_empty()) {
        Some(present) => present.seen(*base)?,
        None => Seen { subject: of_work.0, change: None, base: None },
    };
    let person = if attest.is_empty() { Default::default() } else { project.git().person() };
    let attestations = attest.iter().map(|(id, what)| {
        Entry::new(
            Stage::Verify,
            || msg::log_attested(id, words::one_line(what)),
            work.written_stage(),
        )
        .word(&person, Said::Attested { id: *id, seen: Some(seen.clone()) })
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
    let holds =
        |seen: &Seen| present.as_ref().map_or(Ok(seen.subject == of_work.0), |it| it.is(seen));
    let evidence = Evidence::of(project, Some(&now), &holds, kept)?;
    // The log is told only what it does not know, so that another clone's run leaves no change.
    let is_result =
        |record: &&Record| record.stage == Some(Stage::Verify) && record.event == Event::Remark;
    let was_proven =
        now.log.records.iter().rfind(is_result).is_some_and(|it| it.next == Some(Stage::Review));
    let is_news = was_proven != evidence.proves_all() && !is_unlogged;
    if is_news && now.plan.is_complete() && !now.is_finished() {
        let (result, next): (msg::Message, _) =
            if was_proven { (msg::failed, Stage::Verify) } else { (msg::passed, Stage::Review) };
        log::append(project, &now, [Entry::new(Stage::Verify, result, next)])?;
    }
    Ok(evidence)
}
