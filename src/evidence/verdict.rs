//! Verdicts. They rest on proof and on people's words; a tick says only which checks are owed.

use super::{Attestation, Run};
use crate::{
    checks::Proof,
    messages as msg,
    work::{
        Work,
        plan::{Check, Task},
        spec::RequirementId,
    },
};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Met,
    Unmet,
    Unverified,
    Attested,
    /// A person has skipped every check of one of its tasks.
    Skipped,
}

impl Verdict {
    /// In the reader's language.
    pub fn title(self) -> &'static str {
        match self {
            Self::Met => msg::verdict_met(),
            Self::Unmet => msg::verdict_unmet(),
            Self::Unverified => msg::verdict_unverified(),
            Self::Attested => msg::verdict_attested(),
            Self::Skipped => msg::verdict_skipped(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Met => "met",
            Self::Unmet => "unmet",
            Self::Unverified => "unverified",
            Self::Attested => "attested",
            Self::Skipped => "skipped",
        }
    }

    fn is_settled(self) -> bool {
        matches!(self, Self::Met | Self::Attested | Self::Skipped)
    }
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Verification {
    pub passed: bool,
    pub requirements: BTreeMap<RequirementId, Verdict>,
    pub checks: Vec<Proof>,
    /// Every step is ticked, and was when the checks ran.
    pub complete: bool,
    /// No command failed, though a requirement may still wait for a word.
    #[serde(skip)]
    pub commands_passed: bool,
}

/// What became of the checks of one task's ticked steps.
#[derive(Default, Clone, Copy)]
struct Score {
    passed: bool,
    failed: bool,
    /// Its step was ticked after the checks ran.
    unproved: bool,
    skipped: bool,
}

/// The requirements of the spec, or those that the plan cites when it has none.
pub(super) fn requirements(work: &Work) -> BTreeSet<RequirementId> {
    match work.spec.requirements.is_empty() {
        true => work.plan.tasks.iter().flat_map(|task| &task.requirements).copied().collect(),
        false => work.spec.requirements.keys().copied().collect(),
    }
}

/// A requirement is due when its tasks are ticked or, with no task, when the plan ends.
pub fn is_due(work: &Work, id: RequirementId) -> bool {
    work.plan.tasks_for(id).all(|task| work.plan.is_ticked(task))
        && (work.plan.tasks_for(id).next().is_some() || work.plan.is_complete())
}

/// A score for each task, and the commands that the ticks still owe.
fn score<'a>(work: &'a Work, proofs: &[Proof]) -> (Vec<Score>, HashSet<&'a Check>) {
    let from_root = proofs.iter().filter(|proof| proof.folder.is_empty());
    let results: HashMap<_, _> = from_root.map(|proof| (&proof.check, proof.passed())).collect();
    let (mut scores, mut owed) = (vec![Score::default(); work.plan.tasks.len()], HashSet::new());
    for claim in work.claims() {
        let score = &mut scores[claim.step.task];
        score.skipped |= claim.is_skipped;
        for check in claim.checks() {
            owed.insert(check);
            // Behind a shut gate, the plan's checks are not known to be what a person wants.
            match results.get(check).filter(|_| work.gate_is_open()) {
                Some(true) => score.passed = true,
                Some(false) => score.failed = true,
                None => score.unproved = true,
            }
        }
    }
    (scores, owed)
}

impl Verification {
    /// `outdated` are requirements that changed after their tasks were ticked.
    pub(super) fn new(
        work: Option<&Work>,
        run: Run,
        attested: &BTreeMap<RequirementId, Attestation>,
        outdated: &BTreeSet<RequirementId>,
    ) -> Self {
        let Run { full_checks, proofs: mut checks, was_complete } = run;
        let Some(work) = work else {
            let passed = !checks.is_empty() && checks.iter().all(Proof::passed);
            return Self {
                passed,
                commands_passed: passed,
                checks,
                complete: true,
                ..Self::default()
            };
        };
        let (scores, owed) = score(work, &checks);
        let verdict = |id: RequirementId| {
            let any = |test: fn(Score) -> bool| {
                work.plan.tasks_for(id).any(|it: &Task| test(scores[it.number - 1]))
            };
            let is_shown = is_due(work, id) && !outdated.contains(&id) && !any(|it| it.unproved);
            let lacks_proof = any(|it| it.skipped && !it.passed);
            match () {
                () if any(|it| it.failed) => Verdict::Unmet,
                () if is_shown && !lacks_proof && any(|it| it.passed) => Verdict::Met,
                () if attested.contains_key(&id) => Verdict::Attested,
                () if is_shown && lacks_proof => Verdict::Skipped,
                () => Verdict::Unverified,
            }
        };
        let requirements: BTreeMap<_, _> =
            requirements(work).into_iter().map(|id| (id, verdict(id))).collect();
        // A check that has been skipped or unticked since it ran no longer counts.
        let of_steps = checks.split_off(full_checks.min(checks.len()));
        checks.extend(of_steps.into_iter().filter(|proof| owed.contains(&proof.check)));
        let commands_passed = (!checks.is_empty() || scores.iter().any(|score| score.skipped))
            && checks.iter().all(Proof::passed);
        let passed = commands_passed
            && work.gate_is_open()
            && !scores.iter().any(|score| score.unproved)
            && requirements.iter().all(|(id, verdict)| verdict.is_settled() || !is_due(work, *id));
        Self {
            passed,
            commands_passed,
            requirements,
            checks,
            complete: was_complete && work.plan.is_complete(),
        }
    }
}
