use super::{
    Which,
    ui::{Exit, Page, Report, Said, Ui},
};
use crate::{
    base::{Error, Result},
    finding::Finding,
    memory::Memory,
    messages::{self as msg, Noun},
    project::Project,
    text::words,
    work::active,
    workers::{
        claim::{self, Claimed},
        memory_box::{Ending, Item, ItemId, Kept, MemoryBox, Post, State, Swept},
    },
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
#[command(defer = true)]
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
        claim::run_name(project, self.run.as_deref(), self.which.name())
    }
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
                said(MemoryBox::lock(memory, clock)?.post(Post {
                    title: &title,
                    run: &run.name(project)?,
                    role: &role,
                    after,
                    thread,
                    task: None,
                })?)
            }
            Self::Post { role, run, .. } => {
                let items = MemoryBox::lock(memory, clock)?
                    .post_plan(&active::require(project, run.which.name())?, &role)?;
                let lines = items.iter().map(|item| format!("\n  {} {}", item.id, item.title));
                ui.show(&Said::new(
                    format!(
                        "Posted {}.{}",
                        msg::count(items.len(), Noun::Item),
                        lines.collect::<String>()
                    ),
                    json!({"id": items.first().map(|item| item.id), "items": items}),
                ))
            }
            Self::Claim { id, worker, role, run } => {
                let run_is_named = run.run.is_some() || run.which.name().is_some();
                let (worker, role, run) = (&worker, role.as_deref(), &run.name(project)?);
                ui.show(&claim::claim(
                    project,
                    memory,
                    &claim::Request { id, worker, role, run, run_is_named },
                )?)
            }
            Self::Done { id, worker, failed, result, learned } => {
                said(MemoryBox::lock(memory, clock)?.end(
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
                said(MemoryBox::lock(memory, clock)?.release(id, worker.as_deref(), force)?)
            }
            Self::List => {
                let memory_box = MemoryBox::read(memory, clock)?;
                ui.show(&Drawn {
                    items: memory_box
                        .items
                        .values()
                        .map(|item| Row { waiting: memory_box.waits_for(item), item: item.clone() })
                        .collect(),
                    findings: memory_box.findings(),
                })
            }
            Self::Sweep => ui.show(&MemoryBox::lock(memory, clock)?.sweep(project, memory)?),
        }
    }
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

impl Report for Swept {
    fn render(&self, page: &mut Page) {
        for Kept { note, similar } in &self.notes {
            let hits = msg::count(note.hits as usize, Noun::Hit);
            page.line(format_args!("{} ({hits}): {}", note.file, note.description));
            page.lines(similar.advice(note));
        }
        page.line(format_args!("Archived {}.", msg::count(self.archived.len(), Noun::Item)));
    }
}
