//! Which commits changed a folder. One walk back through history serves the folder and all its
//! siblings, so that asking about each of a thousand costs no more than asking about the oldest.

use super::{Oid, Repo};
use crate::base::Result;
use std::{cell::RefCell, collections::HashMap};

/// By the commit that a trail starts from, and the parent folder that it is about.
pub type Trails = RefCell<HashMap<(Oid, String), Trail>>;

pub struct Trail {
    /// Where the walk goes on.
    next: Option<Oid>,
    /// For each name in the parent folder, the commits that changed or added it, newest first.
    changes: HashMap<Vec<u8>, Vec<Oid>>,
}

impl Repo {
    /// The commit that made the `nth` last change to `folder`, along first parents from `tip`.
    pub fn nth_change(&self, tip: Oid, folder: &str, nth: usize) -> Result<Option<Oid>> {
        let (parent, name) = folder.rsplit_once('/').unwrap_or(("", folder));
        let mut trails = self.1.borrow_mut();
        let trail = trails
            .entry((tip, parent.to_owned()))
            .or_insert_with(|| Trail { next: Some(tip), changes: HashMap::new() });
        loop {
            let known = trail.changes.get(name.as_bytes()).and_then(|commits| commits.get(nth));
            match (known, trail.next) {
                (None, Some(commit)) => self.step_back(trail, commit, parent)?,
                _ => return Ok(known.copied()),
            }
        }
    }

    fn step_back(&self, trail: &mut Trail, commit: Oid, parent: &str) -> Result<()> {
        let earlier = self.0.find_commit(commit)?.parent_ids().next();
        let old = earlier.map(|earlier| self.entry(earlier, parent)).transpose()?.flatten();
        let new = self.entry(commit, parent)?;
        if new != old
            && let Some(new) = self.tree(new)?
        {
            let old = self.tree(old)?;
            // Both are sorted alike, so one pass over the two finds what differs.
            let mut old = old.iter().flatten().peekable();
            for entry in &new {
                while old.next_if(|other| *other < entry).is_some() {}
                if old.peek().is_none_or(|other| *other != entry || other.id() != entry.id()) {
                    trail.changes.entry(entry.name_bytes().to_vec()).or_default().push(commit);
                }
            }
        }
        trail.next = earlier;
        Ok(())
    }
}
