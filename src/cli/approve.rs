use super::{
    Which,
    ui::{Exit, GOOD, Page, Report, STRONG, Ui, WARN},
};
use crate::{
    base::Result,
    finding::Finding,
    flow::{self, Next},
    messages as msg,
    project::Project,
    text::words,
    work::{
        Doc, Work, WorkName, active,
        adopt::Held,
        approve::{self, Item, Outcome, Proposal},
        spec::RequirementId,
    },
};
use serde::Serialize;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "DOC", help = msg::help_approve_docs())]
    docs: Vec<Doc>,
    #[arg(long, conflicts_with = "docs", help = msg::help_approve_all())]
    all: bool,
    #[arg(long, help = msg::help_approve_force())]
    force: bool,
    #[arg(long, value_name = "R", value_delimiter = ',', help = msg::help_approve_keep())]
    keep: Vec<RequirementId>,
    #[arg(long, help = msg::help_approve_no_commit())]
    no_commit: bool,
    #[arg(long, value_name = "NAME", conflicts_with_all = ["docs", "all", "keep", "work"], help = msg::help_approve_held())]
    held: Option<String>,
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
        if let Some(name) = &self.held {
            return approve_held(project, ui, name);
        }
        let work = active::for_approval(project, self.which.name())?;
        let request =
            approve::Request { docs: self.docs, all: self.all, force: self.force, keep: self.keep };
        let proposal = approve::propose(project, &work, &request)?;
        if !proposal.items.is_empty() || !proposal.reopening.is_empty() {
            let show = |page: &mut Page| {
                proposal
                    .reopening
                    .effects()
                    .iter()
                    .for_each(|it| page.styled(WARN, msg::this_will(it)));
                proposal.items.iter().for_each(|item| present(&work, item, page));
                proposal.early_notice().iter().for_each(|it| page.styled(WARN, it));
            };
            ui.confirm(&question(&work, &proposal), show)?;
        }
        let outcome = approve::apply(project, &work, &proposal, !self.no_commit)?;
        if let (Some(error), Some(command)) = (&outcome.commit_error, &outcome.commit_command) {
            ui.aside(|page| {
                page.styled(
                    WARN,
                    msg::approval_not_committed(error, outcome.commit_advice, command),
                )
            });
        }
        if !proposal.items.is_empty() && !project.config.approval.allows(&proposal.person) {
            ui.aside(|page| page.styled(WARN, msg::you_are_not_an_approver(&proposal.person)));
        }
        let work = work.reload(project)?;
        if work.gate_is_open() && !proposal.changed_early.is_empty() {
            project.state().remove(&crate::work::early::state_name(work.name()))?;
        }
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

#[derive(Serialize)]
struct Adopted {
    work: WorkName,
    path: String,
    summary: String,
    warnings: Vec<Finding>,
    next_command: Next,
}

fn approve_held(project: &Project, ui: &Ui, name: &str) -> Result<Exit> {
    let held = Held::named(project, name)?;
    ui.confirm(&msg::ask_approve(Doc::Plan.title(), held.draft.topic()), |page| {
        page.line(crate::text::secret::hide_lines(&held.draft.document.text.clean()).trim_end());
        page.findings(&held.draft.unsettled());
    })?;
    let work = held.adopt(project)?;
    ui.show(&Adopted {
        path: work.path_of(Doc::Plan),
        summary: work.plan.summary(),
        warnings: work.open_points(),
        next_command: flow::position(project, &work).next.in_short(),
        work: work.folder.name,
    })
}

impl Report for Adopted {
    fn render(&self, page: &mut Page) {
        page.styled(GOOD, msg::approved_document(&self.path, &self.summary));
        page.findings(&self.warnings);
        page.next(&self.next_command);
    }
}

fn question(work: &Work, proposal: &Proposal) -> String {
    let docs = words::join(proposal.items.iter().map(|item| item.doc.title()), ", ");
    let docs = if docs.is_empty() { msg::hand_typed_dates().to_owned() } else { docs };
    match words::join(proposal.reopening.reopened.iter().map(|it| &it.task), ", ") {
        tasks if tasks.is_empty() => msg::ask_approve(&docs, work.name()),
        tasks => msg::ask_reopen_and_approve(&tasks, &docs, work.name()),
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
            page.lines(
                document.approval.explain(msg::the_document()).map(|flaw| format!("── {flaw}.")),
            );
        }
        (None, None) => {}
    }
    page.findings(&item.overridden);
    page.findings(&item.warnings);
    page.findings(&item.unchecked);
}

impl Report for Approved {
    fn render(&self, page: &mut Page) {
        let Proposal { items, reopening, .. } = &self.proposal;
        reopening.reopened.iter().for_each(|task| page.styled(WARN, msg::reopened_task(task)));
        page.lines(reopening.kept.iter().map(msg::kept_ticks_of_task));
        page.lines((reopening.is_blind && !reopening.is_empty()).then(msg::earlier_spec_lost));
        page.lines(items.is_empty().then(msg::nothing_waits));
        for item in items {
            let (path, summary) = (&item.path, &item.summary);
            page.styled(
                GOOD,
                if item.also {
                    msg::also_approved_document(path, summary)
                } else {
                    msg::approved_document(path, summary)
                },
            );
            if let Some(change) = item.change.as_ref().filter(|_| !self.diffs_seen) {
                page.diff(&change.diff);
                page.line(change.summary());
            }
            page.findings(if self.diffs_seen { &[] } else { &item.warnings });
            page.findings(if self.diffs_seen { &[] } else { &item.unchecked });
            page.lines(item.overridden.iter().map(msg::approved_despite));
        }
        page.lines(
            self.outcome.fingerprinted.iter().map(|doc| msg::added_fingerprints(doc.file())),
        );
        self.proposal
            .early_notice()
            .iter()
            .filter(|_| !self.diffs_seen)
            .for_each(|it| page.styled(WARN, it));
        page.lines(self.outcome.committed.then(msg::committed));
        page.next(&self.next_command);
    }
}
