//! The files that a task names.

use super::{Plan, Task};
use crate::{
    base::{Dir, paths},
    markdown::Field,
    messages as msg,
    text::Label,
};
use serde::Serialize;
use std::collections::HashMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FileAction {
    Create,
    Modify,
    Test,
    Delete,
}

impl FileAction {
    fn of_label(label: Label) -> Option<Self> {
        match label {
            _ if label == Label::CREATE => Some(Self::Create),
            _ if label == Label::MODIFY || label == Label::RENAME => Some(Self::Modify),
            _ if label == Label::TEST => Some(Self::Test),
            _ if label == Label::DELETE => Some(Self::Delete),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct PlannedFile {
    pub action: FileAction,
    pub path: String,
    pub line: usize,
    /// It was found in a sentence, and has no label.
    #[serde(rename = "guessed")]
    pub is_guess: bool,
}

impl std::fmt::Display for PlannedFile {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let path = &self.path;
        f.write_str(&match self.action {
            FileAction::Modify if self.is_guess => path.clone(),
            FileAction::Create => msg::file_to_create(path),
            FileAction::Modify => msg::file_to_modify(path),
            FileAction::Test => msg::file_to_test(path),
            FileAction::Delete => msg::file_to_delete(path),
        })
    }
}

/// Whether what follows a label is a file, and not a command or a remark. `quoted` is in backticks.
fn is_path(text: &str, quoted: bool, action: FileAction) -> bool {
    let has_extension = !paths::extension(text).is_empty();
    let may_be_command = action == FileAction::Test;
    match text.split_once(' ') {
        _ if text.is_empty() || text.contains("()") || text.eq_ignore_ascii_case("n/a") => false,
        // `cargo test a.rs` is a command; `docs/my notes.md` is a file.
        Some((first, _)) => quoted && has_extension && (first.contains('/') || !may_be_command),
        None => text.contains('/') || has_extension || (quoted && !may_be_command),
    }
}

impl PlannedFile {
    /// The files in a `Create:` field or one of its kin.
    pub(super) fn in_field(field: &Field, line: usize) -> Vec<Self> {
        let Some(action) = FileAction::of_label(field.label) else { return Vec::new() };
        let file = |action, text: &str, quoted| {
            let path = without_position(text.trim()).trim_start_matches("./");
            let file = || Self { action, path: path.replace('\\', "/"), line, is_guess: false };
            is_path(path, quoted, action).then(file)
        };
        let (mut named, rest) = field.leading_code();
        let quoted = !named.is_empty();
        if !quoted && field.starts_line() {
            named = rest.split(" (").next().unwrap_or(rest).split(',').map(str::trim).collect();
        }
        if let Some((old, new)) = renamed(field)
            && let Some(old) = file(FileAction::Delete, old, quoted)
            && let Some(new) = file(FileAction::Create, new, false)
        {
            return vec![old, new];
        }
        // `Rename:` is also said of a function.
        let files = named.into_iter().filter(|_| field.label != Label::RENAME);
        files.filter_map(|text| file(action, text, quoted)).collect()
    }

    /// Whether this names one place in the project, and not a pattern or a placeholder.
    pub fn is_literal(&self) -> bool {
        paths::stays_inside(&self.path)
            && !self.path.contains(['*', '{', '<', '$', '…'])
            && !self.path.contains("...")
    }

    fn exists(&self, root: &Dir) -> bool {
        use unicode_normalization::UnicodeNormalization;
        root.has(&self.path)
            || (!self.path.is_ascii() && root.has(&self.path.nfd().collect::<String>()))
    }
}

/// The two names in `old → new`. They are of one kind, where `a.rs → Lock.count` only points into a file.
fn renamed<'a>(field: &Field<'a>) -> Option<(&'a str, &'a str)> {
    let is_rename = field.label == Label::RENAME;
    let signs = ["→", "->", "=>", "⇒", "(rename to ", "(renamed to ", "(move to "].into_iter();
    let line = field.text().lines().next()?;
    let (old, rest) =
        signs.chain(is_rename.then_some(" to ")).find_map(|it| line.split_once(it))?;
    let (old, rest) = (old.trim().trim_matches('`'), rest.trim_start());
    let new = match rest.strip_prefix('`') {
        Some(code) => code.split('`').next()?,
        None => rest.split([' ', ')']).next()?,
    };
    let is_file = |name: &str| name.contains('/') || super::guess::is_path(name, true);
    (!old.contains('`') && is_file(old) && is_file(new) && !new.starts_with('/'))
        .then_some((old, new))
}

/// Drops `:12-34`, `::test_name` and `#L12`.
pub(super) fn without_position(path: &str) -> &str {
    let position = |rest: &str| {
        rest.starts_with(':')
            || rest.trim_start_matches(['L', '~']).starts_with(|c: char| c.is_ascii_digit())
    };
    path.match_indices([':', '#'])
        .find(|(at, _)| position(&path[at + 1..]))
        .map_or(path, |(at, _)| &path[..at])
}

impl Plan {
    /// The files of these tasks that should exist once they are done, and do not.
    pub fn missing_files<'a>(
        &'a self,
        root: &Dir,
        tasks: impl Iterator<Item = &'a Task>,
    ) -> Vec<(&'a Task, &'a PlannedFile)> {
        let deletions = self.tasks.iter().flat_map(|task| {
            task.all_files()
                .filter(|file| file.action == FileAction::Delete)
                .map(|file| (file.path.trim_end_matches('/'), task.number))
        });
        let last_deleted_by = std::cell::LazyCell::new(|| deletions.collect::<HashMap<_, _>>());
        let deleted = |task: &Task, path: &str| {
            let mut places = path.match_indices('/').map(|(at, _)| &path[..at]).chain([path]);
            places.any(|place| last_deleted_by.get(place).is_some_and(|by| *by >= task.number))
        };
        let files = tasks.flat_map(|task| task.files.iter().map(move |file| (task, file)));
        files
            .filter(|(task, file)| {
                file.is_literal() && !file.exists(root) && !deleted(task, &file.path)
            })
            .collect()
    }
}
