use super::{
    Which,
    status::Standing,
    ui::{Exit, Page, Report, STRONG, Ui},
};
use crate::{
    base::Result,
    cli::ui::Said,
    context::{handoff::Shown, recall::Recall},
    memory::Memory,
    messages as msg,
    project::Project,
    work::active,
};
use serde::Serialize;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    which: Which,
}

#[derive(Serialize)]
struct Resume {
    #[serde(flatten)]
    standing: Standing,
    handoff: Option<Shown>,
    notes: Vec<String>,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        let work = active::take_up(project, self.which.name())?;
        let mut report =
            Resume { standing: Standing::of(project, &work), handoff: None, notes: Vec::new() };
        if let Err(refusal) = work.require_open_gate() {
            if ui.json {
                ui.show(&report)?;
            } else if !report.standing.comment_lines.is_empty() {
                ui.show(&Said::new(
                    report.standing.comment_lines.join("\n"),
                    serde_json::Value::Null,
                ))?;
            }
            return Ok(ui.explain(&refusal));
        }
        // The step matters more than the notes about it, so trouble with memory does not refuse.
        if let Ok(memory) = Memory::locate(project) {
            report.handoff = Shown::load(project, &memory, Some(&work))
                .unwrap_or_else(|error| Some(Shown::unreadable(&error)));
            report.notes = work
                .plan
                .next_task()
                .and_then(|task| Recall::of(project, &memory, Some((&work.plan, task))).ok())
                .unwrap_or_default()
                .task_lines();
        }
        ui.show(&report)
    }
}

impl Report for Resume {
    const IS_FOR_MODELS: bool = true;

    fn render(&self, page: &mut Page) {
        let standing = &self.standing;
        page.lines(&standing.comment_lines);
        page.findings(&standing.findings);
        standing
            .work
            .iter()
            .for_each(|work| page.styled(STRONG, msg::steps_done(work, standing.steps)));
        page.lines(standing.next.iter().flat_map(|next| next.lines()));
        page.lines(
            self.handoff
                .iter()
                .flat_map(Shown::titled)
                .take(30)
                .map(|line| crate::text::words::shorten(&line, 400).into_owned()),
        );
        page.lines(&self.notes);
        page.next(&standing.next_command);
    }
}
