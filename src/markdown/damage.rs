//! Ways in which a document can hide part of itself from a reader.

use super::Mark;
use crate::{
    finding::{Code, Finding},
    messages as msg,
};
use std::ops::Range;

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
    /// The last line of a fence that may have been closed by one inside it.
    cut_short: Option<Cut>,
    /// The lines from there to the bare fence that was meant to close it.
    pub leaks: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
struct Cut {
    line: usize,
    /// An inner fence opened in it. Without that, only its language is a sign.
    is_sure: bool,
}

impl Fences {
    pub fn inspect(&mut self, source: &str, content: &str, line: usize) -> Option<Damage> {
        let opening = source.trim_start();
        let sign = opening.chars().next()?;
        let fence = &opening[..opening.len() - opening.trim_start_matches(sign).len()];
        let closed = source.trim_end().ends_with(fence)
            && source.trim_end().lines().count() > content.lines().count() + 1;
        let info = opening[fence.len()..].lines().next().unwrap_or("").trim();
        let bare = info.is_empty();
        if let Some(cut) = self.cut_short.take_if(|cut| bare || !cut.is_sure) {
            // Around a bare inner fence, the outer one's end is left over as a fence with nothing in it.
            let is_left_over =
                !content.contains(char::is_alphanumeric) || content.starts_with('\n');
            self.leaks.extend((bare && (cut.is_sure || is_left_over)).then_some(cut.line..line));
        }
        if !closed {
            return Some(Damage::OpenFence(line));
        }
        let holds_opening = content.lines().any(|inner| {
            inner.len() - inner.trim_start().len() < 4 && inner.trim_start().starts_with(fence)
        });
        let suspect = holds_opening || (self.nested && bare);
        self.nested |= holds_opening;
        if holds_opening || ["md", "markdown"].contains(&info) {
            let line = line + source.trim_end().lines().count() - 1;
            self.cut_short = Some(Cut { line, is_sure: holds_opening });
        }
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
