use super::ui::{Exit, Page, Report, Ui};
use crate::{
    base::Result,
    finding::{Code, Finding},
    flow::overview::{self, Standing},
    messages as msg,
    project::Project,
    work::active,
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
    findings: Vec<Finding>,
}

pub fn run(project: &Project, ui: &Ui) -> Result<Exit> {
    let (standings, mut findings) = overview::all(project)?;
    let bound = active::bound(project).unwrap_or_else(|error| {
        if findings.iter().all(|finding| finding.message != error.message) {
            findings.push(Finding::error(Code::Unreadable, "", error.message));
        }
        None
    });
    let bound = bound.map(|work| work.folder.name);
    let row = |standing: Standing| Row { active: bound.as_ref() == Some(&standing.work), standing };
    let work = standings.into_iter().map(row).collect();
    ui.show(&List { work, findings })
}

impl Report for List {
    fn render(&self, page: &mut Page) {
        page.table(self.work.iter().map(
            |Row { standing: Standing { work, stage, steps }, active }| {
                [
                    format!("{} {work}", if *active { '*' } else { ' ' }),
                    stage.to_string(),
                    steps.to_string(),
                ]
            },
        ));
        page.findings(&self.findings);
        if self.work.is_empty() && self.findings.is_empty() {
            page.line(msg::no_work_yet());
            page.next(msg::new_work());
        }
    }
}
