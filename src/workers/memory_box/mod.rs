//! The memory box: a board of items that many workers share. Each item is one Markdown file and
//! each change is one write under one lock, so a killed worker leaves nothing half done.

mod item;
mod plan;
mod rules;
mod sweep;

pub use item::{Item, ItemId, State};
pub use plan::Tasks;
pub use rules::{Ending, Post};
pub use sweep::{Kept, Swept};

use crate::{
    base::{Dir, Error, Result, clock::Clock, parallel},
    finding::{Code, Finding},
    memory::Memory,
    messages as msg,
    text::words,
};
use std::collections::BTreeMap;

const FOLDER: &str = "box";
const ARCHIVE: &str = "archive";
pub const GENERAL_RUN: &str = "general";

pub struct MemoryBox {
    dir: Dir,
    clock: Clock,
    pub items: BTreeMap<ItemId, Item>,
    pub unreadable: Vec<Finding>,
    _lock: Option<crate::base::dir::Lock>,
}

fn read_items(dir: &Dir) -> Result<(BTreeMap<ItemId, Item>, Vec<Finding>)> {
    let entries: Vec<_> = dir
        .entries()?
        .into_iter()
        .filter_map(|entry| Some((ItemId::of_file(&entry.name)?, entry)))
        .collect();
    let (mut items, mut findings) = (BTreeMap::new(), Vec::new());
    for ((id, entry), read) in entries
        .iter()
        .zip(parallel::map(&entries, |(id, entry)| Item::parse(*id, dir.read_entry(entry)?)))
    {
        match read {
            Ok(item) => drop(items.insert(*id, item)),
            Err(error) => findings.push(Finding::error(
                Code::Unreadable,
                format!("{FOLDER}/{}", entry.name),
                error.message,
            )),
        }
    }
    Ok((items, findings))
}

impl MemoryBox {
    pub fn read(memory: &Memory, clock: Clock) -> Result<Self> {
        let dir = memory.dir.sub(FOLDER)?;
        let (items, unreadable) = read_items(&dir)?;
        Ok(Self { dir, clock, items, unreadable, _lock: None })
    }

    /// The board, held against other writers until it is dropped.
    pub fn lock(memory: &Memory, clock: Clock) -> Result<Self> {
        let lock = memory.lock_named(&format!("{FOLDER}/.lock"))?;
        Ok(Self { _lock: Some(lock), ..Self::read(memory, clock)? })
    }

    fn swept(&self) -> Result<BTreeMap<ItemId, Item>> {
        Ok(read_items(&self.dir.sub(ARCHIVE)?)?.0)
    }

    /// A live item, or one that was swept.
    fn find(&self, id: ItemId) -> Option<Item> {
        let swept =
            || Item::parse(id, self.dir.read(&format!("{ARCHIVE}/{}", id.file())).ok()??).ok();
        self.items.get(&id).cloned().or_else(swept)
    }

    fn live(&self, id: ItemId) -> Result<Item> {
        self.items
            .get(&id)
            .cloned()
            .ok_or_else(|| Error::refused(msg::item_not_on_board(id)).hint(msg::see_box_list()))
    }

    fn save(&mut self, item: Item) -> Result<Item> {
        self.dir.write(&item.id.file(), &item.text)?;
        self.items.insert(item.id, item.clone());
        Ok(item)
    }

    /// Ids are never used twice, so a swept prerequisite stays what it was.
    fn next_id(&self) -> Result<ItemId> {
        let names = [self.dir.entries()?, self.dir.sub(ARCHIVE)?.entries()?];
        Ok(names
            .iter()
            .flatten()
            .filter_map(|entry| ItemId::of_file(&entry.name))
            .max()
            .unwrap_or_default()
            .next())
    }

    pub fn is_silent(&self, item: &Item) -> bool {
        item.state == State::Claimed
            && item
                .since
                .is_some_and(|since| self.clock.now().as_second() - since.as_second() >= 24 * 3600)
    }

    /// The items that finished before this one, in its thread or as its prerequisites.
    pub fn history_of(&self, item: &Item) -> Vec<Item> {
        let mut related: BTreeMap<_, _> = item
            .after
            .iter()
            .chain(&item.thread)
            .filter_map(|id| Some((*id, self.find(*id)?)))
            .collect();
        related.extend(
            self.items
                .values()
                .filter(|other| item.thread.is_some() && other.thread == item.thread)
                .map(|other| (other.id, other.clone())),
        );
        related.into_values().filter(|other| other.id != item.id).collect()
    }

    pub fn summary(&self) -> Option<String> {
        let count = |state: State| self.items.values().filter(|item| item.state == state).count();
        let counts = State::ALL
            .into_iter()
            .filter(|state| count(*state) > 0)
            .map(|state| msg::items_in_state(count(state), state.title()));
        let silent = self.items.values().filter(|item| self.is_silent(item)).count();
        let flag = if silent > 0 { msg::box_silent(silent) } else { String::new() };
        (!self.items.is_empty()).then(|| msg::box_summary(words::join(counts, ", "), &flag))
    }
}
