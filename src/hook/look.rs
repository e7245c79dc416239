//! Behind a shut gate, a look at the tree after each command, since no table knows every program
//! that writes. It reports, and reverts nothing.

use super::{Hook, audit};
use crate::project::notify;
use crate::{
    base::{Digest, Result, clock::Moment},
    evidence::{changed_at, source_filter},
    git::Oid,
    messages as msg,
    project::Project,
    text::words,
    work::{WorkName, active, early},
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const STATE: &str = "last-look";
const FILES_NAMED: usize = 10;
const MOST_WATCHED: usize = 16;
/// A larger file is known by its size and its time.
const LARGEST_READ: u64 = 4 << 20;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Seen {
    changed: Moment,
    content: Digest,
}

/// The source that differed from HEAD.
#[derive(Serialize, Deserialize)]
struct Look {
    work: WorkName,
    head: Option<String>,
    files: BTreeMap<String, Seen>,
}

fn content(project: &Project, path: &str, changed: Moment) -> Digest {
    let place = project.root.join(path);
    let Ok(found) = place.symlink_metadata() else { return Digest::default() };
    let bytes = (found.is_file() && found.len() <= LARGEST_READ).then(|| std::fs::read(place).ok());
    bytes.flatten().map_or_else(|| Digest::of(format!("{} {changed:?}", found.len())), Digest::of)
}

impl Look {
    /// `earlier` saves reading a file again that has not changed since `began`.
    fn take(project: &Project, work: &WorkName, earlier: Option<(&Self, Moment)>) -> Result<Self> {
        let (is_source, mut files) = (source_filter(project), BTreeMap::new());
        for file in
            project.git().status(&[])?.iter().map(|it| it.path.text()).filter(|it| is_source(it))
        {
            let changed = changed_at(&project.root.join(&file));
            let known = earlier.and_then(|(look, began)| {
                look.files.get(&*file).filter(|it| it.changed == changed && changed < began)
            });
            let seen = known
                .copied()
                .unwrap_or_else(|| Seen { changed, content: content(project, &file, changed) });
            files.insert(file.into_owned(), seen);
        }
        let head = project.repo()?.try_head()?.map(|it| it.to_string());
        Ok(Self { work: work.clone(), head, files })
    }

    fn content_of(&self, path: &str) -> early::Content {
        self.files.get(path).map(|seen| seen.content)
    }

    fn head(&self, project: &Project) -> Option<Oid> {
        project.repo().ok()?.parse_id(self.head.as_ref()?)
    }

    /// The source files in a commit that the command has made on top of the earlier HEAD. A pull, a
    /// merge, a rebase and a switch bring what was written before.
    fn committed_since(
        &self,
        earlier: &Self,
        project: &Project,
        began: Moment,
    ) -> Result<Vec<String>> {
        let (repo, old) = (project.repo()?, earlier.head(project));
        let Some(head) = self.head(project).filter(|head| Some(*head) != old) else {
            return Ok(Vec::new());
        };
        let commit = repo.commit(head)?;
        let is_fetched = project.branch().is_ok_and(|it| repo.upstream(it) == Some(head));
        if commit.seconds < began.seconds() || commit.parents != Vec::from_iter(old) || is_fetched {
            return Ok(Vec::new());
        }
        let (is_source, changed) = (source_filter(project), repo.changed_between(old, head)?);
        Ok(changed.iter().map(|it| it.text().into_owned()).filter(|it| is_source(it)).collect())
    }

    /// The files that a command which ran from `began` has changed.
    fn changes_since(
        &self,
        earlier: &Self,
        project: &Project,
        began: Moment,
    ) -> Result<BTreeSet<String>> {
        let mut paths: BTreeSet<_> =
            self.files.keys().chain(earlier.files.keys()).cloned().collect();
        paths.extend(self.committed_since(earlier, project, began)?);
        paths.retain(|path| {
            let changed = self
                .files
                .get(path)
                .map_or_else(|| changed_at(&project.root.join(path)), |it| it.changed);
            let now = || self.content_of(path).unwrap_or_else(|| content(project, path, changed));
            changed >= began && Some(now()) != earlier.content_of(path)
        });
        Ok(paths)
    }
}

impl Hook {
    pub(super) fn look_later(&mut self, work: &WorkName, call: Digest) {
        let project = &self.project;
        if !project.in_git {
            return;
        }
        // Without a first look, the next one takes all that changes during the command for new.
        if project.state().load::<Look>(STATE).is_none_or(|it| it.work != *work) {
            let empty = || Look { work: work.clone(), head: None, files: BTreeMap::new() };
            let _ = project
                .state()
                .save(STATE, &Look::take(project, work, None).unwrap_or_else(|_| empty()));
        }
        let began = Moment::now().on_disk();
        self.session.change(move |state| {
            state.watched.retain(|(other, _)| *other != call);
            state.watched.insert(0, (call, began));
            state.watched.truncate(MOST_WATCHED);
        });
    }

    pub(super) fn look(&mut self, call: Digest) {
        let Some(&(_, began)) = self.session.watched.iter().find(|(other, _)| *other == call)
        else {
            return;
        };
        // This look also sees what the commands beside it have changed so far.
        let began = self.session.watched.iter().map(|(_, at)| *at).fold(began, Moment::min);
        self.session.change(move |state| state.watched.retain(|(other, _)| *other != call));
        let (for_agent, for_person) = match self.changed_behind_gate(began) {
            Ok(files) if files.is_empty() => return,
            Ok(files) => {
                audit::record(
                    &self.project,
                    &self.input.tool_name,
                    Some(&files[0]),
                    "report",
                    "gate",
                );
                let named = words::printable(&words::some_of(&files, FILES_NAMED)).into_owned();
                (msg::command_changed_source(&named), msg::agent_changed_source(&named))
            }
            Err(error) => (msg::look_failed(&error), msg::look_failed(&error)),
        };
        notify::send(&self.project, &for_person);
        self.reply.context.push(for_agent);
        self.reply.notice.push(for_person);
    }

    fn changed_behind_gate(&self, began: Moment) -> Result<Vec<String>> {
        let (project, state) = (&self.project, self.project.state());
        let _lock = state.lock("look")?;
        // A command that has taken the state away has left the work's name nowhere.
        let earlier: Look = state
            .try_load(STATE)?
            .ok_or_else(|| crate::base::Error::failed(msg::state_is_gone()))?;
        // It may have been `loop approve`, with the person's yes.
        if matches!(active::bound(project), Ok(Some(work)) if work.gate_is_open()) {
            return Ok(Vec::new());
        }
        let now = Look::take(project, &earlier.work, Some((&earlier, began)))?;
        let mut changed = Vec::from_iter(now.changes_since(&earlier, project, began)?);
        if !changed.is_empty() {
            state.update(&early::state_name(&earlier.work), |files: &mut early::Files| {
                // To put a file back as it was is no new change.
                changed.retain(|path| {
                    let before = *files.entry(path.clone()).or_insert(earlier.content_of(path));
                    let is_back = before == now.content_of(path) && now.head == earlier.head;
                    if is_back {
                        files.remove(path);
                    }
                    !is_back
                });
            })?;
        }
        if now.files != earlier.files || now.head != earlier.head {
            state.save(STATE, &now)?;
        }
        Ok(changed)
    }
}
