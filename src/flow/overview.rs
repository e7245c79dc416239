//! Where every folder stands. Judging one means parsing all its documents, so among many folders
//! each answer is kept until one of that folder's files changes.

use super::{Tree, position_in};
use crate::{
    base::{Digest, Result, clock::Moment},
    evidence,
    finding::Finding,
    flow::{Next, Preparation},
    project::Project,
    work::{
        Doc, Document, Folder, Stage, Work, WorkName,
        comment::{self, Comment, Comments, State},
        plan::Progress,
        survey,
    },
};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

const CACHE: &str = concat!("cache/standings-", env!("CARGO_PKG_VERSION"));
/// With fewer folders than this, a cache saves nothing worth a file.
const WORTH_KEEPING: usize = 32;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub work: WorkName,
    pub stage: Stage,
    pub steps: Progress,
    /// The document that is ready for a person to approve.
    pub waits_for: Option<Doc>,
    pub open_comments: usize,
    pub deferred_comments: usize,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Kept {
    /// `None` if the answer rests on more than the folder's files, or if one is so new that
    /// another write could leave its times as they are.
    files: Option<Digest>,
    standing: Standing,
}

/// Oldest first. A folder that cannot be read is a finding.
pub fn all(project: &Project) -> Result<(Vec<Standing>, Vec<Finding>)> {
    let before: Vec<Kept> = project.state().load(CACHE).unwrap_or_default();
    let known: HashMap<_, _> = before.iter().map(|kept| (&kept.standing.work, kept)).collect();
    let tree = Tree::default();
    let (now, findings) = survey(project, |project, folder| {
        let files = version(&folder)?;
        let holds = |kept: &&&Kept| {
            files.is_some() && kept.files == files && !rests_on_proof(project, &kept.standing)
        };
        match known.get(&folder.name).filter(holds) {
            Some(kept) => Ok(Some((*kept).clone())),
            None => judge(project, folder, files, &tree).map(Some),
        }
    })?;
    if now.len() >= WORTH_KEEPING && now != before {
        // A cache that cannot be written only costs time.
        let _ = project.state().save(CACHE, &now);
    }
    Ok((now.into_iter().map(|kept| kept.standing).collect(), findings))
}

/// Those of these works, all that archived work has left unresolved, and a finding for each that
/// cannot be read there.
pub fn deferred_comments(
    project: &Project,
    standings: &[Standing],
) -> Result<(Vec<Comment>, Vec<Finding>)> {
    let mut folders = comment::archived_folders(project)?;
    for standing in standings.iter().filter(|it| it.deferred_comments > 0) {
        folders.extend(Folder::named(project, &standing.work)?);
    }
    let (mut deferred, mut findings) = (Vec::new(), Vec::new());
    for folder in &folders {
        let Comments { all, unreadable } = Comments::of(project, folder);
        deferred.extend(all.into_iter().filter(|comment| comment.is_left_for_later(folder)));
        findings.extend(unreadable);
    }
    Ok((deferred, findings))
}

fn rests_on_proof(project: &Project, standing: &Standing) -> bool {
    (Stage::Verify..=Stage::Ship).contains(&standing.stage)
        && evidence::may_exist(project, &standing.work)
}

fn judge(project: &Project, folder: Folder, files: Option<Digest>, tree: &Tree) -> Result<Kept> {
    let work = Work::load(project, folder)?;
    let unreadable = work.documents.iter().find_map(|document| document.unreadable.as_ref());
    if let Some(error) = unreadable.or(work.log.unreadable.as_ref()) {
        return Err(error.clone());
    }
    // A date in the future, or a hand-typed one that could not be traced, may come right by itself.
    let may_turn =
        |document: &Document| document.dated_line().is_some() && document.approval.basis.is_none();
    let (position, comments) = (position_in(project, &work, tree), work.comments(project));
    let standing = Standing {
        stage: position.stage,
        waits_for: match position.next {
            Next::Approve { doc, first: None | Some(Preparation::Fix), .. } => Some(doc),
            _ => None,
        },
        open_comments: comments.open_count(),
        deferred_comments: comments.in_state(State::Deferred).count(),
        steps: work.plan.progress(),
        work: work.name().clone(),
    };
    let lasts = !work.documents.iter().any(may_turn) && !rests_on_proof(project, &standing);
    Ok(Kept { files: files.filter(|_| lasts), standing })
}

fn version(folder: &Folder) -> Result<Option<Digest>> {
    let (now, mut version) = (Moment::now(), Vec::new());
    let mut entries = folder.dir.entries()?;
    if let Some(comments) = entries.iter().find(|it| it.name == comment::FOLDER && it.kind.is_dir())
    {
        entries.extend(folder.dir.enter(comments)?.entries()?);
    }
    for entry in entries {
        let Some((changed, size)) = entry
            .metadata()
            .ok()
            .map(|found| (Moment::changed(&found), found.len()))
            .filter(|(changed, _)| changed.is_settled(now))
        else {
            return Ok(None);
        };
        version.extend(
            [entry.name.as_bytes(), &changed.0.to_le_bytes(), &size.to_le_bytes()].concat(),
        );
    }
    Ok(Some(Digest::of(version)))
}
