//! `loop.md`, the append-only log: `- YYYY-MM-DD HH:MM | stage | result | 다음: stage`.

use super::{Folder, Stage};
use crate::{
    base::{Error, Label, Lang, Result, Text, clock::Clock},
    markdown::escape,
};

pub const FILE: &str = "loop.md";
/// The words in a result that other commands look for.
pub const ALREADY_TICKED: &str = "already ticked";
pub const ATTESTED: &str = "attested";
pub const SKIPPED: &str = "skipped step";
pub const FORCED: &str = "forced";

#[derive(Default)]
pub struct Log {
    pub exists: bool,
    pub unreadable: Option<Error>,
    pub lang: Option<Lang>,
    pub results: Vec<String>,
    stage: Option<Stage>,
    pub next: Option<Stage>,
}

impl Log {
    pub fn parse(read: Result<Text>) -> Self {
        let mut log = Self { exists: true, ..Self::default() };
        let text = match read {
            Ok(text) => text,
            Err(error) => return Self { unreadable: Some(error), ..log },
        };
        for line in text.clean().lines() {
            let mut cells =
                line.trim_start_matches([' ', '-', '*', '+', '|']).split('|').map(str::trim);
            let dated =
                cells.next().is_some_and(|time| time.starts_with(|c: char| c.is_ascii_digit()));
            if let (true, Some(stage), Some(result)) = (dated, cells.next(), cells.next()) {
                log.lang = Some(Lang::of(stage));
                log.stage = Stage::named(stage);
                log.next = cells.find_map(|cell| Stage::named(Label::NEXT.value(cell)?));
                log.results.push(result.to_owned());
            }
        }
        log
    }

    pub fn of(folder: &Folder) -> Self {
        folder.dir.read(FILE).transpose().map(Self::parse).unwrap_or_default()
    }

    pub fn is_finished(&self) -> bool {
        self.stage == Some(Stage::Finished)
            || self.results.last().is_some_and(|result| result.eq_ignore_ascii_case("done"))
    }
}

pub struct Entry<'a> {
    pub stage: Stage,
    pub result: &'a str,
    pub next: Option<Stage>,
}

impl Entry<'_> {
    pub fn line(&self, clock: Clock, lang: Lang) -> String {
        let result = escape::inline(self.result).replace('|', "¦");
        let next = self.next.map_or("-", |stage| stage.name(lang));
        format!(
            "- {} | {} | {result} | {}: {next}",
            clock.local().strftime("%Y-%m-%d %H:%M"),
            self.stage.name(lang),
            Label::NEXT.text(lang)
        )
    }

    /// The caller holds the work's lock.
    pub fn append(&self, project: &crate::project::Project, work: &super::Work) -> Result<()> {
        let mut text = work.folder.dir.read(FILE)?.unwrap_or_default();
        text.append(&self.line(project.env.clock, work.lang(project)));
        work.folder.dir.write(FILE, &text)
    }
}
