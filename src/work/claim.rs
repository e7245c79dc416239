//! A tick is a claim. Anyone can make one, so it says only where to go on and what to check.

use super::{
    Work,
    approval::{Format, fingerprint},
    log::{Event, Record},
    plan::{Check, Plan, Step, Task},
    word::Said,
};
use crate::{base::Digest, text::words};
use std::collections::{HashMap, HashSet};

/// Names the checks of one step, for as long as neither they nor their task's title change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct CheckId(pub Digest);

impl CheckId {
    /// One for each step, in order.
    pub fn all(plan: &Plan) -> Vec<Self> {
        let mut twins = HashMap::<Digest, usize>::new();
        let id = |step: &Step| {
            let checks = fingerprint::of_checks(&plan.tasks[step.task].title, &step.checks);
            let count = twins.entry(checks).and_modify(|count| *count += 1).or_default();
            Self(Digest::of(format!("{checks} {count}")))
        };
        plan.steps.iter().map(id).collect()
    }
}

/// A step whose box is ticked.
pub struct Claim<'a> {
    pub step: &'a Step,
    /// A person has retired its check.
    pub is_skipped: bool,
}

impl<'a> Claim<'a> {
    /// What must pass for the claim to be true.
    pub fn checks(&self) -> impl Iterator<Item = &'a Check> + use<'a> {
        let is_skipped = self.is_skipped;
        self.step.lasting_checks().filter(move |_| !is_skipped)
    }
}

/// How the log names a step that is skipped.
pub fn skip_title(step: &Step) -> String {
    format!("({})", words::shorten(&step.text, 80))
}

impl Work {
    pub fn claims(&self) -> Vec<Claim<'_>> {
        let skips = self.skips();
        let ticked = self.plan.steps.iter().filter(|step| step.is_done());
        ticked.map(|step| Claim { step, is_skipped: skips.contains_key(&step.number) }).collect()
    }

    /// The distinct checks that must pass for a task to be done.
    pub fn lasting_checks(&self, task: &Task) -> Vec<&Check> {
        let mut seen = HashSet::new();
        let steps = self.plan.steps_of(task).iter().filter(|step| !self.is_skipped(step.number));
        steps.flat_map(Step::lasting_checks).filter(|check| seen.insert(*check)).collect()
    }

    pub fn is_skipped(&self, step: usize) -> bool {
        self.skipped.get_or_init(|| self.skips().into_keys().collect()).contains(&step)
    }

    /// The skips that hold, by the number of their step.
    pub fn skips(&self) -> HashMap<usize, &Record> {
        let (mut given, mut ended) = (HashMap::<_, &Record>::new(), HashMap::new());
        let mut unnamed = Vec::new();
        for record in &self.log.records {
            match (record.said(), &record.event) {
                (Some(Said::Skipped { check: Some(check) }), _) => _ = given.insert(*check, record),
                (Some(Said::Skipped { check: None }), _) => unnamed.push(record),
                (_, Event::Reopened { skips } | Event::Undone { skips }) => {
                    ended.extend(skips.iter().map(|check| (*check, record.order)))
                }
                _ => {}
            }
        }
        if given.is_empty() && unnamed.is_empty() {
            return HashMap::new();
        }
        let ids = CheckId::all(&self.plan);
        for record in unnamed {
            if let Some(step) = self.step_named_by(record) {
                given.entry(ids[step.number - 1]).or_insert(record);
            }
        }
        let standing = |(step, id): (&Step, &CheckId)| {
            let skip = given.get(id).filter(|_| !step.checks.is_empty())?;
            ended.get(id).is_none_or(|end| *end < skip.order).then_some((step.number, *skip))
        };
        self.plan.steps.iter().zip(&ids).filter_map(standing).collect()
    }

    /// A skip from before `loop:2` does not say which check it was for, so it holds only until
    /// the plan is approved again.
    fn step_named_by(&self, skip: &Record) -> Option<&Step> {
        let plan = self.document(super::Doc::Plan)?;
        let (number, rest) = skip.text.strip_prefix("skipped step ")?.split_once(' ')?;
        let step = self.plan.steps.get(number.parse::<usize>().ok()?.checked_sub(1)?)?;
        let is_same = rest.starts_with(&skip_title(step).replace('|', "¦"));
        (is_same && plan.stamp_format() != Some(Format::Loop2)).then_some(step)
    }
}
