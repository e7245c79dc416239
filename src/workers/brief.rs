//! A brief that stands alone, for a worker who has none of the lead's context.

use crate::{
    base::{Error, Result},
    context::{handoff::Shown, recall::Recall},
    memory::Memory,
    messages::{self as msg, Noun},
    project::Project,
    text::{Label, secret, words},
    work::{Doc, Work, plan::Task},
    workers::memory_box::{Item, MemoryBox},
};
use serde::Serialize;
use std::collections::BTreeSet;

const LISTED: usize = 20;

#[derive(Debug, Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Reader {
    #[default]
    Worker,
    Reviewer,
}

#[derive(Debug, Default, Serialize)]
pub struct Brief {
    goal: Vec<String>,
    scope: Vec<String>,
    pub known: Vec<String>,
    done_when: Vec<String>,
    pub answer: Vec<String>,
}

/// A task by its number or a part of its title; the next open one by default.
pub fn task<'a>(work: &'a Work, name: Option<&str>) -> Result<&'a Task> {
    let Some(name) = name.map(words::fold) else {
        return work
            .plan
            .next_task()
            .or(work.plan.tasks.last())
            .ok_or_else(|| Error::refused(msg::plan_has_no_task()));
    };
    let matching: Vec<_> = work
        .plan
        .tasks
        .iter()
        .filter(|task| {
            name.parse().map_or_else(
                |_| words::fold(&task.title).contains(&name),
                |number: usize| task.number == number,
            )
        })
        .collect();
    if let [task] = matching[..] {
        Ok(task)
    } else {
        Err(Error::refused(msg::tasks_match(&name, msg::count(matching.len(), Noun::Task)))
            .hint(msg::give_task_number()))
    }
}

impl Brief {
    pub fn new(
        project: &Project,
        work: Option<&Work>,
        task: Option<&Task>,
        item: Option<&Item>,
        memory_box: Option<&MemoryBox>,
        reader: Reader,
    ) -> Self {
        let mut brief = Self::default();
        brief.goal.extend(
            item.map(|item| item.title.clone()).or(task.map(|task| task.name().to_owned())).map(
                |title| {
                    if reader == Reader::Reviewer { msg::brief_review_of(&title) } else { title }
                },
            ),
        );
        if let Some(work) = work {
            brief.add_work(work, task, reader);
        }
        let earlier = item
            .zip(memory_box)
            .map(|(item, memory_box)| memory_box.history_of(item))
            .unwrap_or_default();
        if reader == Reader::Worker {
            brief.add_memory(project, work, task);
            // What a worker is to act on: the results before it, and all that the run has learned.

            brief.known.extend(earlier.iter().filter(|other| !other.result.is_empty()).map(
                |other| {
                    msg::brief_item_ended(
                        other.id,
                        &other.title,
                        other.state.title(),
                        &other.result,
                    )
                },
            ));
            let run = item.map(|item| item.run.as_str()).or(work.map(|work| work.name().as_str()));
            let lessons = memory_box
                .iter()
                .flat_map(|memory_box| memory_box.items.values().rev())
                .filter(|other| Some(other.run.as_str()) == run && !other.learned.is_empty());
            brief.known.extend(
                lessons.take(LISTED).map(|other| msg::brief_item_learned(other.id, &other.learned)),
            );
            brief.answer.push(msg::brief_worker_answer().into());
        } else {
            brief.scope.extend(
                earlier
                    .iter()
                    .filter(|other| !other.is_review())
                    .map(|other| msg::brief_work_of_item(other.id, &other.title)),
            );
            brief.scope.push(msg::brief_change_nothing().into());
            brief.known.push(msg::brief_form_your_view().into());
            brief.answer.push(msg::brief_reviewer_answer().into());
        }
        brief
    }

    fn add_work(&mut self, work: &Work, task: Option<&Task>, reader: Reader) {
        let prose = work
            .document(Doc::Intent)
            .into_iter()
            .flat_map(|intent| intent.outline.blocks.iter())
            .filter(|block| {
                block.heading_level().is_none() && Label::APPROVED.value(&block.text).is_none()
            });
        self.goal.extend(
            Some(words::join(prose.take(4).map(|block| &block.text), " "))
                .filter(|why| !why.is_empty())
                .map(|why| msg::brief_why(&why)),
        );
        let ids: Vec<_> = task.map_or_else(
            || work.spec.requirements.keys().collect(),
            |task| task.requirements.iter().collect(),
        );
        self.goal.extend(ids.iter().map(|id| format!("{id}: {}", work.spec.text_of(**id))));
        self.scope.push(msg::brief_read(words::join(
            work.documents.iter().map(|document| &document.path),
            ", ",
        )));
        let Some(task) = task else { return };
        self.scope.extend(task.all_files().next().map(|_| {
            format!(
                "{}: {}",
                if reader == Reader::Worker { msg::brief_change() } else { msg::brief_look_at() },
                words::join(task.all_files(), ", ")
            )
        }));
        if reader == Reader::Worker {
            let (mut seen, files) =
                (BTreeSet::new(), work.plan.tasks.iter().flat_map(|other| &other.files));
            seen.extend(task.all_files().map(|own| own.path.as_str()));
            let others =
                files.map(|file| file.path.as_str()).filter(|path| seen.insert(path)).take(LISTED);
            let left = others.chain([msg::brief_other_tasks(), msg::brief_approval_lines()]);
            self.scope.push(msg::brief_leave(words::join(left, ", ")));
            let open = work.plan.steps_of(task).iter().filter(|step| !step.is_done());
            self.done_when.extend(open.map(|step| {
                msg::brief_step(step.number, step.line, &step.text, words::join(&step.checks, ", "))
            }));
        }
        self.done_when.extend(work.lasting_checks(task).iter().map(msg::brief_check_passes));
    }

    /// A brief is still worth having without memory, so what cannot be read is left out.
    fn add_memory(&mut self, project: &Project, work: Option<&Work>, task: Option<&Task>) {
        let Ok(memory) = Memory::locate(project) else { return };
        let handoff = Shown::load(project, &memory, work).ok().flatten();
        self.known.extend(handoff.map(|handoff| words::join(handoff.titled().iter().take(8), " ")));
        let notes = work
            .zip(task)
            .and_then(|(work, task)| Recall::of(project, &memory, Some((&work.plan, task))).ok())
            .unwrap_or_default()
            .relevant;
        self.known.extend(notes.iter().map(|note| msg::brief_note(note.trim_start_matches("- "))));
    }
}

impl std::fmt::Display for Brief {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let parts = [
            (msg::brief_goal(), &self.goal, ""),
            (msg::brief_scope(), &self.scope, msg::brief_default_scope()),
            (msg::brief_known(), &self.known, msg::brief_nothing_known()),
            (msg::brief_done_when(), &self.done_when, msg::brief_default_done()),
            (msg::brief_answer(), &self.answer, ""),
        ];
        let part = |(title, lines, otherwise): (&str, &Vec<String>, &str)| {
            let items = lines.iter().map(|line| {
                format!("- {}", secret::hide(&words::shorten(&words::one_line(line), 1500)))
            });
            format!(
                "## {title}\n{}",
                if lines.is_empty() { format!("- {otherwise}") } else { words::join(items, "\n") }
            )
        };
        f.write_str(&words::join(parts.map(part), "\n\n"))
    }
}
