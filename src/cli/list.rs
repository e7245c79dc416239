use super::ui::{Exit, Page, Report, Ui};
use crate::{
    base::{Finding, Result},
    project::Project,
    work::{self, Stage, Work, WorkName, active, plan::Progress},
};
use serde::Serialize;

#[derive(Serialize)]
struct Row {
    work: WorkName,
    stage: Stage,
    steps: Progress,
    active: bool,
}

#[derive(Serialize)]
struct List {
    work: Vec<Row>,
    findings: Vec<Finding>,
}

pub fn run(project: &Project, ui: &Ui) -> Result<Exit> {
    let bound = active::bound(project).ok().flatten().map(|work| work.folder.name);
    let (work, findings) = work::survey(project, |project, folder| {
        let work = Work::load(project, folder)?;
        if let Some(error) = work
            .documents
            .iter()
            .find_map(|document| document.unreadable.as_ref())
            .or(work.log.unreadable.as_ref())
        {
            return Err(error.clone());
        }
        Ok(Some(Row {
            stage: work.stage(),
            steps: work.plan.progress(),
            active: bound.as_ref() == Some(work.name()),
            work: work.folder.name,
        }))
    })?;
    ui.show(&List { work, findings })
}

impl Report for List {
    fn render(&self, page: &mut Page) {
        page.table(self.work.iter().map(|row| {
            [
                format!("{} {}", if row.active { '*' } else { ' ' }, row.work),
                row.stage.to_string(),
                row.steps.to_string(),
            ]
        }));
        page.findings(&self.findings);
        if self.work.is_empty() && self.findings.is_empty() {
            page.line("No work yet.");
            page.next("`loop new <topic>`");
        }
    }
}
