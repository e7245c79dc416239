//! An agent may edit the documents, and never their approval.

use super::Guard;
use crate::{
    base::{
        Text,
        dir::{DOCUMENT_LIMIT, read_file},
    },
    config::Action,
    host::{FileChange, Replacement},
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
        let before = self.project.root.read(relative).ok().flatten().unwrap_or_default();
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
            (Some(after), _) => differ(approval(before), approval(after)),
            // The host matches more loosely than we do, so judge the pieces by themselves.
            (None, FileChange::Replace(replacements)) => replacements.iter().any(|hunk| {
                differ(
                    approval(hunk.old.trim_start().into()),
                    approval(hunk.new.trim_start().into()),
                )
            }),
            (None, _) => false,
        };
        if altered {
            self.deny_approval_edit(relative, doc);
        }
    }

    pub(super) fn deny_approval_edit(&mut self, relative: &str, doc: Doc) {
        let reason = format!(
            "this would write, change or remove the approval in {relative}, and only a person approves. Leave that line exactly as it is, and ask the user to run `loop approve {doc}`."
        );
        self.say(Action::Deny, RULE, reason, Some(relative.into()));
    }
}
