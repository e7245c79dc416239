use super::{
    Which,
    ui::{Exit, Page, Report, Said, Ui},
};
use crate::{
    base::{Error, Finding, Result, words},
    board::{Board, Ending, GENERAL_RUN, Item, ItemId, Post, State},
    context::brief::{Brief, Reader},
    memory::{
        Memory, NoteType,
        record::{Effect, Lesson},
        search,
    },
    project::Project,
    work::{Folder, Work, WorkName, active},
};
use serde::Serialize;
use serde_json::json;

#[derive(clap::Args)]
pub struct Run {
    /// The run; by default the active work, or `general`
    #[arg(long, value_name = "NAME")]
    run: Option<String>,
    #[command(flatten)]
    which: Which,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Put an item on the board
    Post {
        #[arg(required_unless_present = "from_plan")]
        title: Option<String>,
        /// Items that must succeed first
        #[arg(long, value_name = "ID", num_args = 1.., value_delimiter = ',')]
        after: Vec<String>,
        /// Who it is for, such as coder or reviewer
        #[arg(long, default_value = "coder")]
        role: String,
        /// Another round on this item
        #[arg(long, value_name = "ID")]
        thread: Option<String>,
        /// Post an item for each open task of the plan
        #[arg(long, conflicts_with_all = ["title", "after", "thread", "run"])]
        from_plan: bool,
        #[command(flatten)]
        run: Run,
    },
    /// Take an item, and print its brief
    Claim {
        id: Option<ItemId>,
        #[arg(long = "as", value_name = "NAME", value_parser = worker)]
        worker: String,
        /// Only an item for this role
        #[arg(long)]
        role: Option<String>,
        #[command(flatten)]
        run: Run,
    },
    /// End an item that you claimed
    Done {
        id: ItemId,
        #[arg(long = "as", value_name = "NAME", value_parser = worker)]
        worker: String,
        #[arg(long)]
        failed: bool,
        /// What came of it, for the items after it
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        result: Option<String>,
        /// A lesson; `sweep` makes it a note
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        learned: Option<String>,
    },
    /// Give an item back, or reopen a silent or failed one
    Release {
        id: ItemId,
        #[arg(long = "as", value_name = "NAME", value_parser = worker)]
        worker: Option<String>,
        /// Take it from a worker who is known to be gone
        #[arg(long)]
        force: bool,
    },
    /// Draw the board
    List,
    /// Turn what was learned into notes, and archive finished items
    Sweep,
}

fn worker(name: &str) -> Result<String, &'static str> {
    Some(words::one_line(name)).filter(|name| !name.is_empty()).ok_or("a worker needs a name")
}

impl Run {
    fn name(&self, project: &Project) -> Result<String> {
        let of_work = || {
            active::for_change(project, self.which.name())
                .map(|work| work.map_or(GENERAL_RUN.into(), |work| work.name().to_string()))
        };
        self.run.as_ref().map_or_else(of_work, |run| Ok(words::one_line(&words::nfc(run))))
    }
}

#[derive(Serialize)]
struct Claimed {
    #[serde(flatten)]
    item: Item,
    brief: String,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    item: Item,
    waiting: Option<String>,
}

#[derive(Serialize)]
struct Drawn {
    items: Vec<Row>,
    findings: Vec<Finding>,
}

impl Command {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        let (memory, clock) = (&Memory::locate(project)?, project.env.clock);
        let said = |item: Item| {
            ui.show(&Said::new(
                format!("Item {} is {}: {}", item.id, item.state.name(), item.title),
                json!(item),
            ))
        };
        match self {
            Self::Post { title: Some(title), after, role, thread, run, .. } => {
                let id = |text: &String| {
                    text.parse().map_err(|_| Error::refused(format!("there is no item {text}")))
                };
                let (after, thread) = (
                    after.iter().map(id).collect::<Result<_>>()?,
                    thread.as_ref().map(id).transpose()?,
                );
                said(Board::lock(memory, clock)?.post(Post {
                    title: &title,
                    run: &run.name(project)?,
                    role: &role,
                    after,
                    thread,
                    task: None,
                })?)
            }
            Self::Post { role, run, .. } => {
                let items = Board::lock(memory, clock)?
                    .post_plan(&active::require(project, run.which.name())?, &role)?;
                let lines = items.iter().map(|item| format!("\n  {} {}", item.id, item.title));
                ui.show(&Said::new(
                    format!(
                        "Posted {}.{}",
                        words::count(items.len(), "item"),
                        lines.collect::<String>()
                    ),
                    json!({"id": items.first().map(|item| item.id), "items": items}),
                ))
            }
            Self::Claim { id, worker, role, run } => {
                ui.show(&claim(project, memory, id, &worker, role.as_deref(), &run)?)
            }
            Self::Done { id, worker, failed, result, learned } => {
                said(Board::lock(memory, clock)?.end(
                    id,
                    &worker,
                    &Ending {
                        failed,
                        result: &result.unwrap_or_default(),
                        learned: &learned.unwrap_or_default(),
                    },
                )?)
            }
            Self::Release { id, worker, force } => {
                said(Board::lock(memory, clock)?.release(id, worker.as_deref(), force)?)
            }
            Self::List => {
                let board = Board::read(memory, clock)?;
                ui.show(&Drawn {
                    items: board
                        .items
                        .values()
                        .map(|item| Row { waiting: board.waits_for(item), item: item.clone() })
                        .collect(),
                    findings: board.findings(),
                })
            }
            Self::Sweep => ui.show(&sweep(project, memory)?),
        }
    }
}

