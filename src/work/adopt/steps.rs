//! Gives the steps of a plan their boxes, and changes none of its words.

use super::sections::{self, Role, Section};
use crate::{
    base::Text,
    markdown::{Block, Kind, Outline, escape},
    text::words::{self, among},
};
use std::collections::HashMap;

/// Where one step's box goes.
enum Place<'a> {
    /// After the marker of a list item.
    Item(usize),
    /// Before a line such as "Step 1: …", which becomes a list item.
    Line(usize),
    /// Under a heading, with its words, since a heading can have none.
    Under(&'a Block),
}

/// A plan that has boxes for its steps stays as it is.
pub fn with_boxes(text: &Text) -> Text {
    let outline = Outline::parse(&text.clean());
    let sections = sections::of(&outline);
    let has_box = |section: &Section| section.body.iter().any(|block| block.mark.is_some());
    if sections.iter().any(|it| matches!(it.role, Role::Steps | Role::Unknown) && has_box(it)) {
        return text.clone();
    }
    let line_of = |place: &Place| match place {
        Place::Item(line) | Place::Line(line) => *line,
        Place::Under(heading) => heading.last_line,
    };
    let places: HashMap<_, _> =
        places(&sections).into_iter().map(|it| (line_of(&it), it)).collect();
    let changed = text.with_lines(|number, line| {
        Some(match places.get(&number)? {
            Place::Item(_) => {
                let marker = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
                let rest = marker.strip_prefix(['.', ')', '-', '*', '+'])?.trim_start();
                format!("{}[ ] {rest}", &line[..line.len() - rest.len()])
            }
            Place::Line(_) => format!("- [ ] {}", line.trim_start()),
            Place::Under(heading) => {
                let title = sections::split_number(&heading.text).map(|(_, title)| title);
                let title = title.filter(|it| !it.is_empty()).unwrap_or(&heading.text);
                let gap = if is_followed_at_once(&outline, heading) { "\n" } else { "" };
                format!("{line}\n\n- [ ] {}{gap}", escape::inline(title))
            }
        })
    });
    text.restyled(changed.raw())
}

/// Whether text follows on the very next line, which would join the new step.
fn is_followed_at_once(outline: &Outline, heading: &Block) -> bool {
    let next = outline.blocks.partition_point(|block| block.line <= heading.last_line);
    outline.blocks.get(next).is_some_and(|block| block.line == heading.last_line + 1)
}

/// The first of these that the plan has are its steps.
fn places<'a>(sections: &[Section<'a>]) -> Vec<Place<'a>> {
    let listed = |role, find: fn(&Section<'a>) -> Vec<Place<'a>>| -> Vec<_> {
        sections.iter().filter(|it| it.role == role).flat_map(find).collect()
    };
    let several = |places: Vec<Place<'a>>| if places.len() > 1 { places } else { Vec::new() };
    // Where "3. Implementation" is numbered, so are "2. Background" and all its kin.
    let is_chapter = |level| {
        sections.iter().any(|it| {
            it.level == level && it.role == Role::Steps && it.is_named && it.is_numbered()
        })
    };
    let chapters: Vec<_> = (1..=6).filter(|level| is_chapter(*level)).collect();
    let is_counted = |it: &Section<'a>| {
        it.is_numbered() && it.role != Role::Files && !chapters.contains(&it.level)
    };
    let kinds: [&dyn Fn() -> Vec<Place<'a>>; 11] = [
        &|| several(headings(sections, is_counted)),
        &|| {
            several(listed(
                Role::Steps,
                |it| if it.is_named { numbered_items(it) } else { Vec::new() },
            ))
        },
        &|| listed(Role::Steps, numbered_lines),
        &|| several(headings(sections, |it| it.role == Role::Steps && it.level < 7)),
        &|| listed(Role::Steps, numbered_items),
        &|| listed(Role::Unknown, numbered_lines),
        &|| listed(Role::Steps, items),
        &|| headings(sections, |it| it.role == Role::Files),
        &|| listed(Role::Unknown, numbered_items),
        &|| listed(Role::Files, numbered_items),
        &|| listed(Role::Unknown, items),
    ];
    kinds.iter().map(|find| find()).find(|found| !found.is_empty()).unwrap_or_default()
}

/// The innermost headings of one kind. A phase gives way to the numbered list under it.
fn headings<'a>(
    sections: &[Section<'a>],
    is_of_kind: impl Fn(&Section<'a>) -> bool,
) -> Vec<Place<'a>> {
    let is_step = |it: &Section<'a>| {
        let is_last_step = it.role == Role::Verification
            && it
                .heading
                .and_then(|it| sections::split_number(&it.text))
                .is_some_and(|(word, _)| !word.is_empty());
        is_of_kind(it)
            && (is_last_step
                || (!it.is_named && !matches!(it.role, Role::Aside | Role::Verification)))
    };
    let mut places = Vec::new();
    for (index, section) in sections.iter().enumerate().filter(|(_, it)| is_step(it)) {
        let mut below = sections[index + 1..].iter().take_while(|it| it.level > section.level);
        let Some(heading) = section.heading.filter(|_| !below.any(is_step)) else { continue };
        let is_phase = sections::split_number(&heading.text)
            .is_none_or(|(word, _)| among("phase part stage milestone", &words::fold(word)));
        let own = if is_phase { numbered_items(section) } else { Vec::new() };
        places.extend(if own.len() > 1 { own } else { vec![Place::Under(heading)] });
    }
    places
}

fn top_items<'a>(section: &Section<'a>) -> impl Iterator<Item = &'a Block> + use<'a> {
    let is_item = |it: &&Block| {
        it.opens_item && it.depth == 1 && it.quotes == 0 && it.kind == Kind::Paragraph
    };
    section.body.iter().filter(is_item)
}

fn items<'a>(section: &Section<'a>) -> Vec<Place<'a>> {
    top_items(section)
        .filter(|item| !item.text.starts_with("No change"))
        .map(|item| Place::Item(item.line))
        .collect()
}

fn numbered_items<'a>(section: &Section<'a>) -> Vec<Place<'a>> {
    top_items(section).filter(|item| item.numbered).map(|item| Place::Item(item.line)).collect()
}

/// "Step 1: …", and "**1. …**", which Markdown does not take for a list.
fn numbered_lines<'a>(section: &Section<'a>) -> Vec<Place<'a>> {
    let is_plain = |it: &&Block| it.kind == Kind::Paragraph && it.depth == 0 && it.quotes == 0;
    let is_step = |line: &str| {
        sections::split_number(line).is_some_and(|(_, title)| {
            line[..line.len() - title.len()].trim_end().ends_with(['.', ':', ')', '—', '-'])
        })
    };
    let mut places = Vec::new();
    for block in section.body.iter().filter(is_plain) {
        let starts = std::iter::once((0, block.line)).chain(block.breaks.iter().copied());
        let lines =
            starts.filter(|(offset, _)| block.text[*offset..].lines().next().is_some_and(is_step));
        places.extend(lines.map(|(_, line)| Place::Line(line)));
    }
    places
}
