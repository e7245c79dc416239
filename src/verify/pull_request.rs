//! A pull request's text, from the documents and the evidence. It claims nothing that was not shown.

use super::{
    base,
    evidence::{Evidence, Verdict},
    risk, weakened,
};
use crate::{
    base::{Result, secret, words},
    markdown::escape,
    project::Project,
    work::{Doc, Work, approval::State, approve::Change, log},
};

#[derive(Default)]
struct Body(Vec<String>);

impl Body {
    /// A section with nothing in it is left out.
    fn section(&mut self, title: &str, lines: impl IntoIterator<Item = String>) {
        let text =
            words::join(lines.into_iter().map(|line| secret::hide(&line).into_owned()), "\n");
        self.0.extend((!text.is_empty()).then(|| format!("## {title}\n\n{}\n", text.trim_end())));
    }
}

fn bullet(text: &str) -> String {
    format!("- {}", escape::inline(text))
}

fn intent(work: &Work) -> Vec<String> {
    let blocks = work.document(Doc::Intent).map_or(&[][..], |intent| &intent.outline.blocks[..]);
    let said = |block: &crate::markdown::Block| {
        block.heading_level().is_none()
            && !block.is_code()
            && crate::base::Label::APPROVED.value(&block.text).is_none()
    };
    let sections = blocks
        .chunk_by(|_, next| next.heading_level().is_none())
        .filter(|section| section.iter().any(said))
        .take(2);
    let paragraphs = sections.map(|section| {
        let label = section
            .first()
            .filter(|first| first.heading_level() > Some(1))
            .map_or_else(String::new, |heading| format!("**{}**: ", escape::inline(&heading.text)));
        format!(
            "{label}{}\n",
            escape::inline(&words::shorten(
                &words::join(
                    section.iter().filter(|block| said(block)).map(|block| &block.text),
                    " "
                ),
                1200
            ))
        )
    });
    paragraphs
        .chain([format!("{} ({})", escape::inline(&work.title()), escape::code(&work.folder.path))])
        .collect()
}

pub fn body(project: &Project, work: Option<&Work>, named_base: Option<&str>) -> Result<String> {
    let (mut body, evidence) = (Body::default(), Evidence::current(project, work)?);
    let change = base::find(project, work, named_base)
        .and_then(|base| Ok((base, base::diff(project, base)?)));
    let verification = evidence.verification.as_ref();
    if let Some(work) = work {
        body.section("Intent", intent(work));
        let rows = work.spec.requirements.iter().map(|(id, requirement)| {
            let verdict = verification
                .and_then(|verification| verification.requirements.get(id))
                .unwrap_or(&Verdict::Unverified);
            let seen = evidence
                .attested
                .get(id)
                .filter(|_| *verdict == Verdict::Attested)
                .map_or_else(String::new, |seen| format!(": {}", escape::cell(seen)));
            format!(
                "| {id} | {} | {}{seen} |",
                escape::cell(&words::shorten(&requirement.text, 300)),
                verdict.name()
            )
        });
        body.section(
            "Requirements",
            (!work.spec.requirements.is_empty())
                .then(|| "| | Requirement | Verdict |\n|---|---|---|".to_owned())
                .into_iter()
                .chain(rows),
        );
    }
    let commands = verification.iter().flat_map(|verification| &verification.checks).map(|check| {
        format!(
            "- {}: {}",
            escape::code(&check.command),
            check.problem.as_deref().unwrap_or("passed")
        )
    });
    let standing = match verification {
        None => Some("**Not verified**: `loop verify` has not run on this content.".to_owned()),
        Some(verification) if !verification.passed => {
            Some("\n**`loop verify` did not pass.**".to_owned())
        }
        Some(_) => work
            .filter(|work| !work.plan.is_complete())
            .map(|work| format!("\n**Unfinished**: {} steps are ticked.", work.plan.progress())),
    };
    body.section("Testing", commands.chain(standing));
    body.section(
        "Weakened checks",
        match &change {
            Ok((base, diffs)) => weakened::find(project, *base, diffs)
                .iter()
                .map(|finding| {
                    format!(
                        "- {}: {}",
                        escape::code(&format!("{}:{}", finding.path, finding.line.unwrap_or(1))),
                        escape::inline(&finding.message)
                    )
                })
                .collect(),
            Err(error) => {
                vec![format!("Not looked for, because {}.", escape::inline(&error.message))]
            }
        },
    );
    if let Some(work) = work {
        for (title, sign) in [
            ("Skipped steps", log::SKIPPED.to_owned()),
            ("Overridden findings", format!("{} despite", log::FORCED)),
            ("Requirements changed after their tasks were ticked", log::ALREADY_TICKED.to_owned()),
        ] {
            let results = work.log.results.iter().filter(|result| result.contains(&sign));
            body.section(title, results.map(|result| bullet(result)));
        }
        let amended = work
            .document(Doc::Plan)
            .filter(|plan| plan.approval.state == State::Amended)
            .map(|plan| match Change::of(project, work, plan) {
                Some(change) => words::join(
                    change
                        .diff
                        .lines()
                        .filter(|line| line.starts_with(['+', '-']))
                        .take(60)
                        .map(|line| format!("    {}", secret::hide(line))),
                    "\n",
                ),
                None => "The plan's wording changed after its approval.".into(),
            });
        body.section("Plan amendments", amended);
        body.section(
            "Approval",
            work.shut_reason().map(|reason| format!("**{}.**", escape::inline(&reason))),
        );
    }
    let review = evidence.review.map_or("not done on this content".into(), |findings| {
        if findings == 0 { "passed".into() } else { words::count(findings, "finding") }
    });
    let rating = change.as_ref().ok().map(|(_, diffs)| risk::rate(project, diffs));
    let rated = rating
        .as_ref()
        .map_or("Not rated: the change has no base.".into(), |rating| format!("{rating}\n"));
    body.section(
        "Risk",
        [rated]
            .into_iter()
            .chain(rating.iter().flat_map(|rating| &rating.reasons).map(|reason| bullet(reason)))
            .chain([format!("- Review: {review}")]),
    );
    let on_default = project.repo().is_ok_and(|repo| repo.branch() == project.default_branch());
    let revert = match change.as_ref().map(|(base, _)| format!("{:.12}..HEAD", base.to_string())) {
        // There, the range holds other people's commits too.
        Ok(range) if on_default => {
            format!("Revert this change's commits, which are among `git log {range}`.")
        }
        Ok(range) => format!(
            "Revert the merge or squash commit. On this branch: `git revert --no-edit {range}`."
        ),
        Err(_) => "Revert the merge or squash commit.".into(),
    };
    let data = rating
        .is_some_and(|rating| rating.reasons.iter().any(|reason| reason.starts_with("migrations")))
        .then(|| "Reverting the code does not undo the migrations.".to_owned());
    body.section("How to revert", [revert].into_iter().chain(data));
    Ok(body.0.join("\n"))
}
