//! Finds the commands of one task, and which of them are checks.

mod narrow;
mod wide;

pub use wide::is_safe_to_repeat;

use super::{Check, Expect, Printed, Reading};
use crate::markdown::{Block, Field};

/// A command that a task names.
pub struct Found {
    /// The index of its step. `None` above the task's first step.
    pub owner: Option<usize>,
    pub command: String,
    /// `None` if it is no check.
    pub expect: Option<Expect>,
    pub prints: Option<Printed>,
}

impl Found {
    pub fn check(&self) -> Option<Check> {
        Some(Check {
            command: self.command.clone(),
            expect: self.expect?,
            prints: self.prints.clone(),
        })
    }
}

/// One block of a task, with what the reader of its steps knows of it.
pub struct Part<'a> {
    pub block: &'a Block,
    pub fields: Vec<Field<'a>>,
    pub owner: Option<usize>,
}

pub fn find(parts: &[Part], reading: Reading) -> Vec<Found> {
    match reading {
        Reading::Narrow => narrow::find(parts),
        Reading::Wide => wide::find(parts),
    }
}

/// What `Verify:` or `Run:` is followed by.
struct Given<'a> {
    commands: Vec<String>,
    /// Nothing else stands on their line.
    is_alone: bool,
    fence: Option<&'a Block>,
}

impl<'a> Given<'a> {
    fn in_field(field: &Field, own: &Block, next: Option<&'a Block>) -> Self {
        let (codes, rest) = field.leading_code();
        let is_open = field.text().is_empty() && field.value.end == own.text.len();
        let fence = next.filter(|next| next.is_code() && is_open);
        let commands = codes.into_iter().map(|code| code.trim().to_owned());
        let commands = commands.chain(fence.and_then(Block::shell_text));
        Self {
            commands: commands.filter(|command| !command.is_empty()).collect(),
            is_alone: rest.trim_matches(['.', ',', '-', '—', '→', ' ']).is_empty(),
            fence,
        }
    }
}
