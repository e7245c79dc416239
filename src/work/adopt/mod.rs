//! A plan from a host's plan mode becomes a piece of work, approved by the person who accepted it.
//! Where nothing shows that a person did, it is held outside `docs/work/` until one says so.

mod sections;
mod steps;
mod verification;

use super::{
    Doc, Document, Stage, Work,
    approval::{Format, Stamp, history, write},
    create, drift,
    log::{self, Entry},
    plan::Plan,
    unsettled,
    word::Said,
};
use crate::{
    base::{Dir, Error, Result, Text},
    finding::{Finding, Severity},
    markdown::{Block, Inline, escape},
    messages::{self as msg, Lang},
    project::{Project, config::Adopt},
    text::words,
};

/// A plan of fewer steps is a small job, which gets no folder.
const FEWEST_STEPS: usize = 4;
/// Under `.loop/state`.
pub const HELD: &str = "plans";

/// The plan as it would stand in its folder.
pub struct Draft {
    pub document: Document,
    pub plan: Plan,
    lang: Lang,
}

impl Draft {
    /// `None` if the configuration leaves this plan alone.
    pub fn of(project: &Project, text: &Text) -> Result<Option<Self>> {
        let adopt = project.config.plans.adopt;
        if adopt == Adopt::Never || text.raw().trim().is_empty() {
            return Ok(None);
        } else if text.raw().len() as u64 > crate::base::dir::DOCUMENT_LIMIT / 2 {
            return Err(Error::refused(msg::plan_too_large()));
        }
        let mut draft = Self::read(project, steps::with_boxes(text));
        if draft.plan.steps.len() < FEWEST_STEPS && adopt == Adopt::Large {
            return Ok(None);
        } else if draft.plan.steps.is_empty() {
            let (mut text, topic) = (draft.document.text.clone(), draft.topic());
            let under = draft.document.outline.title().map_or(0, |title| title.last_line);
            text.insert_block(under, &format!("- [ ] {}", escape::inline(&topic)));
            draft = Self::read(project, text);
        }
        let text = verification::with_checks(draft.document.text, draft.lang, &project.env);
        Ok(Some(Self::read(project, text)))
    }

    fn read(project: &Project, text: Text) -> Self {
        let document = Document::of_text(Doc::Plan, text);
        let opening = document.outline.blocks.first().map_or("", |block| &block.text);
        Self { plan: Plan::read(&document.outline), lang: project.lang(opening), document }
    }

    pub fn topic(&self) -> String {
        let outline = &self.document.outline;
        let headings = sections::of(outline);
        let own = headings.first().filter(|it| !it.is_named).and_then(|it| it.heading);
        let is_bold = |it: &&Block| {
            it.depth == 0 && it.inlines == [(0, Inline::Strong), (it.text.len(), Inline::Strong)]
        };
        let title = outline
            .title()
            .or(own)
            .or(outline.blocks.first().filter(is_bold))
            .map(|it| it.text.as_str());
        let is_filler =
            |word: &str| words::among("plan implementation 계획 구현", &words::fold(word));
        let title = title.map(|title| match title.split_once([':', '—']) {
            Some((lead, topic)) if lead.split_whitespace().all(is_filler) => topic,
            _ => title.trim_end_matches("Implementation Plan").trim_end_matches([' ', '-', '—']),
        });
        let says_something = |it: &&str| {
            !words::slug(it, usize::MAX).split('-').all(|word| word.is_empty() || is_filler(word))
        };
        let first_step = self.plan.steps.first().map(|step| step.text.as_str());
        words::one_line(
            title.into_iter().chain(first_step).find(says_something).unwrap_or(Doc::Plan.name()),
        )
    }

    pub fn unsettled(&self) -> Vec<Finding> {
        warnings(&self.document, &self.plan)
    }

