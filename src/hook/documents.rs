//! An agent that writes a document is told what a person would be at its approval.

use super::{Hook, shown};
use crate::{
    base::{Result, dir::read_file},
    finding::{Code, Finding},
    messages as msg,
    text::words,
    work::{Doc, Folder, Work, active, adopt::Draft, approval::State},
};
use std::path::Path;

const MOST_LISTED: usize = 12;

impl Hook {
    pub(super) fn document_written(&mut self, file: &Path) -> Result<()> {
        let relative = self.project.relative(file).unwrap_or_default();
        let place = Folder::holding(&relative)
            .and_then(|it| Some((it, Doc::of_file(&relative[it.len() + 1..])?)));
        if let Some((folder, doc)) = place {
            if let Some(folder) = Folder::at(&self.project, folder)? {
                self.tell_unsettled(&Work::load(&self.project, folder)?, doc);
            }
        } else if self.host.is_plan_file(&self.input, file)
            && let Some(draft) = Draft::of(&self.project, &read_file(file)?)?
        {
            // The lines are those of a copy with boxes.
            let unplaced = |it| Finding { path: String::new(), line: None, ..it };
            self.tell(msg::the_plan(), draft.unsettled().into_iter().map(unplaced).collect());
        }
        Ok(())
    }

    /// A command may have written any of them.
    pub(super) fn documents_written(&mut self) -> Result<()> {
        if let Some(work) = active::bound(&self.project)? {
            Doc::ALL.into_iter().for_each(|doc| self.tell_unsettled(&work, doc));
        }
        Ok(())
    }

    fn tell_unsettled(&mut self, work: &Work, doc: Doc) {
        if let Some(document) = work.document(doc).filter(|it| it.approval.state != State::Approved)
        {
            let mut findings = work.content_findings(&self.project, document);
            findings.retain(|finding| finding.code != Code::Unfilled);
            self.tell(&document.path, findings);
        }
    }

    /// Not again while the list is the same, wherever its lines have moved.
    fn tell(&mut self, name: &str, findings: Vec<Finding>) {
        let topic = format!("{name} {}", words::join(findings.iter().map(|it| &it.message), " "));
        if !findings.is_empty() && self.session.first_time(&topic) {
            let listed =
                words::join(findings.iter().take(MOST_LISTED).map(|it| format!("! {it}")), "\n");
            self.reply.context.push(shown(&format!("{}\n{listed}", msg::unsettled_in(name))));
        }
    }
}