fn claim(
    project: &Project,
    memory: &Memory,
    id: Option<ItemId>,
    worker: &str,
    role: Option<&str>,
    run: &Run,
) -> Result<Claimed> {
    let name = run.name(project)?;
    let mut board = Board::lock(memory, project.env.clock)?;
    // A worker in a fresh worktree has no active work, and still belongs to the lead's run.
    let any_run = run.run.is_none()
        && run.which.name().is_none()
        && board.items.values().all(|item| item.run != name || item.state.is_finished());
    let item = board.claimable(id, worker, |item| {
        (any_run || item.run == name) && role.is_none_or(|role| item.role == words::fold(role))
    })?;
    let work = Folder::named(project, &WorkName::new(&item.run))?
        .map(|folder| Work::load(project, folder))
        .transpose()?;
    work.as_ref().filter(|_| item.task.is_some()).map(Work::require_open_gate).transpose()?;
    let item = board.claim(item, worker)?;
    let task = work
        .as_ref()
        .zip(item.task)
        .and_then(|(work, number)| work.plan.tasks.get(number.checked_sub(1)?));
    let mut brief = Brief::new(
        project,
        work.as_ref(),
        task,
        Some(&item),
        Some(&board),
        if item.is_review() { Reader::Reviewer } else { Reader::Worker },
    );
    brief.answer.push(format!("End with `loop box done {} --as {} --result \"…\"`, adding `--failed` or `--learned \"…\"` where they apply.", item.id, words::quote(worker)));
    Ok(Claimed { item, brief: brief.to_string() })
}

fn sweep(project: &Project, memory: &Memory) -> Result<Said> {
    let (mut board, mut lines) = (Board::lock(memory, project.env.clock)?, Vec::new());
    let items = board.sweepable();
    for item in &items {
        if !item.learned.is_empty() {
            // Each item counts as a session, so a sweep that is cut short and repeated counts once.
            let (note, effect) = memory.add(
                &Lesson { text: &item.learned, kind: NoteType::Project, ..Lesson::default() },
                Some(crate::base::SessionId::new(&format!("item {}", item.id))),
            )?;
            lines.push(format!(
                "{} ({}): {}",
                note.file,
                words::count(note.hits as usize, "hit"),
                note.description
            ));
            if effect == Effect::Created {
                lines.extend(search::lookalikes(project, memory, &note)?.advice(&note));
            }
        }
        board.archive(item.id)?;
    }
    lines.push(format!("Archived {}.", words::count(items.len(), "item")));
    Ok(Said::new(
        lines.join("\n"),
        json!({"archived": items.iter().map(|item| item.id).collect::<Vec<_>>()}),
    ))
}

impl Report for Claimed {
    fn render(&self, page: &mut Page) {
        page.line(format_args!("Item {} is yours.\n\n{}", self.item.id, self.brief));
    }
}

impl Report for Drawn {
    fn render(&self, page: &mut Page) {
        page.table(self.items.iter().map(|Row { item, waiting }| {
            let detail = if item.state == State::Open {
                waiting.clone().unwrap_or("ready".into())
            } else {
                item.worker.clone()
            };
            [
                item.id.to_string(),
                item.state.name().into(),
                item.role.clone(),
                words::shorten(&item.title, 48).into(),
                detail,
                item.run.clone(),
            ]
        }));
        page.findings(&self.findings);
        page.lines(
            self.items.is_empty().then_some("The board is empty: `loop box post \"title\"`"),
        );
    }
}
