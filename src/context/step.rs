//! The next step with all that is needed to do it, and the one command that comes next.

use crate::{
    base::words,
    markdown::escape,
    project::Project,
    work::{
        Stage, Work,
        plan::{Check, PlannedFile},
        spec::RequirementId,
    },
};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Debug, Serialize)]
pub struct NextStep {
    pub number: usize,
    pub line: usize,
    pub task: String,
    pub text: String,
    pub path: String,
    pub requirements: BTreeMap<RequirementId, String>,
    pub files: Vec<PlannedFile>,
    pub checks: Vec<Check>,
    pub shown: Vec<String>,
}

impl NextStep {
    pub fn of(work: &Work) -> Option<Self> {
        let (step, task) = (work.plan.next()?.clone(), work.plan.next_task()?.clone());
        Some(Self {
            number: step.number,
            line: step.line,
            task: task.title,
            text: step.text,
            path: work.path_of(crate::work::Doc::Plan),
            requirements: task
                .requirements
                .iter()
                .map(|id| (*id, work.spec.text_of(*id).to_owned()))
                .collect(),
            files: task.files,
            checks: step.checks,
            shown: step.shown,
        })
    }

    pub fn headline(&self) -> String {
        format!(
            "Next step {} ({}:{}): {}",
            self.number,
            crate::base::paths::file_name(&self.path),
            self.line,
            self.text
        )
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![self.headline()];
        let mut add = |label: &str, value: String| {
            lines.extend((!value.is_empty()).then(|| format!("  {label}: {value}")))
        };
        add("Check", words::join(&self.checks, ", "));
        add("Task", self.task.clone());
        add(
            "Run by hand (not a check)",
            words::join(self.shown.iter().map(|command| escape::code(command)), ", "),
        );
        add("Files", words::join(&self.files, ", "));
        self.requirements.iter().for_each(|(id, text)| add(&id.to_string(), text.clone()));
        lines
    }
}

pub fn next_command(project: &Project, work: &Work, stage: Stage) -> String {
    if let Some(doc) = work.waiting().filter(|_| stage != Stage::Finished) {
        let findings = work.document(doc).map(|document| work.content_findings(project, document));
        let before = match findings
            .as_ref()
            .map(|findings| findings.iter().find(|finding| finding.is_error()))
        {
            None => format!("write {}, then ", work.path_of(doc)),
            Some(Some(finding)) => format!(
                "{} {}, then ",
                if finding.code == "unfilled" { "fill in" } else { "fix" },
                work.path_of(doc)
            ),
            Some(None) => String::new(),
        };
        return format!("{before}a person runs `loop approve {doc}`");
    }
    match stage {
        Stage::Implement if work.plan.next().is_some() => {
            "do the step, then run `loop done`".into()
        }
        Stage::Implement => {
            format!("repair {}: its steps cannot all be read", work.path_of(crate::work::Doc::Plan))
        }
        Stage::Finished => "`loop new <topic>`".into(),
        Stage::Review => "`loop review`".into(),
        Stage::Ship => "`loop pr`, then `loop finish`".into(),
        _ => "`loop verify`".into(),
    }
}
