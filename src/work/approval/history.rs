//! Earlier versions of a document: in git, and as they were when they were approved.

use super::Format;
use crate::{
    base::{Digest, Result},
    git::{Oid, Repo},
    project::Project,
    work::Document,
};
use std::collections::HashMap;

/// How many changes of a work folder are searched for one version.
const CHANGES_SEARCHED: usize = 2000;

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
        if let Some(known) = self.seen.get(&blob) {
            return Ok(*known);
        }
        let version = self.repo.text(blob)?.map(|text| self.document.version(text));
        Ok(*self.seen.entry(blob).or_insert(version.is_some_and(|version| (self.test)(&version))))
    }

    /// The first of a commit's parents at which the test holds, and whether it is the very first.
    fn holding_parent(&mut self, commit: Oid) -> Result<Option<(Oid, bool)>> {
        for (index, parent) in self.repo.commit(commit)?.parents.into_iter().enumerate() {
            if self.holds_at(parent)? {
                return Ok(Some((parent, index == 0)));
            }
        }
        Ok(None)
    }

    fn nth_change(&self, head: Oid, nth: usize) -> Result<Option<Oid>> {
        let (folder, _) = self.document.path.rsplit_once('/').unwrap_or_default();
        self.repo.nth_change(head, folder, nth)
    }
}

/// The oldest commit of the unbroken run, back from HEAD, in which the document passes a test.
fn start_of_run(
    repo: &Repo,
    document: &Document,
    test: impl Fn(&Document) -> bool,
) -> Result<Option<Oid>> {
    let mut versions = Versions::new(repo, document, test);
    let Some(head) = repo.try_head()? else { return Ok(None) };
    if !versions.holds_at(head)? {
        return Ok(None);
    }
    // Along first parents, only the commits that changed the folder can end the run.
    let (mut oldest, mut nth) = (head, 0);
    while let Some(change) = versions.nth_change(head, nth)? {
        (oldest, nth) = (change, nth + 1);
        if !matches!(versions.holding_parent(change)?, Some((_, true))) {
            break;
        }
    }
    // Where a merge brought it in, the run goes on in the branch that was merged.
    while let Some((parent, _)) = versions.holding_parent(oldest)? {
        oldest = parent;
    }
    Ok(Some(oldest))
}

/// The commit that first had a dated line in this document.
pub fn first_approval(repo: &Repo, document: &Document) -> Result<Option<Oid>> {
    start_of_run(repo, document, |version| version.dated_line().is_some())
}

/// The commit that first had the approval line which this document has now.
pub fn first_with_this_line(project: &Project, document: &Document) -> Result<Option<Oid>> {
    let Some(line) = document.line.as_ref().filter(|_| project.in_git) else { return Ok(None) };
    let same_line =
        |version: &Document| version.line.as_ref().is_some_and(|it| it.is_same_act(line));
    start_of_run(project.repo()?, document, same_line)
}

/// The newest committed version that passes a test.
pub fn newest(
    project: &Project,
    document: &Document,
    test: impl Fn(&Document) -> bool,
) -> Result<Option<Document>> {
    if !project.in_git {
        return Ok(None);
    }
    let repo = project.repo()?;
    let Some(head) = repo.try_head()? else { return Ok(None) };
    let mut versions = Versions::new(repo, document, test);
    for nth in 0..CHANGES_SEARCHED {
        let Some(change) = versions.nth_change(head, nth)? else { break };
        if versions.holds_at(change)? {
            return Ok(repo.text_at(change, &document.path)?.map(|text| document.version(text)));
        }
    }
    Ok(None)
}

fn copy_name(text: Digest) -> String {
    format!("approved/{text}.md")
}

/// Keeps what is being approved, for the diff of an approval that is never committed as it is.
pub fn keep_copy(project: &Project, document: &Document) -> Result<()> {
    let name = copy_name(document.fingerprint(Format::Loop2));
    project.state().dir()?.write_state(&name, document.text.raw().as_bytes())
}

/// The version with this fingerprint, if it can still be found.
pub fn find(
    project: &Project,
    document: &Document,
    format: Format,
    text: Digest,
) -> Result<Option<Document>> {
    if let Some(copy) = project.state().existing()?.read(&copy_name(text))? {
        return Ok(Some(document.version(copy)));
    }
    // Of the versions that `loop:1` cannot tell apart, the approved one is the first with this line.
    if format == Format::Loop1
        && let Some(commit) = first_with_this_line(project, document)?
        && let Some(first) =
            project.repo()?.text_at(commit, &document.path)?.map(|it| document.version(it))
        && first.fingerprint(format) == text
    {
        return Ok(Some(first));
    }
    newest(project, document, |version| version.fingerprint(format) == text)
}

/// The document as it was last approved, if that differs from now. It is only shown, so one that
/// cannot be read is as good as lost.
pub fn approved_version(project: &Project, document: &Document) -> Option<Document> {
    let basis = document.approval.basis.as_ref()?;
    let differs = basis.text != document.fingerprint(basis.format);
    differs.then(|| find(project, document, basis.format, basis.text).ok().flatten())?
}
