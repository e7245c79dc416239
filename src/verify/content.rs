//! One digest for the source as it stands on disk, however much of it is committed.
//!
//! It is the XOR of a digest for each (path, blob id). HEAD's share is cached, so the cost is that
//! of `git status`, and nothing is written to `.git`.

use crate::{
    base::{Digest, Result, clock::Moment},
    git::Oid,
    memory::Memory,
    project::Project,
};
use std::collections::BTreeSet;

/// The source files that differ from HEAD.
pub struct Dirty(pub BTreeSet<String>);

/// Tells source from the rest, among paths that git does not ignore.
pub fn source_filter(project: &Project) -> impl Fn(&str) -> bool {
    let memory = Memory::locate(project)
        .ok()
        .and_then(|memory| project.relative(memory.dir.path()))
        .map(|folder| folder + "/");
    move |path| {
        project.is_source(path) && !memory.as_ref().is_some_and(|folder| path.starts_with(folder))
    }
}

fn member(path: &str, blob: &[u8]) -> Digest {
    Digest::of([path.as_bytes(), b"\0", blob].concat())
}

impl Dirty {
    pub fn scan(project: &Project) -> Result<Self> {
        project.repo()?;
        let is_source = source_filter(project);
        Ok(Self(
            project
                .git()
                .status(&[])?
                .into_iter()
                .map(|changed| changed.path)
                .filter(|path| is_source(path))
                .collect(),
        ))
    }

    pub fn content(&self, project: &Project) -> Result<Digest> {
        let (repo, head) = (project.repo()?, project.head());
        let mut digest = head.map_or(Ok(Digest::default()), |head| committed(project, head))?;
        let mut files = Vec::new();
        for path in &self.0 {
            let place = project.root.join(path);
            if let Some(old) = head.map(|head| repo.file_id(head, path)).transpose()?.flatten() {
                digest ^= member(path, old.as_bytes());
            }
            match place.symlink_metadata() {
                Ok(found) if found.is_symlink() => {
                    digest ^= member(
                        path,
                        repo.blob_id(place.read_link()?.as_os_str().as_encoded_bytes())?.as_bytes(),
                    )
                }
                Ok(found) if found.is_file() => files.push(path),
                Ok(_) if place.join(".git").exists() => {
                    let inner = project.at(&place);
                    let dirty = Self::scan(&inner)?;
                    let state = if dirty.0.is_empty() {
                        inner.head().map(|head| head.as_bytes().to_vec())
                    } else {
                        Some(dirty.content(&inner)?.to_string().into_bytes())
                    };
                    digest ^= member(path, &state.unwrap_or_default());
                }
                _ => {}
            }
        }
        if !files.is_empty() {
            // Only git knows the filters that turn a working file into a blob.
            let quoted: String = files
                .iter()
                .map(|path| {
                    format!(
                        "\"{}\"\n",
                        path.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n")
                    )
                })
                .collect();
            let ids = project.git().run_with_input(&["hash-object", "--stdin-paths"], &quoted)?;
            for (path, id) in files.iter().zip(ids.lines().filter_map(|id| repo.parse_id(id))) {
                digest ^= member(path, id.as_bytes());
            }
        }
        Ok(digest)
    }

    /// Whether any source changed after `since`, when HEAD was `head_then`.
    pub fn changed_since(
        &self,
        project: &Project,
        since: Moment,
        head_then: Option<Oid>,
    ) -> Result<bool> {
        // A deleted file leaves its time on the nearest folder that is still there.
        let touched = |path: &String| {
            project
                .root
                .join(path)
                .ancestors()
                .find_map(|place| place.symlink_metadata().ok())
                .is_some_and(|found| Moment::changed(&found) > since)
        };
        if self.0.iter().any(touched) {
            return Ok(true);
        }
        let repo = project.repo()?;
        // Switching to an older commit is not writing code.
        let Some(head) = repo.head().filter(|head| {
            Some(*head) != head_then
                && repo.commit(*head).is_ok_and(|commit| commit.seconds >= since.seconds())
        }) else {
            return Ok(false);
        };
        let is_source = source_filter(project);
        Ok(repo
            .changed_between(head_then, head)?
            .iter()
            .any(|path| is_source(path) && touched(path)))
    }
}

fn committed(project: &Project, head: Oid) -> Result<Digest> {
    project.state().cached("content", format!("{head} {:?}", project.config.source), || {
        let (is_source, mut digest) = (source_filter(project), Digest::default());
        project.repo()?.each_file(head, "", |path, blob| {
            digest ^=
                if is_source(path) { member(path, blob.as_bytes()) } else { Digest::default() }
        })?;
        Ok(digest)
    })
}

pub fn now(project: &Project) -> Result<Digest> {
    Dirty::scan(project)?.content(project)
}
