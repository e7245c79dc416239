//! Review: a brief with the criteria and the code and no conclusions, and the record of the outcome.

use crate::{
    base::{Error, Result, paths},
    evidence::{self, Evidence, Present, Snapshot, Subject, base::Diff},
    markdown::{Outline, escape},
    memory::refuse_secret,
    messages::{self as msg, Noun},
    project::Project,
    ship::angle::{Angle, Wording},
    text::{Label, secret, words},
    work::{
        Stage, Work, comment,
        log::{self, Entry},
        word::Said,
    },
};

const FILES_LISTED: usize = 60;

pub const RULES: &str = "REVIEW.md";

/// One reviewer's own part, which follows what all are told.
pub fn own_part(work: Option<&Work>, angle: Angle) -> Vec<String> {
    let Wording { name, title, task } = angle.wording();
    let record = match work {
        Some(work) => {
            msg::record_a_finding(name, format!(" --work {}", words::quote(work.name().as_str())))
        }
        None => msg::report_a_finding().into(),
    };
    vec![msg::reviewer_heading(angle as usize + 1, title, name), task.into(), record]
}

/// Adds a fault that got past a review to what every later reviewer is told. False if it was there.
pub fn add_missed_case(project: &Project, case: &str) -> Result<bool> {
    refuse_secret(case, msg::a_comment())?;
    if case.trim().is_empty() {
        return Err(Error::usage(msg::comment_is_empty()));
    }
    let _lock = project.state().lock("review")?;
    let mut text = project.root.read(RULES)?.unwrap_or_default();
    let item = format!("- {}", escape::inline(&words::nfc(case)));
    if text.clean().lines().any(|line| words::fold(line) == words::fold(&item)) {
        return Ok(false);
    }
    let outline = Outline::parse(&text.clean());
    if let Some(damage) = outline.damage.first() {
        return Err(Error::refused(damage.finding(RULES).to_string()));
    }
    match outline.section(Label::MISSED).map(|(heading, blocks)| blocks.last().unwrap_or(heading)) {
        Some(last) if last.depth > 0 => text.insert_after(last.last_line, &item),
        Some(last) => text.insert_block(last.last_line, &item),
        None => {
            text.append_block(&format!("## {}\n\n{item}", Label::MISSED.text(project.lang(case))))
        }
    }
    project.root.write(RULES, &text).map(|()| true)
}

/// What all reviewers are told.
pub fn brief(project: &Project, work: Option<&Work>, diff: &Diff) -> Result<Vec<String>> {
    let Diff { base, files } = diff;
    // The log and the comments hold others' conclusions.
    let is_record = |path: &str| {
        let records = [log::FILE, log::branches::FOLDER, comment::FOLDER];
        work.is_some_and(|work| {
            records.iter().any(|it| paths::is_within(path, &work.folder.path_of(it)))
        })
    };
    let diffs = Vec::from_iter(files.iter().filter(|diff| !is_record(&diff.path)));
    let mut lines = vec![msg::review_criteria().to_owned()];
    lines.extend(
        work.iter()
            .flat_map(|work| &work.spec.requirements)
            .map(|(id, requirement)| format!("- {id}: {}", requirement.text)),
    );
    lines.push(msg::review_default_criterion().into());
    lines.push(msg::review_scope(base.to_string()));
    lines.extend(diffs.iter().take(FILES_LISTED).map(|diff| {
        format!("- {} (+{} -{})", diff.path, diff.added().count(), diff.removed().count())
    }));
    lines.extend(
        (diffs.len() > FILES_LISTED).then(|| msg::review_more_files(diffs.len() - FILES_LISTED)),
    );
    if let Some(rules) = project.root.read(RULES)? {
        lines.push("\n## REVIEW.md".into());
        lines.extend(secret::hide_lines(rules.clean().trim()).lines().map(str::to_owned));
    }
    Ok(lines)
}

pub fn open_findings(project: &Project, work: &Work) -> usize {
    work.comments(project).all.iter().filter(|it| it.is_open() && it.role.is_some()).count()
}

/// Records that a review of the source as it stands left this many findings.
pub fn record(
    project: &Project,
    work: Option<&Work>,
    findings: usize,
    named_base: Option<&str>,
) -> Result<()> {
    if let Some(work) = work.filter(|_| findings == 0) {
        work.comments(project).require_none_open()?;
    }
    let snapshot = Snapshot::take(project)?;
    let subject = Subject::new(project, work, snapshot.content())?;
    let Some(work) = work else {
        return evidence::keep_review_of_small_change(project, subject, findings);
    };
    let seen = Present::new(project, work, &snapshot, subject).seen(named_base)?;
    let (person, proven) =
        (project.git().person(), Evidence::about(project, Some(work), &snapshot)?.proves_all());
    let text =
        || if findings == 0 { msg::passed().into() } else { msg::count(findings, Noun::Finding) };
    let next = if proven && findings == 0 { Stage::Ship } else { Stage::Verify };
    let said = Said::Reviewed { seen, findings };
    let _lock = work.folder.lock(project)?;
    log::append(project, work, [Entry::new(Stage::Review, text, next).word(&person, said)])
}
