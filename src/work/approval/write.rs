//! Splices an approval line into a document.

use super::{Line, Stamp, fingerprint, line::is_withheld, stamp::OPENING};
use crate::{
    base::Text,
    markdown::escape,
    messages::Lang,
    text::{Label, words},
    work::Document,
};
use jiff::civil::Date;

/// The document with an empty approval line, and no date or fingerprints from an earlier life.
pub fn blank(document: &Document, lang: Lang) -> Text {
    with_value(document, lang, "")
}

/// The document with a date and a name, and a stamp that is yet to be filled in by `seal`.
pub fn dated(document: &Document, lang: Lang, date: Date, name: Option<&str>) -> Document {
    let name = name.map_or_else(String::new, |name| format!(" {}", escape::name(name)));
    document.version(with_value(document, lang, &format!(" {date}{name} {}", Stamp::default())))
}

/// Like `dated`, for a hand-typed line, whose words stay as they are.
pub fn stamped(document: &Document) -> Document {
    let mut text = document.text.clone();
    if let Some(line) = &document.line {
        let (own, tail) = split_tail(document.text.line(line.number));
        text.replace_line(line.number, &format!("{own} {}{tail}", Stamp::default()));
    }
    document.version(text)
}

/// Fills in the stamp, which then covers the line's own words. `None` if it does not read back.
pub fn seal(unsealed: &Document, stamp: Stamp) -> Option<Document> {
    let line = unsealed.dated_line()?;
    let stamp = Stamp { line: Some(fingerprint::of_line(line, stamp.by.as_deref())), ..stamp };
    let (mut text, stamp) = (unsealed.text.clone(), stamp.to_string());
    let filled = text.line(line.number).replacen(&Stamp::default().to_string(), &stamp, 1);
    text.replace_line(line.number, &filled);
    let sealed = unsealed.version(text);
    (sealed.dated_line()?.stamp == Some(stamp)).then_some(sealed)
}

/// The document without a "withdrawn" that was typed after its stamp, which approving it answers.
pub fn without_withdrawal(document: &Document) -> Option<Document> {
    let number = document.line.as_ref()?.number;
    let (own, tail) = split_tail(document.text.line(number));
    let (_, typed) = own.split_once(OPENING)?.1.split_once("-->")?;
    // A longer text may be a sentence that a formatter joined to the line.
    if !is_withheld(&words::nfc(typed)) || typed.split_whitespace().count() > 3 {
        return None;
    }
    let mut text = document.text.clone();
    text.replace_line(number, &format!("{}{tail}", &own[..own.len() - typed.len()]));
    Some(document.version(text))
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
    let kept = kept.trim();
    if line.stamp.is_some() && !old.contains(OPENING) {
        drop_wrapped_stamp(&mut text, line);
    }
    if kept.starts_with(char::is_alphanumeric) {
        // Words beside the stamp would make each later amendment look like a change of this line.
        text.replace_line(line.number, &format!("{head}{closing}{value}"));
        text.insert_after(line.number, &format!("{kept}{tail}"));
    } else {
        let gap = if kept.is_empty() { "" } else { " " };
        text.replace_line(line.number, &format!("{head}{closing}{value}{gap}{kept}{tail}"));
    }
    text
}

/// A formatter moved the stamp, and perhaps the date, to a line below.
fn drop_wrapped_stamp(text: &mut Text, line: &Line) {
    let label_line = line.number;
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
    let between = words::one_line(&words::nfc(text.line(label_line + 1)));
    if number == label_line + 2 && !between.is_empty() && line.words.contains(&between) {
        text.remove_lines(|line| line == label_line + 1);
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
