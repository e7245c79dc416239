//! Runs the full check and the ticked tasks' checks, and gives each requirement a verdict.

use super::evidence::{Evidence, Verdict, Verification};
use crate::{
    base::{Error, Result, words},
    memory::refuse_secret,
    project::{Project, agents_md::AgentsMd},
    work::{
        Stage, Work,
        check::{self, Outcome, Supervisor},
        log,
        plan::{Check, Expect},
        spec::RequirementId,
    },
};
use std::collections::{BTreeMap, BTreeSet};

pub type Attested = BTreeMap<RequirementId, String>;

/// The requirements of the spec, or those that the plan cites when it has none.
fn requirements(work: &Work) -> BTreeSet<RequirementId> {
    let cited = work
        .plan
        .tasks
        .iter()
        .flat_map(|task| &task.requirements)
        .filter(|_| work.spec.requirements.is_empty());
    work.spec.requirements.keys().chain(cited).copied().collect()
}

fn verdict(work: &Work, id: RequirementId, outcomes: &[Outcome], attested: &Attested) -> Verdict {
    let ticked = work.plan.tasks_for(id).filter(|task| work.plan.is_ticked(task));
    let results: Vec<_> = ticked
        .flat_map(|task| work.plan.proof_of(task))
        .filter_map(|check| outcomes.iter().find(|outcome| outcome.command == check.command))
        .collect();
    match () {
        () if !results.iter().all(|outcome| outcome.passed()) => Verdict::Unmet,
        () if !results.is_empty() && is_due(work, id) => Verdict::Met,
        () if attested.contains_key(&id) => Verdict::Attested,
        () => Verdict::Unverified,
    }
}

/// A requirement with no task is due when the plan ends.
pub fn is_due(work: &Work, id: RequirementId) -> bool {
    work.plan.tasks_for(id).all(|task| work.plan.is_ticked(task))
        && (work.plan.tasks_for(id).next().is_some() || work.plan.is_complete())
}

fn judge(work: Option<&Work>, checks: Vec<Outcome>, attested: &Attested) -> Verification {
    let requirements: BTreeMap<_, _> = work
        .iter()
        .flat_map(|work| {
            requirements(work).into_iter().map(|id| (id, verdict(work, id, &checks, attested)))
        })
        .collect();
    let proven = requirements.iter().all(|(id, verdict)| {
        matches!(verdict, Verdict::Met | Verdict::Attested)
            || !work.is_some_and(|work| is_due(work, *id))
    });
    let passed = !checks.is_empty()
        && checks.iter().all(Outcome::passed)
        && proven
        && work.is_none_or(Work::gate_is_open);
    Verification {
        passed,
        requirements,
        checks,
        complete: work.is_none_or(|work| work.plan.is_complete()),
    }
}

pub fn verify(
    project: &Project,
    work: Option<&Work>,
    attest: Attested,
    supervisor: &dyn Supervisor,
) -> Result<(Verification, Attested)> {
    for (id, seen) in &attest {
        refuse_secret(seen, "attestation")?;
        work.filter(|work| requirements(work).contains(id))
            .ok_or_else(|| Error::refused(format!("the active work has no requirement {id}")))?
            .require_open_gate()?;
    }
    let mut commands = AgentsMd::load(&project.root)?.full_check();
    for plan in work.filter(|work| work.gate_is_open()).map(|work| &work.plan).into_iter() {
        commands.extend(
            plan.tasks
                .iter()
                .filter(|task| plan.is_ticked(task))
                .flat_map(|task| plan.proof_of(task))
                .map(|check| check.command.clone()),
        );
    }
    let mut seen = BTreeSet::new();
    commands.retain(|command| seen.insert(command.clone()));
    let outcomes: Vec<_> = commands
        .into_iter()
        .map(|command| check::run(project, &Check { command, expect: Expect::Pass }, supervisor))
        .collect::<Result<_>>()?;
    if !project.in_git {
        return Ok((judge(work, outcomes, &attest), attest));
    }
    // Taken after the checks, which may have formatted or generated source.
    let content = super::content::now(project)?;
    if work.is_some() {
        // The commands speak for the content even after the work is finished or unbound.
        Evidence::record_about(project, None, content, |evidence| {
            evidence.verification = Some(judge(None, outcomes.clone(), &Attested::new()))
        })?;
    }
    let (verification, attested, news) =
        Evidence::record_about(project, work, content, |evidence| {
            evidence.attested.extend(attest.clone());
            let (before, verification) =
                (evidence.proves_all(), judge(work, outcomes, &evidence.attested));
            evidence.verification = Some(verification.clone());
            evidence.checkpoint &= verification.checks.iter().all(Outcome::passed);
            (verification, evidence.attested.clone(), before != evidence.proves_all())
        })?;
    if let Some(work) = work.filter(|work| !work.is_finished()) {
        let _lock = work.folder.lock(project)?;
        let next = Some(if verification.passed && verification.complete {
            Stage::Review
        } else {
            work.stage().min(Stage::Verify)
        });
        // The log tells a new session the stage, and must not go on saying that verify passed.
        let news = news || (work.stage() > Stage::Verify && !verification.passed);
        let attestations = attest
            .iter()
            .map(|(id, seen)| format!("{} {id}: {}", log::ATTESTED, words::one_line(seen)));
        for result in attestations
            .chain(news.then(|| if verification.passed { "passed" } else { "failed" }.to_owned()))
        {
            log::Entry { stage: Stage::Verify, result: &result, next }.append(project, work)?;
        }
    }
    Ok((verification, attested))
}