    /// Makes the folder, approved from its first moment, and binds it. Nothing is committed.
    pub fn adopt(&self, project: &Project) -> Result<Work> {
        let (person, clock) = (project.git().person(), project.env.clock);
        let _lock = project.state().lock("new")?;
        let name = create::free_name(project, &self.topic())?;
        let blank = create::without_approval(Doc::Plan, self.document.text.clone(), self.lang)?;
        let path = format!("{}/{name}/{}", super::ROOT, Doc::Plan.file());
        let blank = Document::at(Doc::Plan, &path, blank);
        let unsealed = write::dated(&blank, self.lang, clock.today(), person.name.as_deref());
        let stamp = Stamp::of(Format::Loop2, &unsealed, [], &Plan::read(&unsealed.outline));
        let said = Said::Approved {
            text: Some(stamp.text),
            requirements: Default::default(),
            is_forced: false,
        };
        let sealed = write::seal(&unsealed, Stamp { by: person.email.clone(), ..stamp })
            .ok_or_else(|| Error::refused(msg::no_place_for_approval(&path)))?;
        history::keep_copy(project, &sealed)?;
        let approved = Entry::new(Stage::Plan, msg::log_accepted_in_plan_mode, Stage::Implement);
        let entries =
            [create::start_entry(Stage::Plan, project.head()), approved.word(&person, said)];
        let log = create::first_log(project, self.lang, entries);
        let work =
            create::place(project, &name, &[(Doc::Plan.file(), sealed.text), (log::FILE, log)])?;
        drift::record_tick(project, &work, 0);
        Ok(work)
    }

    /// Whether this work is what adopting the plan would make once more.
    pub fn is_in(&self, work: &Work) -> bool {
        let is_same = |plan: &Document| {
            plan.fingerprint(Format::Loop2)
                == self
                    .document
                    .version(write::blank(&self.document, self.lang))
                    .fingerprint(Format::Loop2)
        };
        work.gate_is_open() && work.document(Doc::Plan).is_some_and(is_same)
    }

    /// Keeps it for `loop approve --held`, and returns the name that this takes. A name stands for
    /// one text, so that a command given for one plan cannot approve a later one.
    pub fn hold(&self, project: &Project) -> Result<String> {
        let (dir, text) = (project.state().dir()?.sub(HELD)?, &self.document.text);
        let topic = words::slug(&self.topic(), 40);
        let name = format!("{topic}-{:.4}", crate::base::Digest::of(text.raw()).to_string());
        let is_earlier_version =
            |it: &&String| it.rsplit_once('-').is_some_and(|(other, _)| other == topic);
        for earlier in Held::names(project)?.iter().filter(is_earlier_version) {
            dir.remove(&format!("{earlier}.md"))?;
        }
        dir.write(&format!("{name}.md"), text).map(|()| name)
    }
}

/// The person has said yes already, so none of it refuses.
fn warnings(document: &Document, plan: &Plan) -> Vec<Finding> {
    let damage = document.outline.damage.iter().map(|it| it.finding(&document.path));
    let all = damage.chain(unsettled::of_document(document, plan));
    all.map(|finding| Finding { severity: Severity::Warning, ..finding }).collect()
}

impl Work {
    /// What is unsettled in a plan that was adopted.
    pub fn open_points(&self) -> Vec<Finding> {
        self.document(Doc::Plan).map_or(Vec::new(), |document| warnings(document, &self.plan))
    }
}

/// A plan that waits in `.loop/state/plans`.
pub struct Held {
    pub draft: Draft,
    dir: Dir,
    file: String,
}

impl Held {
    pub fn names(project: &Project) -> Result<Vec<String>> {
        let entries = project.state().existing()?.sub(HELD)?.entries()?;
        Ok(entries.iter().filter_map(|it| it.name.strip_suffix(".md")).map(String::from).collect())
    }

    /// What adopts and approves the plan of this name.
    pub fn command(name: &str) -> String {
        format!("loop approve --held {}", words::quote(name))
    }

    pub fn named(project: &Project, name: &str) -> Result<Self> {
        let dir = project.state().existing()?.sub(HELD)?;
        let file = format!("{}.md", words::slug(name, usize::MAX));
        let Some(text) = dir.read(&file)? else {
            let others = Self::names(project)?.into_iter().take(10).map(|it| Self::command(&it));
            return Err(Error::refused(msg::no_held_plan(name)).hints(others));
        };
        Ok(Self { draft: Draft::read(project, text), dir, file })
    }

    pub fn adopt(self, project: &Project) -> Result<Work> {
        let work = self.draft.adopt(project)?;
        self.dir.remove(&self.file).map(|()| work)
    }
}
