//! What a comment is on, and where that line has got to since.

use crate::{
    base::{Digest, Error, Result, Text, paths},
    messages as msg,
    project::Project,
    text::{secret, words},
    work::{Doc, Folder, Work, approval::Format, spec::RequirementId},
};
use serde::Serialize;
use std::{collections::HashMap, fmt};

const QUOTE_CHARS: usize = 400;
/// Below this share of common letter pairs, a line is another line.
const LEAST_LIKENESS: f64 = 0.55;

/// A file, and perhaps a line of it, as a person names them.
#[derive(Debug, Clone)]
pub struct Target {
    /// From the project's root.
    pub path: String,
    pub line: Option<usize>,
}

impl Target {
    /// `spec.md:8`, `설계`, `R2` or `src/a.rs:12`. A path is from the present folder, or else from the root.
    pub fn parse(project: &Project, work: &Work, typed: &str) -> Result<Self> {
        if let Ok(id) = typed.parse::<RequirementId>() {
            let requirement = work.spec.requirements.get(&id);
            let line = requirement
                .ok_or_else(|| Error::refused(msg::no_such_requirement(work.name(), id)))?
                .line;
            return Ok(Self { path: work.path_of(Doc::Spec), line: Some(line) });
        }
        // Of `a.rs:12-20` and `a.rs:12:5`, the line is 12.
        let is_position = |rest: &str| {
            rest.starts_with(|c: char| c.is_ascii_digit()) && !rest.contains(char::is_alphabetic)
        };
        let split =
            typed.match_indices(':').map(|(at, _)| at).find(|at| is_position(&typed[at + 1..]));
        let (name, position) =
            split.map_or((typed, None), |at| (&typed[..at], Some(&typed[at + 1..])));
        let number =
            |text: &str| text.split(['-', ':']).next().and_then(|it| it.parse().ok()).unwrap_or(0);
        let own = name
            .parse::<Doc>()
            .ok()
            .filter(|doc| paths::file_name(name) == name && work.document(*doc).is_some());
        let places =
            [project.env.cwd.join(name), project.root.join(name), work.folder.dir.join(name)];
        let found =
            || project.relative(&paths::resolve(places.iter().find(|place| place.is_file())?));
        let path = own.map(|doc| work.path_of(doc)).or_else(found);
        Ok(Self {
            path: path.ok_or_else(|| Error::refused(msg::no_file_to_comment_on(name)))?,
            line: position.map(number),
        })
    }
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Anchor {
    /// From the project's root, wherever the work's folder is now.
    pub path: String,
    #[serde(skip)]
    pub doc: Option<Doc>,
    /// Where the line is now. `None` for a whole file, and for a line that is gone.
    pub line: Option<usize>,
    /// The line as it was.
    pub quote: Option<String>,
    /// The words in it, or from it on, that the author marked.
    pub selected: Option<String>,
    /// The line no longer reads as it is quoted.
    pub outdated: bool,
    /// The lines above and below it, which tell it from its twins.
    #[serde(skip)]
    pub(super) neighbours: [Digest; 2],
    /// The fingerprint of the document that was read.
    #[serde(skip)]
    pub version: Option<Digest>,
}

impl fmt::Display for Anchor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.doc.map_or(self.path.as_str(), |doc| doc.file()))?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

/// The lines of a file that are not blank, each with its number, as they are compared.
struct Lines(Vec<(usize, String)>);

/// Indentation and a tick do not make it another line.
fn essence(line: &str) -> String {
    words::shorten(&words::one_line(line), QUOTE_CHARS).replacen("[x] ", "[ ] ", 1)
}

impl Lines {
    fn of(text: &Text) -> Self {
        let clean = text.clean();
        let lines = clean.lines().map(essence).zip(1..).map(|(line, number)| (number, line));
        Self(lines.filter(|(_, line)| !line.is_empty()).collect())
    }

    fn neighbours(&self, index: usize) -> [Digest; 2] {
        let digest = |index: Option<usize>| {
            Digest::of(index.and_then(|it| self.0.get(it)).map_or("", |(_, line)| line))
        };
        [digest(index.checked_sub(1)), digest(Some(index + 1))]
    }

