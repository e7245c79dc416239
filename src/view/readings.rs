//! What the page has shown. A comment is on the text that its author read, and a change is shown against it.

use super::address::Query;
use crate::{
    base::{Digest, Text},
    git::Person,
    project::Project,
};
use std::collections::VecDeque;

const MOST_BYTES: usize = 6 << 20;
const MOST_DIAGRAMS: usize = 200;

#[derive(Default)]
pub struct Readings {
    /// The versions of documents with their paths, the oldest first.
    texts: VecDeque<(String, Text)>,
    diagrams: VecDeque<(Digest, String)>,
    reader: Option<Person>,
}

/// Names a text to the byte, and so its line numbers too.
pub fn edition(text: &Text) -> Digest {
    Digest::of(text.raw())
}

impl Readings {
    pub fn note(&mut self, path: &str, text: &Text) {
        if !self.texts.iter().any(|(other, known)| other == path && known == text) {
            self.texts.push_back((path.to_owned(), text.clone()));
        }
        while self.texts.len() > 1
            && self.texts.iter().map(|(_, it)| it.raw().len()).sum::<usize>() > MOST_BYTES
        {
            self.texts.pop_front();
        }
    }

    fn of<'a>(&'a self, path: &str) -> impl Iterator<Item = &'a Text> {
        self.texts.iter().filter(move |(other, _)| other == path).map(|(_, text)| text)
    }

    pub fn first(&self, path: &str) -> Option<&Text> {
        self.of(path).next()
    }

    pub fn find(&self, path: &str, wanted: Digest) -> Option<&Text> {
        self.of(path).find(|text| edition(text) == wanted)
    }

    /// The person has settled what they read so far.
    pub fn forget(&mut self, path: &str) {
        self.texts.retain(|(other, _)| other != path);
    }

    /// The address of its picture.
    pub fn offer_diagram(&mut self, source: &str) -> String {
        let id = Digest::of(source);
        self.diagrams.retain(|(other, _)| *other != id);
        self.diagrams.push_front((id, source.to_owned()));
        self.diagrams.truncate(MOST_DIAGRAMS);
        Query::default().with("id", id).at("diagram")
    }

    pub fn diagram(&self, query: &Query) -> String {
        let id = query.get("id").and_then(|id| id.parse::<Digest>().ok());
        self.diagrams
            .iter()
            .find(|(other, _)| Some(*other) == id)
            .map(|(_, it)| it.clone())
            .unwrap_or_default()
    }

    /// Asking git takes longer than all the rest of an overview.
    pub fn reader(&mut self, project: &Project) -> &Person {
        self.reader.get_or_insert_with(|| project.git().person())
    }
}
