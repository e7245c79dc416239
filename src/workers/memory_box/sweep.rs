//! Clears the board: what was learned becomes notes, and finished items move to the archive.

use super::{ARCHIVE, Item, ItemId, MemoryBox, State};
use crate::{
    base::{Result, SessionId},
    memory::{
        Memory, Note, NoteType,
        record::{Effect, Lesson},
        search::{self, Found},
    },
    messages as msg,
    project::Project,
};
use serde::Serialize;
use std::collections::BTreeSet;

#[derive(Serialize)]
pub struct Kept {
    #[serde(flatten)]
    pub note: Note,
    pub similar: Found,
}

#[derive(Default, Serialize)]
pub struct Swept {
    pub archived: Vec<ItemId>,
    pub notes: Vec<Kept>,
}

impl MemoryBox {
    pub fn sweep(&mut self, project: &Project, memory: &Memory) -> Result<Swept> {
        let mut swept = Swept::default();
        for item in self.sweepable() {
            if !item.learned.is_empty() {
                let lesson =
                    Lesson { text: &item.learned, kind: NoteType::Project, ..Lesson::default() };
                // Each item counts as a session, so a sweep that is cut short and repeated counts once.
                let (note, effect) =
                    memory.add(&lesson, Some(SessionId::new(&msg::item(item.id))))?;
                let similar = match effect {
                    Effect::Created => search::lookalikes(project, memory, &note)?,
                    _ => Found::default(),
                };
                swept.notes.push(Kept { note, similar });
            }
            self.dir.rename(&item.id.file(), &format!("{ARCHIVE}/{}", item.id.file()))?;
            self.items.remove(&item.id);
            swept.archived.push(item.id);
        }
        Ok(swept)
    }

    /// Finished items, less the failed ones that others still wait for.
    fn sweepable(&self) -> Vec<Item> {
        let unfinished = self.items.values().filter(|item| !item.state.is_finished());
        let awaited: BTreeSet<_> = unfinished.flat_map(|item| &item.after).collect();
        let done_with = |item: &&Item| {
            item.state == State::Done || (item.state.is_finished() && !awaited.contains(&item.id))
        };
        self.items.values().filter(done_with).cloned().collect()
    }
}
