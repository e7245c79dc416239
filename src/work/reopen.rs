//! A task was ticked for its requirements as they stood. When one of them changes and is approved
//! again, the task is open again, unless the person says that its ticks still hold.

use super::{
    Doc, Document, Stage, Work,
    approval::{Format, fingerprint, hand_typed, history},
    boxes,
    claim::CheckId,
    log::{self, Entry, Event},
    plan::{Plan, Task},
    spec::{RequirementId, Spec},
    word::{Requirements, Said},
};
use crate::{
    base::{Digest, Error, Result},
    git::Person,
    messages as msg,
    project::Project,
    text::words,
};
use serde::Serialize;
use std::collections::BTreeSet;

type Ids = BTreeSet<RequirementId>;

pub fn fingerprints(spec: &Document) -> Requirements {
    let requirements = Spec::read(&spec.outline).requirements.into_iter();
    requirements
        .map(|(id, it)| (id, fingerprint::of_lines(spec, &(it.line..=it.last_line))))
        .collect()
}

pub fn differing(then: &Requirements, now: &Requirements) -> Ids {
    then.keys().chain(now.keys()).filter(|id| then.get(id) != now.get(id)).copied().collect()
}

pub fn started_tasks_citing<'a>(plan: &'a Plan, ids: &Ids) -> Vec<&'a Task> {
    let cites = |task: &Task| task.requirements.iter().any(|id| ids.contains(id));
    plan.tasks.iter().filter(|task| cites(task) && plan.is_started(task)).collect()
}

/// A task with ticks, and those of its requirements that have changed.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Affected {
    pub task: String,
    pub requirements: Vec<RequirementId>,
    #[serde(skip)]
    index: usize,
}

impl std::fmt::Display for Affected {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}", msg::task_with_changes(&self.task, words::join(&self.requirements, ", ")))
    }
}

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Reopening {
    pub reopened: Vec<Affected>,
    pub kept: Vec<Affected>,
    /// The spec that the tasks were ticked under is lost, so every requirement counts as changed.
    #[serde(skip)]
    pub is_blind: bool,
}

/// The requirements that the present ticks were made under.
enum Earlier {
    SameAsNow,
    Known(Requirements),
    Lost,
}

impl Earlier {
    fn of(project: &Project, work: &Work, spec: &Document) -> Result<Self> {
        let differs = |(format, text): &(Format, Digest)| spec.fingerprint(*format) != *text;
        let own = spec.approval.basis.as_ref().map(|basis| (basis.format, basis.text));
        if spec.stamp_format() == Some(Format::Loop2) {
            // Writing that stamp settled all changes before it.
            return own
                .filter(differs)
                .map_or(Ok(Self::SameAsNow), |it| Self::find(project, work, spec, it));
        }
        let plan = work.document(Doc::Plan).and_then(|plan| plan.approval.basis.as_ref());
        let of_plan = plan.and_then(|basis| Some((basis.format, *basis.earlier.get(&Doc::Spec)?)));
        match (of_plan.filter(differs).or(own.filter(differs)), own) {
            (Some(version), _) => Self::find(project, work, spec, version),
            // `loop:1` overlooks some changes, which the approved text itself shows.
            (None, Some((Format::Loop1, text))) => {
                let old = history::find(project, spec, Format::Loop1, text)?;
                Ok(old.map_or(Self::SameAsNow, |old| Self::Known(fingerprints(&old))))
            }
            (None, _) => Self::before_this_line(project, work, spec),
        }
    }

    fn find(
        project: &Project,
        work: &Work,
        spec: &Document,
        (format, text): (Format, Digest),
    ) -> Result<Self> {
        if let Some((_, requirements)) = logged(work).find(|(approved, _)| *approved == text) {
            return Ok(Self::Known(requirements.clone()));
        }
        let old = history::find(project, spec, format, text)?;
        Ok(old.map_or(Self::Lost, |old| Self::Known(fingerprints(&old))))
    }

    /// The approval lines were erased or typed anew, so they no longer say what was approved.
    fn before_this_line(project: &Project, work: &Work, spec: &Document) -> Result<Self> {
        if let Some((_, requirements)) = logged(work).next() {
            return Ok(Self::Known(requirements.clone()));
        }
        let has_other_line = |version: &Document| {
            version
                .dated_line()
                .is_some_and(|old| spec.dated_line().is_none_or(|it| !it.is_same_act(old)))
        };
        let old = history::newest(project, spec, has_other_line)?;
        Ok(old.map_or(Self::SameAsNow, |old| Self::Known(fingerprints(&old))))
    }
}

