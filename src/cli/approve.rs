use super::{
    Which,
    ui::{Exit, GOOD, Page, Report, STRONG, Ui, WARN},
};
use crate::{
    base::{Result, words},
    context::step,
    project::Project,
    work::{
        Doc, Stage, Work, WorkName, active,
        approve::{self, Item, Outcome},
    },
};
use serde::Serialize;

#[derive(clap::Args)]
pub struct Args {
    /// intent, spec, design or plan; the next waiting one by default
    #[arg(value_name = "DOC")]
    docs: Vec<Doc>,
    /// Approve every document that is not approved as it stands
    #[arg(long, conflicts_with = "docs")]
    all: bool,
    /// Approve despite findings about the content; this is logged
    #[arg(long)]
    force: bool,
    /// Write the approval and do not commit it
    #[arg(long)]
    no_commit: bool,
    #[command(flatten)]
    which: Which,
}

#[derive(Serialize)]
struct Approved {
    work: WorkName,
    approved: Vec<Item>,
    #[serde(flatten)]
    outcome: Outcome,
    next_command: String,
    #[serde(skip)]
    diffs_seen: bool,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        let work = active::require(project, self.which.name())?;
        let items = approve::propose(
            project,
            &work,
            &approve::Request { docs: self.docs, all: self.all, force: self.force },
        )?;
        if !items.is_empty() {
            let question = format!(
                "Approve {} of {}?",
                words::join(items.iter().map(|item| item.doc), ", "),
                work.name()
            );
            ui.confirm(&question, |page| items.iter().for_each(|item| present(&work, item, page)))?;
        }
        let outcome = approve::apply(project, &work, &items, !self.no_commit)?;
        if let (Some(error), Some(command)) = (&outcome.commit_error, &outcome.commit_command) {
            ui.aside(|page| page.styled(WARN, format_args!("The approval stands, but it is not committed: {error}\nFrom the project's root, run: {command}")));
        }
        let work = work.reload(project)?;
        let next_command = if work.stage() == Stage::Implement {
            "`loop resume`".into()
        } else {
            step::next_command(project, &work, work.stage())
        };
        ui.show(&Approved {
            work: work.folder.name,
            approved: items,
            outcome,
            next_command,
            diffs_seen: ui.is_interactive(),
        })
    }
}

fn present(work: &Work, item: &Item, page: &mut Page) {
    page.styled(STRONG, format_args!("── {} ({})", item.path, item.summary));
    match (&item.change, work.document(item.doc)) {
        (Some(change), _) => {
            page.diff(&change.diff);
            page.line(change.summary());
        }
        (None, Some(document)) => {
            page.line(document.text.clean().trim_end());
            page.lines(
                (!document.approval.reason.is_empty())
                    .then(|| format!("── It {}.", document.approval.reason)),
            );
        }
        (None, None) => {}
    }
    page.findings(&item.overridden);
    page.findings(&item.unchecked);
}

impl Report for Approved {
    fn render(&self, page: &mut Page) {
        page.lines(self.approved.is_empty().then_some("Nothing is waiting for approval."));
        for item in &self.approved {
            page.styled(GOOD, format_args!("Approved {} ({})", item.path, item.summary));
            if let Some(change) = item.change.as_ref().filter(|_| !self.diffs_seen) {
                page.diff(&change.diff);
                page.line(change.summary());
            }
            page.findings(if self.diffs_seen { &[] } else { &item.unchecked });
            page.lines(item.overridden.iter().map(|finding| format!("  despite: {finding}")));
        }
        page.lines(
            self.outcome.fingerprinted.iter().map(|doc| {
                format!("Added fingerprints to the hand-typed approval of {}", doc.file())
            }),
        );
        page.lines(self.outcome.committed.then_some("Committed."));
        page.next(&self.next_command);
    }
}
