//! An agent may edit the documents, and never their approval, the tick of a step that has a check,
//! or the log.

use super::{Guard, RuleId, human, preview, ticks};
use crate::{
    base::{Result, Text, dir::DOCUMENT_LIMIT, paths},
    host::FileChange,
    messages as msg,
    project::config::Action,
    shell::UNKNOWN,
    text::Label,
    work::{Doc, Document, Folder, ROOT, Work, approval::Line, comment, log},
};
use std::path::Path;

fn approval(text: Text) -> Option<Line> {
    Document::of_text(Doc::Plan, text).dated_line().cloned()
}

fn differ(before: Option<Line>, after: Option<Line>) -> bool {
    match (before, after) {
        // Words beside the stamp may be a person taking it back.
        (Some(before), Some(after)) => {
            !before.same_as(&after) || (!before.beside.is_empty() && before.beside != after.beside)
        }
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
        || ["loop:1", "loop:2"].iter().any(|stamp| command.contains(stamp))
        || line.and_then(|line| line.date).is_some_and(|date| dated(date.to_string()))
}

fn size_of(change: &FileChange) -> usize {
    match change {
        FileChange::Write(content) => content.len(),
        FileChange::Replace(hunks) => {
            hunks.iter().map(|hunk| hunk.old.len().max(hunk.new.len())).sum()
        }
        _ => 0,
    }
}

impl Guard<'_> {
    pub(super) fn work_edit(&mut self, relative: &str, change: &FileChange, cwd: &Path) {
        let in_folder =
            Folder::holding(relative).map(|folder| (folder, &relative[folder.len() + 1..]));
        match in_folder {
            Some((_, file))
                if file.eq_ignore_ascii_case(log::FILE)
                    || paths::is_within(file, log::branches::FOLDER) =>
            {
                let reason = msg::log_is_loops(relative);
                self.say(Action::Deny, RuleId::Log, reason, Some(relative.into()));
            }
            Some((_, file)) if paths::is_within(&file.to_ascii_lowercase(), comment::FOLDER) => {
                self.say(
                    Action::Deny,
                    RuleId::Log,
                    msg::comments_are_loops(relative),
                    Some(relative.into()),
                );
            }
            Some((folder, file)) if let Some(doc) = Doc::of_file(file) => {
                if let Err(error) = self.document_edit(folder, doc, relative, change, cwd) {
                    let reason = msg::effect_on_approval_unknown(&error);
                    self.say(Action::Ask, RuleId::Approval, reason, Some(relative.into()));
                }
            }
            None if *change == FileChange::Delete => self.work_removal(relative),
            _ => {}
        }
    }

    fn document_edit(
        &mut self,
        folder: &str,
        doc: Doc,
        relative: &str,
        change: &FileChange,
        cwd: &Path,
    ) -> Result<()> {
        let path = Some(relative.to_owned());
        if size_of(change) as u64 > DOCUMENT_LIMIT {
            self.say(Action::Deny, RuleId::Approval, msg::edit_too_large(relative), path);
            return Ok(());
        }
        // Reading the work ties each hand-typed date to the text as it is before this edit.
        Folder::at(self.project, folder)?
            .map(|folder| Work::load(self.project, folder))
            .transpose()?;
        let before = self.project.root.read(relative)?.unwrap_or_default();
        let after = preview::after(&before, change, cwd);
        if self.alters_approval(&before, after.as_ref(), change) {
            let reason = msg::edit_touches_approval(relative, doc);
            self.say(Action::Deny, RuleId::Approval, reason, path);
        } else if doc == Doc::Plan
            && let Some(step) = ticks::checked_step(before, after, change, &self.line)
        {
            let reason = msg::edit_ticks_checked_step(step, relative);
            self.say(Action::Deny, RuleId::Tick, reason, path);
        }
        Ok(())
    }

    fn alters_approval(&self, before: &Text, after: Option<&Text>, change: &FileChange) -> bool {
        let before = approval(before.clone());
        match (after, change) {
            // What only running the command would tell, such as `$(date +%F)`, may be a date.
            (Some(after), _) => {
                differ(before, approval(after.raw().replace(UNKNOWN, "2000-01-01").into()))
            }
            // The host matches more loosely than we do, so judge the pieces by themselves.
            (None, FileChange::Replace(replacements)) => replacements.iter().any(|hunk| {
                differ(
                    approval(hunk.old.trim_start().into()),
                    approval(hunk.new.trim_start().into()),
                )
            }),
            (None, _) => speaks_of_approval(&self.line, before),
        }
    }

    /// A folder takes its log with it, and a choice of work lapses with its folder.
    fn work_removal(&mut self, relative: &str) {
        let is_log = |file: &String| paths::file_name(file) == log::FILE;
        let holds_log = |folder: &str| {
            self.project
                .root
                .sub(folder)
                .and_then(|dir| dir.files())
                .map_or(true, |all| all.iter().any(is_log))
        };
        let loss = match self.bound() {
            _ if !paths::is_within(relative, ROOT) && !paths::is_within(ROOT, relative) => return,
            Ok(Some((work, _)))
                if !work.gate_is_open() && paths::is_within(&work.folder.path, relative) =>
            {
                msg::agree_remove_active_work(&work.folder.path)
            }
            _ if holds_log(if paths::is_within(relative, ROOT) { relative } else { ROOT }) => {
                msg::agree_remove_work(relative)
            }
            _ => return,
        };
        self.say(Action::Ask, RuleId::HumanOnly, human::question(&loss), Some(relative.to_owned()));
    }

    /// `git checkout REVISION -- PATH` writes the work's files, or a full check, as any edit does.
    pub(super) fn restored(&mut self, revision: &str, path: &Path) {
        let Some(relative) = self.inside(path) else { return };
        let Some((repo, commit)) =
            self.project.repo().ok().and_then(|it| Some((it, it.resolve(revision)?)))
        else {
            return;
        };
        let mut files = Vec::new();
        if paths::is_within(&relative, ROOT) || self.is_instructions(&relative) {
            // Where git cannot read them, it cannot restore them either.
            let _ =
                repo.each_file(commit, &relative, |file, blob| files.push((file.to_owned(), blob)));
        }
        for (file, blob) in files {
            let Ok(Some(text)) = repo.text(blob) else { continue };
            if !matches!(self.project.root.read(&file), Ok(Some(now)) if now.clean() == text.clean())
            {
                let change = FileChange::Write(text.raw().to_owned());
                self.work_edit(&file, &change, path);
                self.full_check_edit(&file, &change, path);
            }
        }
    }
}
