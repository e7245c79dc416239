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
    #[arg(long, value_name = "NAME", help = msg::help_box_run())]
    run: Option<String>,
    #[command(flatten)]
    which: Which,
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    #[command(about = msg::about_box_post())]
    Post {
        #[arg(required_unless_present = "from_plan")]
        title: Option<String>,
        #[arg(long, value_name = "ID", num_args = 1.., value_delimiter = ',', help = msg::help_box_after())]
        after: Vec<String>,
        #[arg(long, default_value = "coder", help = msg::help_box_role())]
        role: String,
        #[arg(long, value_name = "ID", help = msg::help_box_thread())]
        thread: Option<String>,
        #[arg(long, conflicts_with_all = ["title", "after", "thread", "run"], help = msg::help_box_from_plan())]
        from_plan: bool,
        #[command(flatten)]
        run: Run,
    },
    #[command(about = msg::about_box_claim())]
    Claim {
        id: Option<ItemId>,
        #[arg(long = "as", value_name = "NAME", value_parser = worker)]
        worker: String,
        #[arg(long, help = msg::help_box_role_wanted())]
        role: Option<String>,
        #[command(flatten)]
        run: Run,
    },
    #[command(about = msg::about_box_done())]
    Done {
        id: ItemId,
        #[arg(long = "as", value_name = "NAME", value_parser = worker)]
        worker: String,
        #[arg(long)]
        failed: bool,
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help = msg::help_box_result())]
        result: Option<String>,
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help = msg::help_box_learned())]
        learned: Option<String>,
    },
    #[command(about = msg::about_box_release())]
    Release {
        id: ItemId,
        #[arg(long = "as", value_name = "NAME", value_parser = worker)]
        worker: Option<String>,
        #[arg(long, help = msg::help_box_force())]
        force: bool,
    },
    #[command(about = msg::about_box_list())]
    List,
    #[command(about = msg::about_box_sweep())]
    Sweep,
}

fn worker(name: &str) -> Result<String, &'static str> {
    Some(words::one_line(name)).filter(|name| !name.is_empty()).ok_or(msg::worker_needs_name())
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
            ui.show(&Said::new(msg::item_is(item.id, item.state.title(), &item.title), json!(item)))
        };
        match self {
            Self::Post { title: Some(title), after, role, thread, run, .. } => {
                let id = |text: &String| {
                    text.parse().map_err(|_| Error::refused(msg::no_item_named(text)))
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
                let work = active::require(project, run.which.name())?;
                let posted = MemoryBox::lock(memory, clock)?.post_plan(&work, &role)?;
                let (items, retired) =
                    (posted.items, Vec::from_iter(posted.retired.iter().map(|it| it.id)));
                let mut lines: String =
                    items.iter().map(|item| format!("\n  {} {}", item.id, item.title)).collect();
                lines.extend(
                    (!retired.is_empty()).then(|| msg::items_retired(words::join(&retired, ", "))),
                );
                ui.show(&Said::new(
                    msg::items_posted(msg::count(items.len(), Noun::Item), lines),
                    json!({"id": items.first().map(|item| item.id), "items": items, "retired": retired}),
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
                let (result, learned) = (&result.unwrap_or_default(), &learned.unwrap_or_default());
                let watcher = &super::checks::Watcher::new(project, ui);
                said(claim::end(
                    project,
                    memory,
                    id,
                    &worker,
                    &Ending { failed, result, learned },
                    watcher,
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
        page.line(msg::item_is_yours(self.item.id, &self.brief));
    }
}

impl Report for Drawn {
    fn render(&self, page: &mut Page) {
        page.table(self.items.iter().map(|Row { item, waiting }| {
            let detail = if item.state == State::Open {
                waiting.clone().unwrap_or(msg::item_ready().into())
            } else {
                item.worker.clone()
            };
            [
                item.id.to_string(),
                item.state.title().into(),
                item.role.clone(),
                words::shorten(&item.title, 48).into(),
                detail,
                item.run.clone(),
            ]
        }));
        page.findings(&self.findings);
        page.lines(self.items.is_empty().then(msg::box_is_empty));
    }
}

impl Report for Swept {
    fn render(&self, page: &mut Page) {
        for Kept { note, similar } in &self.notes {
            let hits = msg::count(note.hits as usize, Noun::Hit);
            page.line(format_args!("{} ({hits}): {}", note.file, note.description));
            page.lines(similar.advice(note));
        }
        page.line(msg::items_archived(msg::count(self.archived.len(), Noun::Item)));
    }
}
