use super::ui::{Exit, Page, Report, Ui};
use crate::{
    base::Result,
    finding::{Code, Finding},
    flow::{
        branches,
        overview::{self, Standing},
    },
    messages as msg,
    project::Project,
    work::{active, comment::Comment},
};
use serde::Serialize;

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    standing: Standing,
    active: bool,
}

#[derive(Serialize)]
struct List {
    work: Vec<Row>,
    deferred: Vec<Comment>,
    findings: Vec<Finding>,
}

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, help = msg::help_list_branches())]
    branches: bool,
}

#[derive(Serialize)]
struct OnBranches {
    work: Vec<branches::Row>,
    /// What reaches the first document that waits.
    next_command: Option<String>,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        if !self.branches {
            return here(project, ui);
        }
        let work = branches::all(project)?;
        let next_command = work.first().and_then(|row| row.way_to_approve(project));
        ui.show(&OnBranches { work, next_command })
    }
}

impl Report for OnBranches {
    fn render(&self, page: &mut Page) {
        page.table(self.work.iter().map(|row| {
            let stage = row
                .waits_for
                .map_or(row.stage.to_string(), |doc| msg::waits_for_approval(doc.title()));
            [row.work.to_string(), row.place(), stage, row.steps.to_string()]
        }));
        page.lines(self.work.is_empty().then(msg::no_work_on_branches));
        self.next_command.iter().for_each(|command| page.next(command));
    }
}

fn here(project: &Project, ui: &Ui) -> Result<Exit> {
    let (standings, mut findings) = overview::all(project)?;
    let (deferred, unreadable) = overview::deferred_comments(project, &standings)?;
    findings.extend(unreadable);
    let bound = active::bound(project).unwrap_or_else(|error| {
        if findings.iter().all(|finding| finding.message != error.message) {
            findings.push(Finding::error(Code::Unreadable, "", error.message));
        }
        None
    });
    let bound = bound.map(|work| work.folder.name);
    let row = |standing: Standing| Row { active: bound.as_ref() == Some(&standing.work), standing };
    let work = standings.into_iter().map(row).collect();
    ui.show(&List { work, deferred, findings })
}

impl Report for List {
    fn render(&self, page: &mut Page) {
        page.table(self.work.iter().map(
            |Row { standing: Standing { work, stage, steps, open_comments, .. }, active }| {
                [
                    format!("{} {work}", if *active { '*' } else { ' ' }),
                    stage.to_string(),
                    steps.to_string(),
                    if *open_comments > 0 { msg::open_count(open_comments) } else { String::new() },
                ]
            },
        ));
        page.lines((!self.deferred.is_empty()).then(msg::deferred_comments));
        page.lines(self.deferred.iter().map(|it| format!("  {} {}", it.work, it.headline())));
        page.findings(&self.findings);
        if self.work.is_empty() && self.deferred.is_empty() && self.findings.is_empty() {
            page.line(msg::no_work_yet());
            page.next(msg::new_work());
        }
    }
}
