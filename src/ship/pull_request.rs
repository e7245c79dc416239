//! A pull request's text, from the documents and the evidence. It claims nothing that was not shown.

use super::risk::{self, Rating};
use crate::{
    base::Result,
    evidence::{
        Evidence, Verdict,
        base::Diff,
        source_filter,
        weakened::{self, Weakened},
    },
    markdown::escape,
    messages::{self as msg, Noun},
    project::Project,
    text::{secret, words},
    work::{
        Doc, Work,
        approval::State,
        change::Change,
        comment::{Comment, Comments},
        log::{Event, Record},
        plan::Named,
        word::Said,
    },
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
            && crate::text::Label::APPROVED.value(&block.text).is_none()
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
    let lang = match work {
        Some(work) => work.team_lang(project),
        None => project.config.lang.unwrap_or_else(msg::language),
    };
    msg::in_language(lang, || sections(project, work, named_base))
}

/// The verdicts alone, for the page of a pipeline's run.
pub fn verdicts(work: Option<&Work>, evidence: &Evidence) -> String {
    let mut body = Body::default();
    body.section(msg::pr_requirements(), work.iter().flat_map(|work| requirements(work, evidence)));
    body.section(msg::pr_testing(), testing(work, evidence));
    body.0.join("\n")
}

fn sections(project: &Project, work: Option<&Work>, named_base: Option<&str>) -> Result<String> {
    let evidence =
        if project.in_git { Evidence::current(project, work)? } else { Evidence::default() };
    let (mut body, diff) = (Body::default(), Diff::since_base(project, work, named_base));
    if let Some(work) = work {
        body.section(msg::pr_intent(), intent(work));
        body.section(msg::pr_requirements(), requirements(work, &evidence));
    }
    body.section(msg::pr_testing(), testing(work, &evidence));
    body.section(msg::pr_weakened(), weakened_checks(weakened::in_change(project, work, &diff)));
    if let Some(work) = work {
        let records = |test: fn(&Record) -> bool| {
            work.log.records.iter().filter(move |it| test(it)).map(signed)
        };
        body.section(
            msg::pr_unplanned(),
            diff.iter().flat_map(|diff| unplanned_files(project, work, diff)),
        );
        body.section(msg::pr_comments(), comments(work.comments(project)));
        body.section(msg::pr_skipped(), skipped_steps(work));
        body.section(
            msg::pr_overridden(),
            records(|it| matches!(it.said(), Some(Said::Approved { is_forced: true, .. }))),
        );
        body.section(msg::pr_changed_requirements(), records(is_late_change));
        body.section(msg::pr_forced_finish(), records(|it| it.said() == Some(&Said::ForcedFinish)));
        body.section(msg::pr_amendments(), amendments(project, work));
        body.section(msg::pr_approval(), approvals(work));
    }
    let rating = diff.as_ref().ok().map(|diff| risk::rate(project, &diff.files));
    body.section(msg::pr_risk(), risk_and_review(rating.as_ref(), &evidence));
    body.section(
        msg::pr_how_to_revert(),
        how_to_revert(project, diff.as_ref().ok(), rating.as_ref()),
    );
    Ok(body.0.join("\n"))
}

/// Who gave a word, and when.
fn signature(record: &Record) -> String {
    match record.word().and_then(|word| word.by.as_ref()) {
        Some(by) => msg::word_of_at(by, &record.time),
        None => String::new(),
    }
}

fn signed(record: &Record) -> String {
    bullet(&format!("{}{}", record.text, signature(record)))
}

fn is_late_change(record: &Record) -> bool {
    match record.said() {
        Some(Said::Kept) => true,
        Some(Said::Approved { .. }) => Change::names_ticked_tasks(&record.text),
        _ => matches!(record.event, Event::Reopened { .. }),
    }
}

fn requirements(work: &Work, evidence: &Evidence) -> Vec<String> {
    let mut ids: std::collections::BTreeSet<_> = work.spec.requirements.keys().collect();
    // Without a spec, an attestation is still a word to be shown.
    ids.extend(evidence.attested.keys());
    let mut rows = Vec::from_iter((!ids.is_empty()).then(|| msg::pr_verdict_table().to_owned()));
    for id in ids {
        let verdict = evidence.verdict_of(*id);
        let seen = match evidence.attested.get(id).filter(|_| verdict == Verdict::Attested) {
            Some(word) => {
                format!(": {}", escape::cell(&format!("{}{}", word.seen, signature(&word.record))))
            }
            None => String::new(),
        };
        let text = escape::cell(&words::shorten(work.spec.text_of(*id), 300));
        rows.push(format!("| {id} | {text} | {}{seen} |", verdict.title()));
    }
    rows
}

fn testing(work: Option<&Work>, evidence: &Evidence) -> Vec<String> {
    let Some(verification) = &evidence.verification else {
        return vec![msg::pr_not_verified().into()];
    };
    let checks = verification.checks.iter();
    let mut lines: Vec<_> = checks
        .map(|it| {
            format!(
                "- {}: {}",
                it.name(),
                it.problem().map_or(msg::passed().into(), ToString::to_string)
            )
        })
        .collect();
    if !verification.passed {
        lines.push(msg::pr_not_passed().into());
    } else if let Some(work) = work.filter(|work| !work.plan.is_complete()) {
        lines.push(msg::pr_unfinished(work.plan.progress()));
    }
    lines
}

