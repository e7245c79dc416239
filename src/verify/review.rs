//! Review: a brief with the criteria and the code and no conclusions, and the record of the outcome.

use super::evidence::Evidence;
use crate::{
    base::{Result, secret, words},
    git::{FileDiff, Oid},
    project::Project,
    work::{Stage, Work, log},
};

const FILES_LISTED: usize = 60;

pub fn brief(
    project: &Project,
    work: Option<&Work>,
    base: Oid,
    diffs: &[FileDiff],
) -> Result<Vec<String>> {
    let mut lines = vec!["\n## Criteria".to_owned()];
    lines.extend(
        work.iter()
            .flat_map(|work| &work.spec.requirements)
            .map(|(id, requirement)| format!("- {id}: {}", requirement.text)),
    );
    lines.push(
        "- The change is correct, safe and tested, and does nothing that was not asked for.".into(),
    );
    lines.push(format!("\n## Scope\nRead it with `git diff {:.12}`, and the new files that git does not track yet.", base.to_string()));
    lines.extend(diffs.iter().take(FILES_LISTED).map(|diff| {
        format!("- {} (+{} -{})", diff.path, diff.added().count(), diff.removed().count())
    }));
    lines.extend(
        (diffs.len() > FILES_LISTED)
            .then(|| format!("- and {} more files", diffs.len() - FILES_LISTED)),
    );
    if let Some(rules) = project.root.read("REVIEW.md")? {
        lines.push("\n## REVIEW.md".into());
        lines.extend(rules.clean().trim().lines().map(|line| secret::hide(line).into_owned()));
    }
    lines.push("\n## Answer\nOne line a finding: file and line, what goes wrong, and an input that shows it. Edit nothing.\n".into());
    Ok(lines)
}

/// Records that a review of the source as it stands left this many findings.
pub fn record(project: &Project, work: Option<&Work>, findings: usize) -> Result<()> {
    let proven = Evidence::record(project, work, |evidence| {
        evidence.review = Some(findings);
        evidence.proves_all()
    })?;
    let Some(work) = work.filter(|work| !work.is_finished()) else { return Ok(()) };
    let _lock = work.folder.lock(project)?;
    let result = if findings == 0 { "passed".into() } else { words::count(findings, "finding") };
    let next = Some(if proven && findings == 0 { Stage::Ship } else { Stage::Verify });
    log::Entry { stage: Stage::Review, result: &result, next }.append(project, work)
}
