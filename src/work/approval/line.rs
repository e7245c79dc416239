//! The approval line, in the forms that people type it.

use super::stamp;
use crate::{
    base::{Label, words},
    markdown::{Block, Outline},
};
use jiff::civil::Date;
use std::ops::Range;

/// After a date, any of these means that the date is a hope or a refusal.
const WITHHELD: [&str; 14] = [
    "대기",
    "예정",
    "보류",
    "반려",
    "취소",
    "미승인",
    "거부",
    "철회",
    "pending",
    "waiting",
    "awaiting",
    "tbd",
    "rejected",
    "revoked",
];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

#[derive(Debug, Clone)]
pub struct Line {
    pub number: usize,
    /// What follows the label.
    pub value: String,
    pub date: Option<Date>,
    /// The comment with the fingerprints.
    pub stamp: Option<String>,
    /// The block that holds the line, and the part of its text that is the line.
    pub(super) place: (usize, Range<usize>),
}

impl Line {
    /// The approval above the first section heading: the dated line if there is one.
    pub fn find(outline: &Outline) -> Option<Self> {
        let lines = Self::all_in(outline, outline.preamble());
        lines.into_iter().min_by_key(|line| (line.date.is_none(), line.stamp.is_none()))
    }

    /// A dated line that does not count because it is under a section heading.
    pub fn misplaced(outline: &Outline) -> Option<usize> {
        Self::all_in(outline, &outline.blocks[outline.preamble().len()..])
            .iter()
            .find(|line| line.date.is_some())
            .map(|line| line.number)
    }

    fn all_in(outline: &Outline, blocks: &[Block]) -> Vec<Self> {
        let stamps: Vec<_> =
            outline.markup.iter().filter(|markup| stamp::is_stamp(&markup.text)).take(8).collect();
        let mut lines = Vec::new();
        for (index, block) in blocks.iter().enumerate().filter(|(_, block)| block.mark.is_none()) {
            for field in block
                .fields(&[Label::APPROVED, Label::RESUME])
                .iter()
                .filter(|field| field.label == Label::APPROVED)
            {
                let number = block.line_at(field.start);
                // A formatter may have joined the line to the one above, or wrapped after any word.
                let stamp = stamps.iter().find(|stamp| (number..=number + 2).contains(&stamp.line));
                if !field.starts_line() && stamp.is_none() {
                    continue;
                }
                let whole = &block.text[field.value.clone()];
                let wrapped = stamp.map_or(0, |stamp| stamp.line - number);
                let length = whole
                    .match_indices('\n')
                    .nth(usize::from(
                        wrapped > 0 && whole.trim_start_matches(' ').starts_with('\n'),
                    ))
                    .map_or(whole.len(), |(at, _)| at);
                let value = words::one_line(&whole[..length]);
                // What followed the stamp on its line was another line once.
                let end = field.value.start
                    + whole[..length]
                        .find("  ")
                        .filter(|at| stamp.is_some() && date_in(whole[..*at].trim()).is_some())
                        .unwrap_or(length);
                lines.push(Self {
                    number,
                    date: date_in(&value),
                    value,
                    stamp: stamp.map(|stamp| words::one_line(&stamp.text)),
                    place: (index, field.start..end),
                });
            }
        }
        lines
    }

    /// Whether two versions of a document carry the same approval.
    pub fn same_as(&self, other: &Self) -> bool {
        self.date == other.date
            && self.stamp == other.stamp
            && (self.stamp.is_some() || self.value == other.value)
    }
}

fn date_in(value: &str) -> Option<Date> {
    let value = value.trim_start_matches(['*', '_', ' ', '`']);
    let (date, rest) = numeric_date(value).or_else(|| worded_date(value))?;
    let rest = rest.to_lowercase();
    let withheld = |word: &str| {
        WITHHELD.iter().any(|sign| word.strip_prefix("승인").unwrap_or(word).starts_with(sign))
    };
    (!rest.split(|c: char| !c.is_alphanumeric()).any(withheld)).then_some(date)
}

fn number(text: &str, digits: Range<usize>) -> Option<(i16, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let length = text.len() - rest.len();
    Some((text[..length].parse().ok().filter(|_| digits.contains(&length))?, rest))
}

/// Year first. With the year last, day and month could be either way round.
fn numeric_date(text: &str) -> Option<(Date, &str)> {
    fn past(text: &str, unit: char) -> Option<&str> {
        Some(text.trim_start().strip_prefix(['-', '.', '/', '–', unit])?.trim_start())
    }
    let (year, rest) = number(text, 4..5)?;
    let (month, rest) = number(past(rest, '년')?, 1..3)?;
    let (day, rest) = number(past(rest, '월')?, 1..3)?;
    Some((Date::new(year, month as i8, day as i8).ok()?, rest.trim_start_matches('일')))
}

/// `Jan 2, 2027` or `2 January 2027`.
fn worded_date(text: &str) -> Option<(Date, &str)> {
    let mut parts = text.splitn(3, ' ');
    let (first, second) = (parts.next()?, parts.next()?);
    let (year, rest) = number(parts.next()?, 4..5)?;
    let (month, day) = if first.starts_with(|c: char| c.is_ascii_digit()) {
        (second, first)
    } else {
        (first, second)
    };
    let month = month.trim_end_matches(['.', ',']).to_lowercase();
    let month = MONTHS.iter().position(|name| month.len() >= 3 && name.starts_with(&month))?;
    Some((Date::new(year, month as i8 + 1, number(day, 1..3)?.0 as i8).ok()?, rest))
}
