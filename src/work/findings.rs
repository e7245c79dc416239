//! Findings about the documents of a piece of work.

use super::{
    Doc, Document, Work,
    approval::{Line, State},
    log, template,
};
use crate::{
    finding::{Code, Finding, Severity},
    markdown::Mark,
    messages as msg,
    project::Project,
    work::unsettled,
};
use std::collections::BTreeSet;

impl Work {
    /// What is wrong with a document's content. An error here stops an approval unless it is forced.
    pub fn content_findings(&self, project: &Project, document: &Document) -> Vec<Finding> {
        let path = &document.path;
        if let Some(error) = &document.unreadable {
            return vec![Finding::error(Code::Unreadable, path, &error.message)];
        }
        let mut findings: Vec<_> =
            document.outline.damage.iter().map(|damage| damage.finding(path)).collect();
        if !document.approval.state.is_open() {
            match template::is_unfilled(project, document) {
                Ok(false) => {}
                Ok(true) => {
                    findings.push(Finding::error(Code::Unfilled, path, msg::template_unfilled()));
                    return findings;
                }
                Err(error) => findings.push(Finding::error(Code::Unreadable, path, error.message)),
            }
        }
        match document.doc {
            Doc::Spec if self.spec.requirements.is_empty() => {
                findings.push(Finding::error(Code::NoCriteria, path, msg::no_criteria()));
            }
            Doc::Plan if self.plan.steps.is_empty() => {
                findings.push(Finding::error(Code::NoSteps, path, msg::no_steps()))
            }
            Doc::Plan => findings.extend(self.plan_findings(path)),
            _ => {}
        }
        if document.approval.state != State::Approved {
            findings.extend(self.unsettled(document));
        } else if document.doc == Doc::Plan {
            findings.extend(unsettled::unknown_requirements(document, &self.plan, &self.spec));
        }
        // What a person has approved, forced or not, is no longer in the way.
        let is_settled = |it: &&mut Finding| {
            document.approval.state.is_open()
                && [Code::Placeholder, Code::UnknownRequirement].contains(&it.code)
        };
        findings.iter_mut().filter(is_settled).for_each(|it| it.severity = Severity::Warning);
        findings
    }

    fn plan_findings(&self, path: &str) -> Vec<Finding> {
        let mut findings = Vec::new();
        let cited: BTreeSet<_> =
            self.plan.tasks.iter().flat_map(|task| &task.requirements).collect();
        for (id, requirement) in self.spec.requirements.iter().filter(|(id, _)| !cited.contains(id))
        {
            findings.push(
                Finding::error(
                    Code::UncoveredRequirement,
                    self.path_of(Doc::Spec),
                    msg::requirement_uncited(id),
                )
                .at(requirement.line),
            );
        }
        for step in &self.plan.steps {
            if let Mark::Other(mark) = &step.mark {
                findings.push(
                    Finding::warning(Code::UnknownMark, path, msg::odd_mark(mark)).at(step.line),
                );
            }
        }
        findings
    }

    /// Everything that the documents and the ticks give cause to say.
    pub fn findings(&self, project: &Project) -> Vec<Finding> {
        let mut findings = Vec::new();
        for document in &self.documents {
            // A template that is not yet due is not news.
            let due = |finding: &Finding| {
                finding.code != Code::Unfilled || self.waiting() == Some(document.doc)
            };
            findings.extend(self.content_findings(project, document).into_iter().filter(due));
            findings.extend(approval_finding(document));
        }
        findings.extend(self.log.unreadable.iter().map(|error| {
            Finding::error(Code::Unreadable, self.folder.path_of(log::FILE), &error.message)
        }));
        findings.extend(self.missing_files(project));
        findings
    }

    /// The files of the folder that cannot be read.
    pub fn unreadable(&self) -> impl Iterator<Item = Finding> {
        let documents = self.documents.iter().map(|it| (it.path.clone(), &it.unreadable));
        let files = documents.chain([(self.folder.path_of(log::FILE), &self.log.unreadable)]);
        files.filter_map(|(path, error)| {
            Some(Finding::error(Code::Unreadable, path, &error.as_ref()?.message))
        })
    }

    /// Said once, at approval: such commands are common in plans, and are often meant as they are read.
    pub fn unchecked_commands(&self) -> Vec<Finding> {
        let open = self.plan.steps.iter().filter(|step| !step.is_done());
        let commands = open.flat_map(|step| step.shown.iter().map(move |command| (step, command)));
        let mut findings: Vec<_> = commands
            .take(5)
            .map(|(step, command)| {
                let command =
                    crate::markdown::escape::code(&crate::text::words::shorten(command, 60));
                Finding::warning(
                    Code::NotACheck,
                    self.path_of(Doc::Plan),
                    msg::shown_never_run(&command),
                )
                .at(step.line)
            })
            .collect();
        if let Some(last) = findings.last_mut() {
            last.fix = Some(msg::what_a_check_is().into());
        }
        findings
    }

    /// Files that ticked tasks should have left behind.
    pub fn missing_files(&self, project: &Project) -> Vec<Finding> {
        let ticked = self.plan.tasks.iter().filter(|task| self.plan.is_ticked(task));
        let missing = self.plan.missing_files(&project.root, ticked).into_iter();
        missing
            .map(|(task, file)| {
                Finding::error(
                    Code::MissingFile,
                    self.path_of(Doc::Plan),
                    msg::ticked_file_missing(&file.path, task.name()),
                )
                .at(file.line)
            })
            .collect()
    }
}

fn approval_finding(document: &Document) -> Option<Finding> {
    let (path, number) = (&document.path, document.line.as_ref().map(|line| line.number));
    let explained = |finding: fn(Code, String, String) -> Finding, code| {
        finding(code, path.clone(), document.approval.explain(&document.file).unwrap_or_default())
            .at(number)
    };
    match (document.approval.state, &document.line) {
        (State::Stale, _) => Some(explained(Finding::error, Code::Stale)),
        (State::Amended, _) => Some(explained(Finding::warning, Code::Amended)),
        (State::None, Some(line)) if line.value.contains(|c: char| c.is_ascii_digit()) => {
            let message = msg::not_an_approval(crate::text::words::shorten(&line.value, 60));
            Some(Finding::warning(Code::InvalidApproval, path, message).at(number))
        }
        (State::None, _) => Line::misplaced(&document.outline).map(|line| {
            Finding::warning(Code::MisplacedApproval, path, msg::approval_misplaced()).at(line)
        }),
        (State::Approved, _) => None,
    }
}
