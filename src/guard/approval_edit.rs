//! An agent may edit the documents, and never their approval.

use super::Guard;
use crate::{
    base::{
        Label, Text,
        dir::{DOCUMENT_LIMIT, read_file},
    },
    config::Action,
    host::{FileChange, Replacement},
    shell::UNKNOWN,
    work::{Doc, Document, WorkName, approval::Line, log},
};
use std::path::Path;

const RULE: &str = "approval";

/// The text after the replacements, if each finds what it replaces.
fn replaced(text: &Text, replacements: &[Replacement]) -> Option<Text> {
    let clean = |text: &str| Text::from(text).clean().into_owned();
    let mut text = text.clean().into_owned() + "\n";
    for Replacement { old, new, all } in
        replacements.iter().filter(|hunk| hunk.old != hunk.new).take(200)
    {
        let (old, new) = (clean(old), clean(new));
        text = match () {
            () if old.is_empty() => text + &new,
            () if !text.contains(&old) => return None,
            () if *all && text.matches(&old).count().saturating_mul(new.len()) < 8 << 20 => {
                text.replace(&old, &new)
            }
            () => text.replacen(&old, &new, 1),
        };
    }
    Some(text.into())
}

fn approval(text: Text) -> Option<Line> {
    Document::of_text(Doc::Plan, text).dated_line().cloned()
}

fn differ(before: Option<Line>, after: Option<Line>) -> bool {
    match (before, after) {
        (Some(before), Some(after)) => !before.same_as(&after),
        (before, after) => before.is_some() || after.is_some(),
    }
}

/// Where a command's result cannot be known, whether it names the label, the stamp or the date.
fn speaks_of_approval(command: &str, line: Option<Line>) -> bool {
    let command = Text::from(command).clean().to_lowercase();
    let labelled = |label: &&str| {
        [":", "：", "/"]
            .iter()
            .any(|after| command.contains(&format!("{}{after}", label.to_lowercase())))
    };
    // The work folder's name has a date too, with a hyphen after it.
    let dated = |date: String| command.split(&date).skip(1).any(|after| !after.starts_with('-'));
    Label::APPROVED.0.iter().any(labelled)
        || command.contains("loop:1")
        || line.and_then(|line| line.date).is_some_and(|date| dated(date.to_string()))
}

impl Guard<'_> {
    pub(super) fn approval_edit(&mut self, relative: &str, change: &FileChange, cwd: &Path) {
        let Some((_, file)) = WorkName::in_path(relative).filter(|(_, file)| {
            Doc::of_file(file).is_some() || file.eq_ignore_ascii_case(log::FILE)
        }) else {
            return;
        };
        let size = match change {
            FileChange::Write(content) => content.len(),
            FileChange::Replace(hunks) => {
                hunks.iter().map(|hunk| hunk.old.len().max(hunk.new.len())).sum()
            }
            _ => 0,
        };
        if size as u64 > DOCUMENT_LIMIT {
            let reason = format!("{relative} would be past the limit of 4 MiB.");
            return self.say(Action::Deny, RULE, reason, Some(relative.into()));
        }
        let before = self.project.root.read_or_empty(relative);
        let after = match change {
            FileChange::Write(content) => Some(content.as_str().into()),
            FileChange::Replace(replacements) => replaced(&before, replacements),
            FileChange::CopyOf(from) => Some(cwd.join(from))
                .filter(|from| from.is_file())
                .and_then(|from| read_file(&from).ok()),
            FileChange::Delete => Some(Text::default()),
            FileChange::Unknown => None,
        };
        let Some(doc) = Doc::of_file(file) else {
            let finished = |text: Text| log::Log::parse(Ok(text)).is_finished();
            if after.is_some_and(finished) && !finished(before) {
                self.say(
                    Action::Deny,
                    RULE,
                    "only `loop finish` may mark work as finished.".into(),
                    Some(relative.into()),
                );
            }
            return;
        };
        let altered = match (after, change) {
            // What only running the command would tell, such as `$(date +%F)`, may be a date.
            (Some(after), _) => differ(
                approval(before),
                approval(after.raw().replace(UNKNOWN, "2000-01-01").into()),
            ),
            // The host matches more loosely than we do, so judge the pieces by themselves.
            (None, FileChange::Replace(replacements)) => replacements.iter().any(|hunk| {
                differ(
                    approval(hunk.old.trim_start().into()),
                    approval(hunk.new.trim_start().into()),
                )
            }),
            (None, _) => speaks_of_approval(&self.line, approval(before)),
        };
        if altered {
            let reason = format!(
                "this would write, change or remove the approval in {relative}, and only a person approves. Leave that line exactly as it is, and ask the user to run `loop approve {doc}`."
            );
            self.say(Action::Deny, RULE, reason, Some(relative.into()));
        }
    }
}
