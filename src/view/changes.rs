//! What differs between two versions of a text, word by word.

use maud::{Markup, html};
use similar::{ChangeTag, DiffOp, DiffTag, TextDiff};
use std::{collections::BTreeSet, time::Duration};

const TIME_LIMIT: Duration = Duration::from_millis(300);

pub struct Changes {
    pub markup: Markup,
    /// Of the new text.
    pub lines: BTreeSet<usize>,
}

/// `None` if the two have the same words.
pub fn between(old: &str, new: &str) -> Option<Changes> {
    let diff = TextDiff::configure().timeout(TIME_LIMIT).diff_lines(old, new);
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    let part = |lines: &[&str], range: std::ops::Range<usize>| {
        lines.get(range).unwrap_or_default().join("\n")
    };
    let (mut hunks, mut lines) = (Vec::new(), BTreeSet::new());
    for (tag, before, after) in diff.ops().iter().map(DiffOp::as_tag_tuple) {
        let (then, now) = (part(&old, before), part(&new, after.clone()));
        // Wrapping and blank lines are no change.
        if tag == DiffTag::Equal || then.split_whitespace().eq(now.split_whitespace()) {
            continue;
        }
        lines.extend(after.start + 1..=after.end);
        hunks.push(html! { li { span.number { (after.start + 1) } span.words { (by_word(&then, &now)) } } });
    }
    (!hunks.is_empty())
        .then(|| Changes { markup: html! { ol.changes { @for hunk in hunks { (hunk) } } }, lines })
}

fn by_word(old: &str, new: &str) -> Markup {
    let diff = TextDiff::configure().timeout(TIME_LIMIT).diff_words(old, new);
    let (mut parts, mut removed, mut added) = (Vec::new(), String::new(), String::new());
    let mut flush = |removed: &mut String, added: &mut String, same: &str| {
        let (removed, added) = (std::mem::take(removed), std::mem::take(added));
        parts.push(html! {
            @if !removed.trim().is_empty() { del { (removed.trim_end()) } }
            @if added.trim().is_empty() { (added) } @else { ins { (added.trim_end()) } (&added[added.trim_end().len()..]) }
            (same)
        });
    };
    for change in diff.iter_all_changes() {
        let (word, is_open) = (change.value(), !removed.is_empty() || !added.is_empty());
        match change.tag() {
            ChangeTag::Delete => removed += word,
            ChangeTag::Insert => added += word,
            // The space between two changed words is part of one change.
            ChangeTag::Equal if is_open && word.trim().is_empty() => {
                removed += word;
                added += word;
            }
            ChangeTag::Equal => flush(&mut removed, &mut added, word),
        }
    }
    flush(&mut removed, &mut added, "");
    html! { @for part in parts { (part) } }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_words_that_differ_are_marked() {
        let changes =
            between("a\n\nThe very last <b> locks it.\n", "a\n\nThe third try <b> locks it.\n")
                .unwrap();
        assert!(
            changes
                .markup
                .0
                .contains("The <del>very last</del><ins>third try</ins> &lt;b&gt; locks"),
            "{}",
            changes.markup.0
        );
        assert_eq!(changes.lines, [3].into());
        assert!(between("one two\n", "one\ntwo\n\n").is_none());
    }
}
