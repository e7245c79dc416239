//! `MEMORY.md`: one line a note. Whatever else people wrote in it stays.

use super::{Memory, Note, is_note_name};
use crate::{
    base::{Result, Text},
    markdown::{escape, links},
    text::words,
};
use std::collections::HashSet;

pub const FILE: &str = "MEMORY.md";
/// The host stops loading at 200 lines.
pub const CROWDED: usize = 150;

pub fn load(memory: &Memory) -> Result<Text> {
    Ok(memory.dir.read(FILE)?.unwrap_or_default())
}

/// The notes that the index links to. The line is given where it is that note's own entry.
pub fn entries(index: &Text) -> Vec<(String, Option<usize>)> {
    let clean = index.clean();
    let mut last_line = 0;
    let linked = |link: links::Link| {
        let opens_line = || {
            let before = clean[..link.range.start].rsplit('\n').next().unwrap_or("");
            before.trim_start_matches([' ', '-', '*', '+']).starts_with('[')
                && before.matches("](").count() == 1
        };
        let own = std::mem::replace(&mut last_line, link.line) != link.line && opens_line();
        Some((
            words::nfc(link.path().trim_start_matches("./")).into_owned(),
            own.then_some(link.line),
        ))
        .filter(|(file, _)| is_note_name(file) && !file.contains('/'))
    };
    links::relative(&clean).into_iter().filter_map(linked).collect()
}

pub fn unlisted<'a>(index: &Text, notes: &'a [Note]) -> Vec<&'a Note> {
    let listed: HashSet<_> = entries(index).into_iter().map(|(file, _)| file).collect();
    notes
        .iter()
        .filter(|note| !listed.contains(&*words::nfc(&note.file)) && !note.holds_secret())
        .collect()
}

fn line(note: &Note) -> String {
    let target = escape::link_target(&note.file);
    let title = note.name().replace(['-', '_'], " ");
    format!(
        "- [{}]({target}) — {}",
        escape::link_text(&words::shorten(&title, 40)),
        escape::inline(&words::shorten(&note.description, 150))
    )
}

/// Adds the lines that are missing, and says how many. The caller holds the lock.
pub fn add(memory: &Memory, notes: &[Note]) -> Result<usize> {
    let mut index = load(memory)?;
    let missing = unlisted(&index, notes);
    if !missing.is_empty() {
        index.append(&words::join(missing.iter().map(|note| line(note)), "\n"));
        memory.dir.write(FILE, &index)?;
    }
    Ok(missing.len())
}

/// Takes out these notes' own lines. The caller holds the lock.
pub fn remove(memory: &Memory, files: &[&str]) -> Result<()> {
    let mut index = load(memory)?;
    let files: HashSet<_> = files.iter().map(|file| words::nfc(file)).collect();
    let lines: HashSet<_> = entries(&index)
        .into_iter()
        .filter(|(file, _)| files.contains(file.as_str()))
        .filter_map(|(_, line)| line)
        .collect();
    index.remove_lines(|line| lines.contains(&line));
    if lines.is_empty() { Ok(()) } else { memory.dir.write(FILE, &index) }
}
