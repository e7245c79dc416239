//! Ways in which a document can hide part of itself from a reader.

use super::Mark;
use crate::{
    finding::{Code, Finding},
    messages as msg,
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Damage {
    OpenFence(usize),
    NestedFence(usize),
    OpenComment(usize),
    Conflict(usize),
}

impl Damage {
    pub fn line(self) -> usize {
        let (Self::OpenFence(line)
        | Self::NestedFence(line)
        | Self::OpenComment(line)
        | Self::Conflict(line)) = self;
        line
    }

    pub fn finding(self, path: &str) -> Finding {
        let (code, line, message) = match self {
            Self::OpenFence(line) => (Code::BrokenFence, line, msg::fence_never_closed()),
            Self::NestedFence(line) => (Code::BrokenFence, line, msg::fences_swallow_steps()),
            Self::OpenComment(line) => (Code::BrokenComment, line, msg::comment_never_closed()),
            Self::Conflict(line) => (Code::MergeConflict, line, msg::merge_conflict()),
        };
        Finding::error(code, path, message).at(line)
    }
}

/// The line of the first conflict. Markers count inside code too: git does not know about fences.
pub fn conflict(text: &str) -> Option<usize> {
    let start = memchr::memmem::find_iter(text.as_bytes(), "<<<<<<< ")
        .find(|at| *at == 0 || text.as_bytes()[at - 1] == b'\n')?;
    text[start..].contains("\n>>>>>>> ").then(|| text[..start].lines().count() + 1)
}

/// Looks at the fenced blocks of one document, in order.
#[derive(Default)]
pub struct Fences {
    /// An inner fence closed its outer one, so code and prose may have changed places since.
    nested: bool,
}

impl Fences {
    pub fn inspect(&mut self, source: &str, content: &str, line: usize) -> Option<Damage> {
        let opening = source.trim_start();
        let sign = opening.chars().next()?;
        let fence = &opening[..opening.len() - opening.trim_start_matches(sign).len()];
        let closed = source.trim_end().ends_with(fence)
            && source.trim_end().lines().count() > content.lines().count() + 1;
        if !closed {
            return Some(Damage::OpenFence(line));
        }
        let bare = opening[fence.len()..].lines().next().is_none_or(|info| info.trim().is_empty());
        let holds_opening = content.lines().any(|inner| {
            inner.len() - inner.trim_start().len() < 4 && inner.trim_start().starts_with(fence)
        });
        let suspect = holds_opening || (self.nested && bare);
        self.nested |= holds_opening;
        (suspect && content.lines().any(looks_like_step)).then_some(Damage::NestedFence(line))
    }
}

pub fn looks_like_step(line: &str) -> bool {
    let item = line
        .trim_start()
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .strip_prefix(['-', '*', '+', '.', ')']);
    item.and_then(|item| Mark::split(item.trim_start())).is_some()
}
