//! Earlier versions of a document: the one that a hand-typed line approved, and the one that a
//! stamp describes.

use super::Stamp;
use crate::{
    base::{Digest, Result, Text},
    git::{Oid, Repo},
    project::Project,
    work::{Doc, Document, Work, plan::Plan},
};
use std::collections::HashMap;

/// How far back to look for the text to show in a diff.
const DIFF_SEARCH: usize = 2000;

/// Tests the versions of one document, reading each once.
struct Versions<'a, F> {
    repo: &'a Repo,
    document: &'a Document,
    test: F,
    seen: HashMap<Oid, bool>,
}

impl<'a, F: Fn(&Document) -> bool> Versions<'a, F> {
    fn new(repo: &'a Repo, document: &'a Document, test: F) -> Self {
        Self { repo, document, test, seen: HashMap::new() }
    }

    fn holds_at(&mut self, commit: Oid) -> Result<bool> {
        let Some(blob) = self.repo.entry(commit, &self.document.path)? else { return Ok(false) };
        let read = || {
            self.repo
                .text(blob)
                .is_some_and(|text| (self.test)(&Document::of_text(self.document.doc, text)))
        };
        Ok(*self.seen.entry(blob).or_insert_with(read))
    }

    /// The oldest commit of the unbroken run, back from HEAD, in which the test holds.
    fn first_of_run(&mut self) -> Result<Option<Oid>> {
        let (mut oldest, mut candidates) = (None, Vec::from_iter(self.repo.head()));
        while let Some(commit) = candidates.pop() {
            if self.holds_at(commit)? {
                oldest = Some(commit);
                candidates = self.repo.commit(commit)?.parents.into_iter().rev().collect();
            }
        }
        Ok(oldest)
    }
}

/// The commit that first had a dated line in this document.
pub fn first_approval(repo: &Repo, document: &Document) -> Result<Option<Oid>> {
    Versions::new(repo, document, |version| version.dated_line().is_some()).first_of_run()
}

/// What a hand-typed line approved: the documents as they were first committed with it.
/// `None` while the line is not committed.
pub(super) fn hand_typed(
    project: &Project,
    work: &Work,
    document: &Document,
) -> Result<Option<Stamp>> {
    let (true, Some(line)) = (project.in_git, &document.line) else { return Ok(None) };
    let repo = project.repo()?;
    let Some(head) = repo.head() else { return Ok(None) };
    project.state().cached(
        &Digest::of(&document.path).to_string(),
        format!("{head} {}", line.value),
        || {
            let same_line =
                |version: &Document| version.line.as_ref().is_some_and(|other| other.same_as(line));
            let Some(commit) = Versions::new(repo, document, same_line).first_of_run()? else {
                return Ok(None);
            };
            let then: Vec<_> = Doc::ALL
                .into_iter()
                .filter(|doc| *doc <= document.doc)
                .filter_map(|doc| {
                    Some(Document::of_text(doc, repo.text_at(commit, &work.path_of(doc))?))
                })
                .collect();
            Ok(then.last().map(|own| Stamp::new(own, &then, &Plan::read(&own.outline))))
        },
    )
}

fn copy_name(text: Digest) -> String {
    format!("approved/{text}.md")
}

/// Keeps what is being approved, for the diff of an approval that is never committed as it is.
pub fn keep_copy(project: &Project, document: &Document) -> Result<()> {
    project
        .state()
        .dir()?
        .write_state(&copy_name(document.fingerprint()), document.text.raw().as_bytes())
}

/// The document as it was last approved, if that differs from now and can still be found.
pub fn approved_version(project: &Project, document: &Document) -> Option<Document> {
    let wanted = document
        .approval
        .basis
        .as_ref()
        .map(|basis| basis.text)
        .filter(|text| *text != document.fingerprint())?;
    let copy = || project.state().existing().ok()?.read(&copy_name(wanted)).ok()?;
    let committed = || -> Option<Text> {
        let repo = project.repo().ok()?;
        let mut versions = Versions::new(repo, document, |version| version.fingerprint() == wanted);
        let line_of_commits = std::iter::successors(repo.head(), |commit| {
            repo.commit(*commit).ok()?.parents.first().copied()
        });
        let commit = line_of_commits
            .take(DIFF_SEARCH)
            .find(|commit| versions.holds_at(*commit).unwrap_or(false))?;
        repo.text_at(commit, &document.path)
    };
    copy().or_else(committed).map(|text| Document::of_text(document.doc, text))
}
