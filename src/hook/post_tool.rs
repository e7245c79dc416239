//! After an edit: a note gets its lookalikes and its index line, and source gets its formatters.

use super::Hook;
use crate::{
    base::{
        Result, paths,
        process::{self, Ending},
    },
    evidence,
    host::{FileChange, Tool},
    memory::{Memory, handoff, index, is_note_name, search},
    messages as msg,
    project::accepted::Accepted,
    text::words,
    work::active,
};
use std::{
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

const TOOL_LIMIT: Duration = Duration::from_secs(50);
const MANIFESTS: [&str; 6] =
    ["package.json", "Cargo.toml", "pyproject.toml", "go.mod", "build.gradle", "build.gradle.kts"];

impl Hook {
    pub(super) fn post_tool(&mut self) -> Result<()> {
        let writes_work = |it: &str| {
            it.contains(crate::work::ROOT)
                && ["> ", ">d", "-i", "tee "].iter().any(|sign| it.contains(sign))
        };
        if self.input.tool.command().is_some_and(writes_work) {
            return self.documents_written();
        }
        let Tool::Edit(edits) = &self.input.tool else { return Ok(()) };
        let cwd = self.cwd();
        let files: Vec<_> = edits
            .iter()
            .filter(|edit| edit.change != FileChange::Delete)
            .map(|edit| paths::resolve(&cwd.join(&edit.path)))
            .filter(|file| file.is_file())
            .collect();
        self.count_edits(&files);
        for file in files {
            self.document_written(&file)?;
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            match (is_note_name(&name) || name == handoff::FILE)
                .then(|| Memory::locate(&self.project).ok())
                .flatten()
                .filter(|memory| file.parent() == Some(&paths::resolve(memory.dir.path())))
            {
                Some(_) if name == handoff::FILE => active::bound(&self.project)?
                    .iter()
                    .for_each(|it| evidence::mark_stopping_place(&self.project, it)),
                Some(memory) => self.note_written(&memory, &name)?,
                None => self.format(&file)?,
            }
        }
        Ok(())
    }

    fn note_written(&mut self, memory: &Memory, name: &str) -> Result<()> {
        let note = memory.note(name)?;
        if note.holds_secret() {
            self.reply.context.push(msg::note_holds_credential(name));
            return Ok(());
        }
        if memory.lock().and_then(|_lock| index::add(memory, std::slice::from_ref(&note)))? > 0 {
            self.reply.context.push(msg::index_line_added(name, index::FILE));
        }
        if self.session.first_time(&format!("{name} {}", note.description)) {
            self.reply
                .context
                .extend(search::lookalikes(&self.project, memory, &note)?.advice(&note));
        }
        Ok(())
    }

    fn format(&mut self, file: &Path) -> Result<()> {
        let (config, Some(relative)) = (self.project.config.clone(), self.project.relative(file))
        else {
            return Ok(());
        };
        let root = self.project.root.path().to_owned();
        let folders: Vec<_> =
            file.ancestors().skip(1).take_while(|folder| folder.starts_with(&root)).collect();
        let package = folders
            .iter()
            .find(|folder| MANIFESTS.iter().any(|manifest| folder.join(manifest).is_file()))
            .copied()
            .unwrap_or(&root);
        // Approved documents must stay as they were read.
        for tool in config.after_edit.iter().filter(|tool| {
            tool.files.matches(&relative) && !relative.starts_with(crate::work::ROOT)
        }) {
            let (shown, Some((program, args))) = (tool.run.join(" "), tool.run.split_first())
            else {
                continue;
            };
            if !Accepted::load(&self.project).has_in(&self.project, &folders, &tool.run) {
                self.tell_once(msg::after_edit_not_accepted(&shown));
                continue;
            }
            let Some(program) = tool.program(&self.project, &folders) else {
                self.tell_once(msg::after_edit_not_installed(&shown, program));
                continue;
            };
            let mut command = Command::new(program);
            command
                .args(args.iter().map(|arg| arg.replace("{file}", &file.to_string_lossy())))
                .current_dir(package);
            command.args((!shown.contains("{file}")).then_some(file));
            let finished =
                process::run(command, Stdio::null(), TOOL_LIMIT, |_| process::Line::Keep)?;
            if finished.ending != Ending::Exit(0) {
                self.reply.context.push(
                    words::printable(&msg::after_edit_failed(
                        &shown,
                        &relative,
                        finished.tail.join("\n"),
                    ))
                    .into_owned(),
                );
                break;
            }
        }
        Ok(())
    }
}
