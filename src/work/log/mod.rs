//! `loop.md`, the log: a set of records. A merge may put its lines in any order.

pub mod branches;
mod record;

pub use record::{Event, Record};

use super::{
    Folder, Stage, Work,
    word::{Said, Word},
};
use crate::{
    base::{Error, Result, Text, clock::Clock},
    git::Branch,
    messages::{self as msg, Lang, Worded},
    project::Project,
    text::secret,
    work::active,
};

pub const FILE: &str = "loop.md";

#[derive(Default)]
pub struct Log {
    pub exists: bool,
    pub unreadable: Option<Error>,
    /// Oldest first, whatever their places in the file.
    pub records: Vec<Record>,
    /// The branches that only a tick has recorded, each in a file of its own.
    pub ticked_on: Vec<Branch>,
}

impl Log {
    pub fn parse(read: Result<Text>) -> Self {
        let text = match read {
            Ok(text) => text,
            Err(error) => {
                return Self { exists: true, unreadable: Some(error), ..Self::default() };
            }
        };
        let mut records: Vec<_> =
            items(&text.clean()).iter().filter_map(|it| Record::parse(it)).collect();
        records.sort_by(|one, other| sort_key(one).cmp(&sort_key(other)));
        // A merge by union may keep a line twice.
        records.dedup();
        Self { exists: true, records, ..Self::default() }
    }

    pub fn of(folder: &Folder) -> Self {
        folder.dir.read(FILE).transpose().map(Self::parse).unwrap_or_default()
    }

    /// Every branch of its own that the work has been on.
    pub fn branches(&self) -> impl Iterator<Item = &Branch> {
        self.records.iter().filter_map(|record| record.branch.as_ref()).chain(&self.ticked_on)
    }

    /// Whether the work was started before its log said so in a comment, as format `loop:1` has it.
    pub fn predates_wide_reading(&self) -> bool {
        let started = Worded::new(msg::log_started);
        let is_old_start =
            |it: &Record| it.event == Event::Remark && started.both().contains(&it.text.as_str());
        self.records.first().is_some_and(is_old_start)
    }

    pub fn base(&self) -> Option<&str> {
        self.records.iter().find_map(|record| match &record.event {
            Event::Started { base } => base.as_deref(),
            _ => None,
        })
    }

    pub fn lang(&self) -> Option<Lang> {
        self.records.first().map(|record| record.lang)
    }

    /// Each word with its record, oldest first.
    pub fn words(&self) -> impl DoubleEndedIterator<Item = (&Said, &Record)> {
        self.records.iter().filter_map(|record| Some((record.said()?, record)))
    }

    pub fn forced_finish(&self) -> Option<&Record> {
        self.records.iter().find(|record| record.said() == Some(&Said::ForcedFinish))
    }

    /// The shape of the plan at each finish that was not forced, where its record has it. A
    /// requirement that has reopened tasks since ends a finish.
    pub fn finishes(&self) -> impl Iterator<Item = Option<crate::base::Digest>> {
        let reopened = self.records.iter().rfind(|it| matches!(it.event, Event::Reopened { .. }));
        self.records.iter().filter_map(move |record| {
            let Event::Finished { shape } = record.event else { return None };
            // In a log kept by hand, `done` at another stage is the end only if nothing followed.
            let is_end =
                record.stage == Some(Stage::Finished) || self.records.last() == Some(record);
            (is_end && reopened.is_none_or(|it| it.order < record.order)).then_some(shape)
        })
    }

    /// Whether any record could make the work finished. Only its plan can tell whether one does.
    pub fn may_be_finished(&self) -> bool {
        !self.exists || self.forced_finish().is_some() || self.finishes().next().is_some()
    }
}

fn sort_key(record: &Record) -> impl Ord {
    (record.order, &record.time, record.stage, &record.text)
}

/// The lines of the log, each joined with those that a formatter has wrapped it into.
fn items(text: &str) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let is_item = ["- ", "* ", "+ "].iter().any(|it| line.trim_start().starts_with(it));
        match items.last_mut().filter(|_| line.starts_with(' ') && !is_item) {
            Some(item) => item.extend([" ", line.trim()]),
            None => items.push(line.to_owned()),
        }
    }
    items
}

/// A record that is yet to be written.
pub struct Entry {
    pub stage: Stage,
    pub text: Worded,
    pub next: Option<Stage>,
    pub event: Event,
}

impl Entry {
    /// `text` is worded in both languages, and the log takes the team's.
    pub fn new<T: Into<String>>(
        stage: Stage,
        text: impl Fn() -> T,
        next: impl Into<Option<Stage>>,
    ) -> Self {
        Self { stage, text: Worded::new(text), next: next.into(), event: Event::Remark }
    }

    pub fn of(self, event: Event) -> Self {
        Self { event, ..self }
    }

    pub fn word(self, by: &crate::git::Person, said: Said) -> Self {
        self.of(Event::Word(Word { by: by.email.clone().or_else(|| by.name.clone()), said }))
    }

    pub fn line(self, clock: Clock, lang: Lang, order: u32, branch: Option<Branch>) -> String {
        let Self { stage, text, next, event } = self;
        let time = clock.local().strftime("%Y-%m-%d %H:%M").to_string();
        let text = secret::hide(text.text(lang)).into_owned();
        Record { time, order, lang, stage: Some(stage), text, next, event, branch }.line()
    }
}

/// The caller holds the work's lock.
pub fn append(
    project: &Project,
    work: &Work,
    entries: impl IntoIterator<Item = Entry>,
) -> Result<()> {
    let mut entries = entries.into_iter().peekable();
    if entries.peek().is_none() {
        return Ok(());
    }
    let mut text = work.folder.dir.read(FILE)?.unwrap_or_default();
    let highest = Log::parse(Ok(text.clone())).records.last().map_or(0, |record| record.order);
    let lang = work.team_lang(project);
    let mut branch = branches::unrecorded(project, work).cloned();
    let is_new_here = branch.is_some();
    let line = |(entry, count): (Entry, u32)| {
        entry.line(project.env.clock, lang, highest.saturating_add(count), branch.take())
    };
    text.append(&crate::text::words::join(entries.zip(1..).map(line), "\n"));
    if is_new_here {
        active::settle_here(project, work)?;
    }
    work.folder.dir.write(FILE, &text)
}
