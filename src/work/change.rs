//! How a document differs from the version that was last approved.

use super::{
    Doc, Document, Work,
    approval::{history, write},
    boxes, reopen,
    spec::RequirementId,
};
use crate::{messages as msg, project::Project, text::words};
use serde::Serialize;

#[derive(Debug, Default, Serialize)]
pub struct Change {
    pub diff: String,
    pub requirements: Vec<RequirementId>,
    /// The ticked tasks that cite those requirements.
    pub ticked_tasks: Vec<String>,
}

impl Change {
    pub fn of(project: &Project, work: &Work, document: &Document) -> Option<Self> {
        let old = history::approved_version(project, document)?;
        let shown = |version| comparable(version, work.lang(project));
        let diff = words::diff(&shown(&old), &shown(document));
        if document.doc != Doc::Spec {
            return Some(Self { diff, ..Self::default() });
        }
        let changed =
            reopen::differing(&reopen::fingerprints(&old), &reopen::fingerprints(document));
        let tasks = reopen::started_tasks_citing(&work.plan, &changed);
        Some(Self {
            diff,
            ticked_tasks: tasks.iter().map(|task| task.name().to_owned()).collect(),
            requirements: Vec::from_iter(changed),
        })
    }

    /// Whether a log's text holds a summary that names ticked tasks, in either language.
    pub fn names_ticked_tasks(text: &str) -> bool {
        msg::Worded::new(msg::already_ticked).both().iter().any(|words| text.contains(words))
    }

    /// The changed requirements and what they touch, in one line.
    pub fn summary(&self) -> String {
        let count = |sign: char| self.diff.lines().filter(|line| line.starts_with(sign)).count();
        let mut summary = msg::lines_since_approval(count('+'), count('-'));
        if !self.requirements.is_empty() {
            summary += &msg::and_requirements_changed(words::join(&self.requirements, ", "));
        }
        if !self.ticked_tasks.is_empty() {
            summary += &format!("; {}: {}", msg::already_ticked(), self.ticked_tasks.join(", "));
        }
        summary
    }
}

/// A version's text as it is compared. Neither a plan's ticks nor the approval line are a change.
pub fn comparable(version: &Document, lang: msg::Lang) -> String {
    let blank = version.line.as_ref().map(|_| version.version(write::blank(version, lang)));
    let blank = blank.as_ref().unwrap_or(version);
    let boxes =
        blank.outline.blocks.iter().filter(|it| it.mark.is_some() && version.doc == Doc::Plan);
    boxes::with_boxes(&blank.text, &boxes.map(|step| step.line).collect(), false)
        .clean()
        .into_owned()
}
