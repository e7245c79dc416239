use super::{
    Which,
    ui::{Exit, GOOD, Page, Report, STRONG, Ui, WARN},
};
use crate::{
    base::Result,
    flow::{self, Next},
    project::Project,
    text::words,
    work::{
        Doc, Work, WorkName, active,
        approve::{self, Item, Outcome, Proposal},
        spec::RequirementId,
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
    /// Keep the ticks of the tasks that cite this changed requirement; this is logged
    #[arg(long, value_name = "R", value_delimiter = ',')]
    keep: Vec<RequirementId>,
    /// Write the approval and do not commit it
    #[arg(long)]
    no_commit: bool,
    #[command(flatten)]
    which: Which,
}

#[derive(Serialize)]
struct Approved {
    work: WorkName,
    #[serde(flatten)]
    proposal: Proposal,
    #[serde(flatten)]
    outcome: Outcome,
    next_command: Next,
    #[serde(skip)]
    diffs_seen: bool,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        let work = active::require(project, self.which.name())?;
        let request =
            approve::Request { docs: self.docs, all: self.all, force: self.force, keep: self.keep };
        let proposal = approve::propose(project, &work, &request)?;
        if !proposal.items.is_empty() || !proposal.reopening.is_empty() {
            let show = |page: &mut Page| {
                proposal
                    .reopening
                    .effects()
                    .iter()
                    .for_each(|it| page.styled(WARN, format_args!("This will {it}.")));
                proposal.items.iter().for_each(|item| present(&work, item, page))
            };
            ui.confirm(&question(&work, &proposal), show)?;
        }
        let outcome = approve::apply(project, &work, &proposal, !self.no_commit)?;
        if let (Some(error), Some(command)) = (&outcome.commit_error, &outcome.commit_command) {
            ui.aside(|page| page.styled(WARN, format_args!("The approval stands, but it is not committed: {error}\nFrom the project's root, run: {command}")));
        }
        let work = work.reload(project)?;
        let next_command = flow::position(project, &work).next.in_short();
        ui.show(&Approved {
            work: work.folder.name,
            proposal,
            outcome,
            next_command,
            diffs_seen: ui.is_interactive(),
        })
    }
}

fn question(work: &Work, proposal: &Proposal) -> String {
    let docs = words::join(proposal.items.iter().map(|item| item.doc), ", ");
    let docs = if docs.is_empty() { "the hand-typed dates".to_owned() } else { docs };
    match words::join(proposal.reopening.reopened.iter().map(|it| &it.task), ", ") {
        tasks if tasks.is_empty() => format!("Approve {docs} of {}?", work.name()),
        tasks => format!("Reopen {tasks}, and approve {docs} of {}?", work.name()),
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
            page.line(crate::text::secret::hide_lines(&document.text.clean()).trim_end());
            page.lines(document.approval.explain("It").map(|flaw| format!("── {flaw}.")));
        }
        (None, None) => {}
    }
    page.findings(&item.overridden);
    page.findings(&item.unchecked);
}

impl Report for Approved {
    fn render(&self, page: &mut Page) {
        let Proposal { items, reopening, .. } = &self.proposal;
        reopening
            .reopened
            .iter()
            .for_each(|task| page.styled(WARN, format_args!("Reopened {task}")));
        page.lines(reopening.kept.iter().map(|task| format!("Kept the ticks of {task}")));
        page.lines((reopening.is_blind && !reopening.is_empty()).then_some(
            "The spec that they were ticked under is lost, so every requirement counts as changed.",
        ));
        page.lines(items.is_empty().then_some("Nothing is waiting for approval."));
        for item in items {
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
