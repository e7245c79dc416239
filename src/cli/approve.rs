use super::{
    Which,
    ui::{Exit, GOOD, Page, Report, Ui, WARN},
};
use crate::{
    base::{Error, Result},
    cli::reading,
    finding::Finding,
    flow::{self, Next},
    messages as msg,
    project::Project,
    work::{
        Doc, WorkName, active,
        adopt::Held,
        approve::{self, Outcome, Proposal},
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
        let mut work = active::for_approval(project, self.which.name())?;
        let mut request = approve::Request {
            docs: self.docs,
            all: self.all,
            force: self.force,
            keep: self.keep,
            seen: Vec::new(),
        };
        if ui.is_interactive() {
            request = reading::agreed(project, &work, &request, ui)?;
            work = work.reload(project)?;
        }
        let proposal = approve::propose(project, &work, &request)?;
        let outcome = approve::apply(project, &work, &proposal, !self.no_commit)?;
        ui.aside(|page| {
            outcome.warnings(project, &proposal).iter().for_each(|it| page.styled(WARN, it))
        });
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
    if ui.is_interactive() {
        let (mut top, question) =
            (Page::default(), msg::ask_approve(Doc::Plan.title(), held.draft.topic()));
        top.findings(&held.draft.unsettled());
        if !reading::approves_draft(project, &held.draft.document, top, &question) {
            return Err(Error::refused(msg::nothing_approved()));
        }
    }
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
