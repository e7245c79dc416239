//! Posting, claiming and ending items, under the rules of the board.

use super::{Item, ItemId, MemoryBox, State};
use crate::base::Digest;
use crate::{
    base::{Error, Result},
    finding::{Code, Finding},
    messages as msg,
    text::words,
};

const ROUNDS: usize = 5;

#[derive(Default)]
pub struct Post<'a> {
    pub title: &'a str,
    pub run: &'a str,
    pub role: &'a str,
    pub after: Vec<ItemId>,
    pub thread: Option<ItemId>,
    /// Its number and its version.
    pub task: Option<(usize, Digest)>,
}

pub struct Ending<'a> {
    pub failed: bool,
    pub result: &'a str,
    pub learned: &'a str,
}

impl MemoryBox {
    /// Prerequisites must exist already, so posting can never make a cycle.
    pub fn post(&mut self, post: Post) -> Result<Item> {
        if post.title.trim().is_empty() {
            return Err(Error::usage(msg::item_needs_title()));
        }
        let known = |id: &ItemId| {
            self.find(*id)
                .ok_or_else(|| Error::refused(msg::no_item_named(id)).hint(msg::see_box_list()))
        };
        post.after.iter().try_for_each(|id| known(id).map(drop))?;
        let thread =
            post.thread.as_ref().map(known).transpose()?.map(|item| item.thread.unwrap_or(item.id));
        if let Some(thread) = thread {
            let swept = self.swept()?;
            let rounds = self
                .items
                .values()
                .chain(swept.values())
                .filter(|item| {
                    item.thread.unwrap_or(item.id) == thread && item.role == words::fold(post.role)
                })
                .count();
            if rounds >= ROUNDS {
                return Err(
                    Error::refused(msg::thread_exhausted(thread)).hint(msg::take_it_to_a_person())
                );
            }
        }
        let (after, thread, task) = (
            words::join(&post.after, " "),
            words::join(thread, ""),
            words::join(post.task.map(|it| it.0), ""),
        );
        let version = words::join(post.task.map(|it| it.1), "");
        let fields = [
            ("title", post.title),
            ("run", post.run),
            ("role", post.role),
            ("after", &after),
            ("thread", &thread),
            ("task", &task),
            ("version", &version),
        ];
        self.save(Item::blank(self.next_id()?)?.with(&fields)?)
    }

    /// The prerequisites that have not succeeded, in words.
    pub fn waits_for(&self, item: &Item) -> Option<String> {
        let state = |id: &ItemId| {
            self.items.get(id).map(|other| other.state).or_else(|| Some(self.find(*id)?.state))
        };
        let pending =
            item.after.iter().filter(|id| state(id) != Some(State::Done)).map(|id| {
                format!("{id} ({})", state(id).map_or(msg::item_unknown(), State::title))
            });
        Some(words::join(pending, ", "))
            .filter(|pending| !pending.is_empty())
            .map(|pending| msg::item_waits_for(&pending))
    }

    fn obstacle(&self, item: &Item, worker: &str) -> Option<String> {
        match item.state {
            State::Open => {
                let own = || {
                    self.history_of(item)
                        .into_iter()
                        .find(|other| !other.is_review() && other.is_held_by(worker))
                };
                self.waits_for(item).or_else(|| {
                    item.is_review()
                        .then(own)
                        .flatten()
                        .map(|own| msg::item_reviews_own(own.id, worker))
                })
            }
            State::Claimed => Some(msg::item_is_claimed(&item.worker)),
            state => Some(msg::item_state_is(state.title())),
        }
    }

    /// The named item, or else the first that `wanted` accepts and the worker may take.
    pub fn claimable(
        &self,
        id: Option<ItemId>,
        worker: &str,
        wanted: impl Fn(&Item) -> bool,
    ) -> Result<Item> {
        if let Some(item) = id.map(|id| self.live(id)).transpose()? {
            return self.obstacle(&item, worker).map_or(Ok(item.clone()), |why| {
                Err(Error::refused(msg::item_because(item.id, &why)))
            });
        }
        let live = || self.items.values().filter(|item| !item.state.is_finished() && wanted(item));
        live().find(|item| self.obstacle(item, worker).is_none()).cloned().ok_or_else(|| {
            let reasons: String = live()
                .filter_map(|item| {
                    Some(msg::item_line_because(item.id, self.obstacle(item, worker)?))
                })
                .take(10)
                .collect();
            Error::refused(msg::nothing_to_claim(if reasons.is_empty() {
                msg::no_item_open()
            } else {
                &reasons
            }))
        })
    }

    /// `item` is one that `claimable` returned.
    pub fn claim(&mut self, item: Item, worker: &str) -> Result<Item> {
        self.save(item.with(&[
            ("state", "claimed"),
            ("worker", worker),
            ("since", &format!("{:.0}", self.clock.now())),
        ])?)
    }

    pub fn held(&self, id: ItemId, worker: &str) -> Result<Item> {
        match self.live(id)? {
            item if item.state != State::Claimed => {
                Err(Error::refused(msg::item_not_claimed(id, item.state.title())))
            }
            item if !item.is_held_by(worker) => {
                Err(Error::refused(msg::item_claimed_by(id, &item.worker)))
            }
            item => Ok(item),
        }
    }

    pub fn end(&mut self, id: ItemId, worker: &str, ending: &Ending) -> Result<Item> {
        let item = self.held(id, worker)?;
        let learned = words::join(
            [item.learned.as_str(), ending.learned].into_iter().filter(|text| !text.is_empty()),
            "; ",
        );
        self.save(item.with(&[
            ("state", if ending.failed { "failed" } else { "done" }),
            ("result", ending.result),
            ("learned", &learned),
        ])?)
    }

    /// Opens an item again. Anyone may do so with a silent or failed one.
    pub fn release(&mut self, id: ItemId, worker: Option<&str>, force: bool) -> Result<Item> {
        let item = self.live(id)?;
        if !(item.state == State::Failed
            || self.is_silent(&item)
            || (force && item.state == State::Claimed))
        {
            self.held(id, worker.unwrap_or(""))
                .map_err(|error| error.hint(msg::lead_takes_claim_back()))?;
        }
        self.save(item.with(&[("state", "open"), ("worker", ""), ("since", "")])?)
    }

    pub fn findings(&self) -> Vec<Finding> {
        let path = |item: &Item| format!("box/{}", item.id.file());
        let silent = self.items.values().filter(|item| self.is_silent(item));
        let silent = silent.map(|item| {
            Finding::warning(Code::SilentClaim, path(item), msg::worker_silent(&item.worker))
                .fix(format!("loop box release {}", item.id))
        });
        // Only an edit by hand can make an item wait for a later one, and every cycle needs that.
        let backwards = self
            .items
            .values()
            .filter(|item| item.state == State::Open && item.after.iter().any(|id| *id >= item.id));
        self.unreadable
            .iter()
            .cloned()
            .chain(silent)
            .chain(backwards.map(|item| {
                Finding::warning(Code::PossibleCycle, path(item), msg::item_waits_in_circle())
            }))
            .collect()
    }
}