/// The fingerprints of each spec whose approval is in the log, newest first.
fn logged(work: &Work) -> impl Iterator<Item = (Digest, &Requirements)> {
    work.log.words().rev().filter_map(|(said, _)| match said {
        Said::Approved { text: Some(text), requirements, .. } if !requirements.is_empty() => {
            Some((*text, requirements))
        }
        _ => None,
    })
}

impl Reopening {
    /// What approving the spec as it stands would do to the ticks.
    pub fn of(project: &Project, work: &Work, keep: &[RequirementId]) -> Result<Self> {
        let Some(spec) = work.document(Doc::Spec).filter(|_| work.plan.progress().done > 0) else {
            return Ok(Self::default());
        };
        let earlier = Earlier::of(project, work, spec)?;
        let changed: Ids = match &earlier {
            Earlier::SameAsNow => return Ok(Self::default()),
            Earlier::Known(then) => differing(then, &fingerprints(spec)),
            Earlier::Lost => {
                work.plan.tasks.iter().flat_map(|it| &it.requirements).copied().collect()
            }
        };
        let mut tasks = started_tasks_citing(&work.plan, &changed);
        if let Some(line) =
            spec.dated_line().filter(|_| spec.is_hand_typed() && spec.approval.state.is_open())
        {
            // What was ticked after the date was typed was ticked for the new text.
            let started =
                BTreeSet::from_iter(hand_typed::first_seen(project, work, spec, line)?.started);
            tasks.retain(|task| started.contains(&task.title));
        }
        let affected = |task: &Task| Affected {
            task: task.name().to_owned(),
            requirements: task.requirements.intersection(&changed).copied().collect(),
            index: task.number - 1,
        };
        let is_kept = |it: &Affected| it.requirements.iter().all(|id| keep.contains(id));
        let (kept, reopened): (Vec<_>, Vec<_>) = tasks.into_iter().map(affected).partition(is_kept);
        // A slip of one digit must not cost the ticks that were meant to be kept.
        if let Some(id) = keep.iter().find(|id| !changed.contains(id) && !reopened.is_empty()) {
            return Err(Error::refused(msg::nothing_to_keep(id))
                .hint(msg::changed_requirements(words::join(&changed, ", "))));
        }
        Ok(Self { reopened, kept, is_blind: matches!(earlier, Earlier::Lost) })
    }

    /// The requirements that were changed under a date typed by hand, which clears no tick.
    pub fn pending(project: &Project, work: &Work) -> Result<Ids> {
        if !work.gate_is_open() || !work.document(Doc::Spec).is_some_and(Document::is_hand_typed) {
            return Ok(Ids::new());
        }
        Ok(Self::of(project, work, &[])?
            .reopened
            .into_iter()
            .flat_map(|it| it.requirements)
            .collect())
    }

    pub fn is_empty(&self) -> bool {
        self.reopened.is_empty() && self.kept.is_empty()
    }

    /// What a person is told before anything else, each as a verb and its object.
    pub fn effects(&self) -> Vec<String> {
        let mut effects = Vec::new();
        if !self.reopened.is_empty() {
            effects.push(msg::agree_reopen(words::join(&self.reopened, ", ")));
        }
        if !self.kept.is_empty() {
            effects.push(msg::agree_keep(words::join(&self.kept, ", ")));
        }
        if self.is_blind && !self.is_empty() {
            effects.push(msg::agree_all_changed().into());
        }
        effects
    }

    /// Clears the ticks and writes the log. The caller holds the work's lock.
    pub fn apply(&self, project: &Project, work: Work, person: &Person) -> Result<Work> {
        let tasks = self.reopened.iter().map(|it| &work.plan.tasks[it.index]);
        let numbers: Vec<_> =
            tasks.flat_map(|it| work.plan.steps_of(it)).map(|step| step.number).collect();
        let entry = |text: &dyn Fn() -> String| Entry::new(Stage::Spec, text, Stage::Implement);
        let mut entries = Vec::new();
        if !self.reopened.is_empty() {
            let (skipped, ids) = (work.skips(), CheckId::all(&work.plan));
            let skips = numbers.iter().filter(|it| skipped.contains_key(it)).map(|it| ids[it - 1]);
            let text = || msg::log_reopened(words::join(&self.reopened, ", "));
            entries.push(entry(&text).of(Event::Reopened { skips: skips.collect() }));
        }
        if !self.kept.is_empty() {
            let text = || msg::log_kept(words::join(&self.kept, ", "));
            entries.push(entry(&text).word(person, Said::Kept));
        }
        log::append(project, &work, entries)?;
        if numbers.is_empty() { Ok(work) } else { boxes::set(project, &work, &numbers, false) }
    }
}