fn weakened_checks(weakened: Weakened) -> Vec<String> {
    let found = weakened.findings.iter().map(|finding| {
        let place = escape::code(&format!("{}:{}", finding.path, finding.line.unwrap_or(1)));
        format!("- {place}: {}", escape::inline(&finding.message))
    });
    let gap = if weakened.findings.is_empty() { "" } else { "\n" };
    let unsearched = weakened.unsearched.iter();
    found
        .chain(unsearched.map(|why| msg::pr_not_sought(gap, escape::inline(&why.message))))
        .collect()
}

fn unplanned_files(project: &Project, work: &Work, diff: &Diff) -> Vec<String> {
    const LISTED: usize = 60;
    let is_source = source_filter(project);
    let changed = diff.files.iter().flat_map(|file| [&file.old_path, &file.path]);
    let changed = changed.filter(|path| is_source(path)).map(String::as_str);
    let unplanned = Named::unplanned([&work.plan], changed);
    let more = (unplanned.len() > LISTED).then(|| msg::review_more_files(unplanned.len() - LISTED));
    unplanned
        .iter()
        .take(LISTED)
        .map(|path| format!("- {}", escape::code(path)))
        .chain(more)
        .collect()
}

fn comments(comments: &Comments) -> Vec<String> {
    let each = |comment: &Comment| {
        let place = comment
            .on
            .as_ref()
            .map_or(String::new(), |on| format!(" {}", escape::code(&on.to_string())));
        let (state, author) = (comment.state.title(), escape::name(&comment.author()));
        let own = format!(
            "- **{state}** `{}`{place} ({author}): {}",
            escape::name(&comment.id.to_string()),
            escape::inline(&words::shorten(&comment.text, 600))
        );
        let history = comment.history().into_iter().map(|line| format!("  {}", bullet(&line)));
        [own].into_iter().chain(history).collect::<Vec<_>>()
    };
    let unreadable = comments.unreadable.iter().map(|finding| bullet(&finding.to_string()));
    comments.all.iter().flat_map(each).chain(unreadable).collect()
}

/// A skip that was taken back, or whose check has changed since, is over.
fn skipped_steps(work: &Work) -> Vec<String> {
    let standing: std::collections::HashSet<_> =
        work.skips().values().map(|it| (it.order, &it.text)).collect();
    let is_shown = |record: &&Record| match record.said() {
        Some(Said::Skipped { check: Some(_) }) => standing.contains(&(record.order, &record.text)),
        Some(Said::Skipped { check: None }) => true,
        _ => record.event == Event::PassedOver,
    };
    work.log.records.iter().filter(is_shown).map(signed).collect()
}

fn amendments(project: &Project, work: &Work) -> Vec<String> {
    let Some(plan) = work.document(Doc::Plan).filter(|plan| plan.approval.state == State::Amended)
    else {
        return Vec::new();
    };
    let Some(change) = Change::of(project, work, plan) else {
        return vec![msg::pr_plan_amended().into()];
    };
    let changed = change.diff.lines().filter(|line| line.starts_with(['+', '-']));
    changed.take(60).map(|line| format!("    {line}")).collect()
}

pub(super) fn approvals(work: &Work) -> Vec<String> {
    let mut lines = Vec::from_iter(
        work.shut_reason().map(|reason| format!("**{}.**\n", escape::inline(&reason))),
    );
    for document in work.documents.iter().filter(|document| document.approval.state.is_open()) {
        let Some(date) = document.dated_line().and_then(|line| line.date) else { continue };
        let named = words::join(work.approvers(document).iter().filter(|it| it.is_known()), ", ");
        let mut by = if named.is_empty() { named } else { msg::approved_by(named) };
        by.extend(document.is_hand_typed().then(msg::typed_by_hand));
        lines.push(bullet(&msg::pr_approved_on(&document.file, date, &by)));
    }
    lines
}

fn risk_and_review(rating: Option<&Rating>, evidence: &Evidence) -> Vec<String> {
    let mut lines = match rating {
        Some(rating) => [format!("{rating}\n")]
            .into_iter()
            .chain(rating.reasons.iter().map(|it| bullet(it)))
            .collect(),
        None => vec![msg::pr_not_rated().to_owned()],
    };
    let review = match evidence.review {
        None => msg::pr_review_not_done().into(),
        Some(0) => msg::passed().into(),
        Some(findings) => msg::count(findings, Noun::Finding),
    };
    let by = evidence.reviewer.as_ref().map_or_else(String::new, msg::word_of);
    lines.push(bullet(&msg::pr_review(&review, &by)));
    lines
}

fn how_to_revert(project: &Project, diff: Option<&Diff>, rating: Option<&Rating>) -> Vec<String> {
    let on_default = project.branch().is_ok_and(|branch| project.is_default(branch));
    let revert = match diff.map(|diff| format!("{:.12}..HEAD", diff.base.to_string())) {
        // There, the range holds other people's commits too.
        Some(range) if on_default => msg::pr_revert_commits(&range),
        Some(range) => msg::pr_revert_range(&range),
        None => msg::pr_revert_merge().into(),
    };
    let data = rating
        .is_some_and(|rating| rating.has_migrations)
        .then(|| msg::pr_migrations_stay().to_owned());
    [revert].into_iter().chain(data).collect()
}
