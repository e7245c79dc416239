//! The handoff beside the plan: filled in from it, and marked when the plan has moved on.

use crate::{
    base::{Error, Result},
    evidence::{self},
    memory::{Handoff, HandoffUpdate, Memory},
    messages as msg,
    project::Project,
    text::{Label, words},
    work::{
        Work, WorkName,
        active::{self, shelf},
        drift,
    },
};
use serde::Serialize;

/// Between the place, which `loop` fills in, and the person's own words.
const SEPARATOR: &str = " — ";

#[derive(Debug, Serialize)]
pub struct Shown {
    pub lines: Vec<String>,
    /// Why it may no longer be true.
    pub outdated: Option<&'static str>,
}

impl Shown {
    pub fn load(project: &Project, memory: &Memory, work: Option<&Work>) -> Result<Option<Self>> {
        Ok(shelf::load(project, memory, work.map(Work::name))?.map(|handoff| Self {
            outdated: drift::outdates(project, work, handoff.written),
            lines: handoff.lines,
        }))
    }

    pub fn unreadable(error: &Error) -> Self {
        Self { lines: vec![msg::handoff_unreadable(error)], outdated: None }
    }

    pub fn titled(&self) -> Vec<String> {
        let title = self.outdated.map_or(msg::handoff_heading().into(), msg::stale_handoff_heading);
        std::iter::once(title).chain(self.lines.iter().cloned()).collect()
    }
}

fn place(project: &Project, work: &Work) -> String {
    match work.plan.next_task().filter(|task| work.gate_is_open() && !task.title.is_empty()) {
        Some(task) => format!("{}, {}", work.folder.path, task.title.replace(SEPARATOR, " - ")),
        None => format!("{}, {}", work.folder.path, crate::flow::position(project, work).stage),
    }
}

#[derive(Serialize)]
pub struct Printed {
    #[serde(flatten)]
    pub shown: Shown,
    /// Made from the plan, and not saved.
    pub draft: bool,
}

/// `name` is that of the work, if the caller gave one.
pub fn read_or_draft(project: &Project, memory: &Memory, name: Option<&str>) -> Result<Printed> {
    let work = active::optional(project, name)?;
    if let Some(shown) = Shown::load(project, memory, work.as_ref())? {
        return Ok(Printed { shown, draft: false });
    }
    let lines = work.iter().flat_map(|work| draft(project, work)).collect();
    Ok(Printed { shown: Shown { lines, outdated: None }, draft: true })
}

/// Writes the handoff. Mid-plan, that lets the agent stop on the source as it stands.
pub fn record(
    project: &Project,
    memory: &Memory,
    name: Option<&str>,
    update: HandoffUpdate,
) -> Result<Printed> {
    // A handoff binds the work that it names, so writing one must not take up a colleague's.
    let work = active::under_way(project, name)?;
    let shown = write(project, memory, work.as_ref(), update)?;
    if let Some(work) = work.filter(|work| !work.plan.is_complete()) {
        evidence::mark_stopping_place(project, &work);
    }
    Ok(Printed { shown, draft: false })
}

fn draft(project: &Project, work: &Work) -> Vec<String> {
    let next = work.plan.next().filter(|_| work.gate_is_open()).map(|step| step.text.clone());
    Handoff::compose(
        &HandoffUpdate { now: Some(place(project, work)), next, blocked: work.shut_reason() },
        work.lang(project),
    )
}

pub fn write(
    project: &Project,
    memory: &Memory,
    work: Option<&Work>,
    mut update: HandoffUpdate,
) -> Result<Shown> {
    let typed =
        words::join([&update.now, &update.next, &update.blocked].into_iter().flatten(), " ");
    let lang = work.map_or_else(|| project.lang(&typed), |work| work.lang(project));
    // Before the lock, since it may start git.
    let placed = work.map(|work| (work, place(project, work)));
    match work {
        Some(work) => shelf::turn_to(project, memory, work.name())?,
        None => shelf::follow_branch(project),
    }
    let written = Handoff::write(project, memory, lang, |old| {
        let Some((work, place)) = placed else { return update };
        let names_work = |text: &str| words::nfc(text).contains(work.name().as_str());
        let said = update.now.take().or_else(|| {
            let line = old?.value(Label::NOW)?;
            // The words stay and the place is brought up to date, unless they were about other work.
            match WorkName::in_path(&format!("{}/", line.split(", ").next()?)) {
                Some((name, _)) => line
                    .split_once(SEPARATOR)
                    .filter(|_| name == *work.name())
                    .map(|(_, said)| said.to_owned()),
                None => Some(line.to_owned()),
            }
        });
        let now = match said.filter(|said| !said.trim().is_empty()) {
            Some(said) if names_work(&said) => said,
            Some(said) => format!("{place}{SEPARATOR}{said}"),
            None => place,
        };
        HandoffUpdate { now: Some(now), ..update }
    })?;
    // Reading it notes whose it is.
    shelf::load(project, memory, None)?;
    Ok(Shown { lines: written.lines, outdated: None })
}
