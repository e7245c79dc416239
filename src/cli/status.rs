use super::{
    Which,
    ui::{Exit, Page, Report, STRONG, Ui},
};
use crate::{
    base::Result,
    context::step::NextStep,
    finding::Finding,
    flow::{self, Gate, Next},
    git::Person,
    messages as msg,
    project::Project,
    text::words,
    work::{
        Doc, Stage, Work, WorkName,
        active::{self, Active},
        adopt::Held,
        approval::State,
        change::Change,
        comment::{self, Comment},
        plan::Progress,
        spec::RequirementId,
    },
};
use serde::Serialize;
use std::collections::BTreeMap;

const BAR_CELLS: usize = 20;

#[derive(clap::Args, Default)]
pub struct Args {
    #[command(flatten)]
    which: Which,
}

/// What `status` and `resume` both report.
#[derive(Serialize, Default)]
pub struct Standing {
    pub work: Option<WorkName>,
    stage: Option<Stage>,
    gate: Gate,
    approvals: BTreeMap<Doc, State>,
    pub steps: Progress,
    pub next: Option<NextStep>,
    pub findings: Vec<Finding>,
    /// The open ones.
    comments: Vec<Comment>,
    #[serde(skip)]
    pub comment_lines: Vec<String>,
    pub next_command: Next,
}

impl Standing {
    pub fn of(project: &Project, work: &Work) -> Self {
        let flow::Position { stage, gate, next } = flow::position(project, work);
        let findings = flow::findings(project, work);
        let docs = work.documents.iter().map(|document| document.doc).chain(work.waiting());
        Self {
            work: Some(work.name().clone()),
            stage: Some(stage),
            gate,
            approvals: docs.map(|doc| (doc, work.state(doc))).collect(),
            steps: work.plan.progress(),
            next: NextStep::of(work),
            findings,
            comments: work.comments(project).in_state(comment::State::Open).cloned().collect(),
            comment_lines: work.comments(project).open_lines(),
            next_command: next,
        }
    }
}

#[derive(Serialize)]
struct Coverage {
    text: String,
    tasks: Vec<String>,
    ticked: usize,
}

#[derive(Serialize, Default)]
struct Status {
    #[serde(flatten)]
    standing: Standing,
    dates: BTreeMap<Doc, String>,
    approvers: BTreeMap<Doc, Vec<Person>>,
    /// Its gate is shut and holds nothing here. The only open work is shown without being bound.
    unbound: bool,
    /// What this branch has finished and is yet to merge, when no work is active.
    finished: Option<WorkName>,
    requirements: BTreeMap<RequirementId, Coverage>,
    changes: BTreeMap<Doc, Change>,
    /// Unfinished work, when none is active.
    choices: Vec<WorkName>,
    /// Plans from plan mode that wait to be adopted, when no work is active.
    held: Vec<String>,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        let work = match active::find(project, self.which.name())? {
            Active::Work(work) => work,
            Active::Undecided(choices) => {
                // Only a hint rests on it.
                let finished =
                    active::finished_here(project).ok().flatten().filter(|it| !it.is_abandoned());
                let next_command = match () {
                    () if finished.is_some() => Next::PullRequest,
                    () if choices.is_empty() => Next::NewWork,
                    () => Next::ChooseWork,
                };
                return ui.show(&Status {
                    standing: Standing { next_command, ..Standing::default() },
                    choices,
                    held: Held::names(project)?,
                    finished: finished.map(|work| work.folder.name),
                    ..Status::default()
                });
            }
        };
        let coverage = |id| Coverage {
            text: work.spec.text_of(id).to_owned(),
            tasks: work.plan.tasks_for(id).map(|task| task.name().to_owned()).collect(),
            ticked: work.plan.tasks_for(id).filter(|task| work.plan.is_ticked(task)).count(),
        };
        let requirements = work.spec.requirements.keys().map(|id| (*id, coverage(*id))).collect();
        ui.show(&Status {
            standing: Standing::of(project, &work),
            unbound: !work.gate_is_open()
                && active::bound(project)
                    .is_ok_and(|bound| bound.is_none_or(|it| it.name() != work.name())),
            dates: work
                .documents
                .iter()
                .filter_map(|document| {
                    Some((document.doc, document.line.as_ref()?.date?.to_string()))
                })
                .collect(),
            requirements,
            changes: work
                .documents
                .iter()
                .filter_map(|document| Some((document.doc, Change::of(project, &work, document)?)))
                .collect(),
            approvers: work.documents.iter().map(|it| (it.doc, work.approvers(it))).collect(),
            ..Status::default()
        })
    }
}

pub fn bar(steps: Progress) -> String {
    let filled = (steps.done * BAR_CELLS).checked_div(steps.total).unwrap_or(0);
    msg::progress_bar("█".repeat(filled), "░".repeat(BAR_CELLS - filled), steps)
}

impl Report for Status {
    const IS_FOR_MODELS: bool = true;

    fn render(&self, page: &mut Page) {
        let standing = &self.standing;
        let (Some(work), Some(stage)) = (&standing.work, standing.stage) else {
            page.line(
                self.finished
                    .as_ref()
                    .map_or(msg::no_active_work().into(), msg::finished_not_merged),
            );
            page.lines(self.choices.iter().rev().take(10).map(|name| format!("  {name}")));
            page.lines((self.choices.len() > 10).then(|| msg::more_work(self.choices.len() - 10)));
            page.lines(self.held.iter().take(5).map(|name| msg::plan_is_held(Held::command(name))));
            return page.next(&standing.next_command);
        };
        page.styled(STRONG, msg::work_and_gate(work, standing.gate.title()));
        if self.unbound {
            page.line(msg::gate_not_bound_here(work));
        }
        let track = Stage::ALL.into_iter().filter(|other| {
            *other != Stage::Design || standing.approvals.contains_key(&Doc::Design)
        });
        page.line(words::join(
            track
                .map(|other| if other == stage { format!("[{other}]") } else { other.to_string() }),
            " > ",
        ));
        page.table(standing.approvals.iter().map(|(doc, state)| {
            [
                format!("  {}", doc.title()),
                state.title().into(),
                self.dates.get(doc).cloned().unwrap_or_default(),
                words::join(
                    self.approvers.get(doc).into_iter().flatten().filter(|it| it.is_known()),
                    ", ",
                ),
            ]
        }));
        page.lines((standing.steps.total > 0).then(|| bar(standing.steps)));
        page.table(self.requirements.iter().map(|(id, coverage)| {
            let tasks = words::join(
                coverage
                    .tasks
                    .iter()
                    .map(|task| words::shorten(task.split(':').next().unwrap_or(task), 24)),
                ", ",
            );
            [
                format!("  {id}"),
                words::shorten(&coverage.text, 48).into(),
                format!("{}/{}", coverage.ticked, coverage.tasks.len()),
                if tasks.is_empty() { msg::no_task().into() } else { tasks },
            ]
        }));
        page.lines(&standing.comment_lines);
        page.findings(&standing.findings);
        for (doc, change) in &self.changes {
            page.line(format_args!("{}: {}", doc.file(), change.summary()));
            page.diff(&words::join(
                change.diff.lines().filter(|line| line.starts_with(['+', '-'])).take(12),
                "\n",
            ));
        }
        page.lines(
            standing.next.iter().filter(|_| stage == Stage::Implement).map(NextStep::headline),
        );
        page.next(standing.next_command.clone().in_short());
    }
}
