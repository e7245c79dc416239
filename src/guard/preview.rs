//! What a file would hold after an edit, where that can be told without making it.

use crate::{
    base::{Text, dir::read_file},
    host::{FileChange, Replacement},
};
use std::path::Path;

const MOST_REPLACEMENTS: usize = 200;

pub fn after(before: &Text, change: &FileChange, cwd: &Path) -> Option<Text> {
    match change {
        FileChange::Write(content) => Some(content.as_str().into()),
        FileChange::Replace(replacements) => replaced(before, replacements),
        FileChange::CopyOf(from) => Some(cwd.join(from))
            .filter(|from| from.is_file())
            .and_then(|from| read_file(&from).ok()),
        FileChange::Delete => Some(Text::default()),
        FileChange::AppendUnknown | FileChange::Unknown => None,
    }
}

/// The text after the replacements, if each finds what it replaces.
fn replaced(text: &Text, replacements: &[Replacement]) -> Option<Text> {
    let clean = |text: &str| Text::from(text).clean().into_owned();
    let mut text = text.clean().into_owned() + "\n";
    let changes = replacements.iter().filter(|hunk| hunk.old != hunk.new);
    for (index, Replacement { old, new, all }) in changes.enumerate() {
        let (old, new) = (clean(old), clean(new));
        text = match () {
            () if index == MOST_REPLACEMENTS => return None,
            () if old.is_empty() => text + &new,
            () if !text.contains(&old) => return None,
            () if !all => text.replacen(&old, &new, 1),
            () if text.matches(&old).count().saturating_mul(new.len()) > 8 << 20 => return None,
            () => text.replace(&old, &new),
        };
    }
    Some(text.into())
}

/// A sed script that only replaces one plain text with another: `s/old/new/g`.
pub fn plain_substitution(script: &str) -> Option<Replacement> {
    let mut characters = script.strip_prefix('s')?.chars();
    let delimiter = characters.next()?;
    let mut part = |special: &str| {
        let mut text = String::new();
        loop {
            match characters.next()? {
                c if c == delimiter => return Some(text),
                '\\' => text
                    .push(characters.next().filter(|c| *c == delimiter || "[].*&".contains(*c))?),
                c if special.contains(c) || c.is_control() => return None,
                c => text.push(c),
            }
        }
    };
    let (old, new) = (part(".*[^$+?(){}|")?, part("&")?);
    (!old.is_empty() && ["", "g"].contains(&characters.as_str())).then_some(Replacement {
        old,
        new,
        all: true,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_sed_script_is_previewed() {
        for (script, expected) in [
            ("s/a/b/", Some(("a", "b"))),
            ("s|a/b|c|g", Some(("a/b", "c"))),
            (r"s/\[ \]/[x]/", Some(("[ ]", "[x]"))),
            ("s/a.*/b/", None),
            ("s/a/&b/", None),
            ("s/a/b/w file", None),
            ("s//b/", None),
            ("3d", None),
        ] {
            let read = plain_substitution(script);
            assert_eq!(
                read.as_ref().map(|it| (it.old.as_str(), it.new.as_str())),
                expected,
                "{script}"
            );
        }
    }
}
