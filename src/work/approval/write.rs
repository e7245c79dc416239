//! Splices an approval line into a document.

use super::{Stamp, stamp::OPENING};
use crate::{
    base::{Label, Lang, Text},
    work::Document,
};
use jiff::civil::Date;

/// The document with an empty approval line, and no date or fingerprints from an earlier life.
pub fn blank(document: &Document, lang: Lang) -> Text {
    with_value(document, lang, "")
}

pub fn dated(document: &Document, lang: Lang, date: Date, stamp: &Stamp) -> Text {
    with_value(document, lang, &format!(" {date} {stamp}"))
}

/// Adds fingerprints to a hand-typed line, whose words stay as they are.
pub fn stamped(document: &Document, stamp: &Stamp) -> Text {
    let mut text = document.text.clone();
    if let Some(line) = &document.line {
        let (own, tail) = split_tail(document.text.line(line.number));
        text.replace_line(line.number, &format!("{own} {stamp}{tail}"));
    }
    text
}

fn with_value(document: &Document, lang: Lang, value: &str) -> Text {
    let mut text = document.text.clone();
    let Some(line) = &document.line else {
        let title = document.outline.title().filter(|title| {
            document.outline.blocks.first().is_some_and(|first| first.line == title.line)
        });
        let under = title.map_or(document.outline.front_matter_end, |title| title.last_line);
        text.insert_block(under, &format!("{}:{}", Label::APPROVED.text(lang), value));
        return text;
    };
    let old = document.text.line(line.number);
    let label_end = colon_after(old, Label::APPROVED).map_or(old.len(), |(_, end)| end);
    let (head, rest) = old.split_at(label_end);
    let closing =
        ["**", "__"].into_iter().find(|sign| head.matches(sign).count() % 2 == 1).unwrap_or("");
    // Comments of the author's own stay; the old date and stamp go.
    let (own, tail) = split_tail(rest);
    let kept = without_stamp(own.find("<!--").map_or("", |at| &own[at..]));
    let kept = if kept.trim().is_empty() { String::new() } else { format!(" {}", kept.trim()) };
    text.replace_line(line.number, &format!("{head}{closing}{}{kept}{tail}", value));
    if line.stamp.is_some() && !old.contains(OPENING) {
        drop_wrapped_stamp(&mut text, line.number);
    }
    text
}

/// A formatter moved the stamp, and perhaps the date, to a line below.
fn drop_wrapped_stamp(text: &mut Text, label_line: usize) {
    let Some(number) =
        (label_line + 1..=label_line + 2).find(|number| text.line(*number).contains(OPENING))
    else {
        return;
    };
    let rest = text.line(number).split_once("-->").map_or("", |(_, rest)| rest).trim().to_owned();
    if rest.is_empty() {
        text.remove_lines(|line| line == number)
    } else {
        text.replace_line(number, &rest)
    }
}

fn without_stamp(text: &str) -> String {
    match text.split_once(OPENING) {
        Some((before, rest)) => {
            format!("{before}{}", rest.split_once("-->").map_or("", |(_, after)| after))
        }
        None => text.to_owned(),
    }
}

/// Where a label starts and its colon ends in a line as saved, which may be decomposed.
fn colon_after(line: &str, label: Label) -> Option<(usize, usize)> {
    line.match_indices([':', '：']).take(32).find_map(|(at, colon)| {
        let before = Text::from(&line[..at]);
        label.ending(&before.clean())?;
        let word = line[..at].trim_end().rfind(' ').unwrap_or(0);
        Some((word, at + colon.len()))
    })
}

/// Splits off a `재개:` that shares the line, or the spaces that make a hard break.
fn split_tail(line: &str) -> (&str, &str) {
    line.split_at(
        colon_after(line, Label::RESUME)
            .map_or(line.trim_end().trim_end_matches('\\').len(), |(start, _)| start),
    )
}