    /// The line that is most like the quoted one, by its own words and by those around it.
    fn best_for(&self, anchor: &Anchor, quote: &str) -> Option<&(usize, String)> {
        let has_twin = self.0.iter().any(|(_, line)| line == quote);
        let score = |index: usize| {
            let (number, line) = &self.0[index];
            let shared = self
                .neighbours(index)
                .iter()
                .zip(&anchor.neighbours)
                .filter(|(now, then)| now == then)
                .count();
            let is_placed = shared == 2;
            let likeness = match line == quote {
                true => 1.0,
                false if has_twin && !is_placed => return None,
                // It stood beside the quoted line, and has moved up into its place.
                false if anchor.neighbours.contains(&Digest::of(line)) => return None,
                false => strsim::sorensen_dice(line, quote),
            };
            // Rewritten where it stood, it beats a twin that has one of its neighbours.
            let signs = shared + usize::from(is_placed && Some(*number) == anchor.line);
            let points = ((likeness + 0.55 * signs as f64) * 1000.0) as usize;
            let nearness = std::cmp::Reverse(number.abs_diff(anchor.line.unwrap_or(0)));
            (is_placed || likeness >= LEAST_LIKENESS).then_some((points, nearness, index))
        };
        (0..self.0.len()).filter_map(score).max().map(|(.., index)| &self.0[index])
    }
}

impl Anchor {
    /// What has become of the quoted line, unless it is as it was.
    pub fn fate(&self) -> Option<&'static str> {
        self.outdated.then(|| {
            if self.line.is_some() { msg::line_has_changed() } else { msg::line_is_gone() }
        })
    }

    /// `text` is the version that the author read, if that need not be what is on disk.
    pub(super) fn new(
        project: &Project,
        work: &Work,
        target: Target,
        text: Option<&Text>,
    ) -> Result<Self> {
        let Target { path, line } = target;
        let document = work.documents.iter().find(|document| document.path == path);
        let read = match text {
            Some(text) => text.clone(),
            None => project
                .root
                .read(&path)?
                .ok_or_else(|| Error::refused(msg::no_file_to_comment_on(&path)))?,
        };
        let mut anchor = Self { doc: document.map(|it| it.doc), path, ..Self::default() };
        if let Some(version) = document.map(|document| document.version(read.clone())) {
            crate::work::approval::history::keep_copy(project, &version)?;
            anchor.version = Some(version.fingerprint(Format::Loop2));
        }
        let Some(line) = line else { return Ok(anchor) };
        if !(1..=read.line_count()).contains(&line) {
            return Err(Error::refused(msg::no_such_line(&anchor.path, line, read.line_count())));
        } else if anchor.doc.is_none() && project.ignores(&anchor.path) {
            return Err(Error::refused(msg::ignored_file_is_not_quoted(&anchor.path)));
        }
        // A blank line is taken for the text below it.
        let lines = Lines::of(&secret::hide_lines(&read.clean()).as_str().into());
        let index = lines
            .0
            .partition_point(|(number, _)| *number < line)
            .min(lines.0.len().saturating_sub(1));
        if let Some((number, quote)) = lines.0.get(index) {
            (anchor.line, anchor.quote) = (Some(*number), Some(quote.clone()));
            anchor.neighbours = lines.neighbours(index);
        }
        Ok(anchor)
    }

    /// A file of the work is named from its folder, which `archive` moves.
    pub(super) fn stored_path(&self, folder: &Folder) -> String {
        match self.path.strip_prefix(&format!("{}/", folder.path)) {
            Some(own) => format!("./{own}"),
            None => self.path.clone(),
        }
    }

    pub(super) fn of_stored_path(folder: &Folder, stored: &str) -> Self {
        let own = stored.strip_prefix("./");
        let path = own.map_or_else(|| stored.to_owned(), |own| folder.path_of(own));
        Self { path, doc: own.and_then(Doc::of_file), ..Self::default() }
    }
}

/// Moves each to where its line is now. A file that cannot be read has lost its lines.
pub(super) fn follow<'a>(project: &Project, anchors: impl Iterator<Item = &'a mut Anchor>) {
    let mut files = HashMap::new();
    for anchor in anchors {
        let Some(quote) = anchor.quote.as_deref().map(essence) else { continue };
        let read = |path: &String| Lines::of(&project.root.read_or_empty(path));
        let found =
            files.entry(anchor.path.clone()).or_insert_with_key(read).best_for(anchor, &quote);
        anchor.outdated = found.is_none_or(|(_, line)| *line != quote);
        anchor.line = found.map(|(number, _)| *number);
    }
}
