//! The gate in CI. It reads files and history, and runs none of the project's commands.

use super::{base, content};
use crate::{
    base::{Finding, Result, parallel},
    project::Project,
    work::{Doc, Folder, Work, WorkName, active, approval::State},
};
use std::collections::BTreeSet;

#[derive(serde::Serialize)]
pub struct Checked {
    pub findings: Vec<Finding>,
    pub work: Vec<WorkName>,
    pub source_changed: bool,
}

pub fn check(project: &Project, named_base: Option<&str>) -> Result<Checked> {
    let named = named_base.map(str::to_owned).or_else(|| project.env.pull_request_base());
    let bound = active::bound(project).ok().flatten();
    let base = base::find(project, bound.as_ref(), named.as_deref())?;
    let mut paths = project.git().paths(&[
        "diff",
        "--name-only",
        "-z",
        "--no-renames",
        &base.to_string(),
        "--",
    ])?;
    paths.extend(project.git().untracked()?);
    let is_source = content::source_filter(project);
    let source = paths.iter().find(|path| is_source(path));
    let names: Vec<_> = paths
        .iter()
        .filter_map(|path| Some(WorkName::in_path(path)?.0))
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect();

    let copy = project.copier();
    let findings = parallel::chunks(&names, |names| {
        let project = &copy();
        let judged = |name: &WorkName| {
            Folder::named(project, name)?.map_or(Ok(Vec::new()), |folder| {
                Ok(judge(project, &Work::load(project, folder)?, source, base))
            })
        };
        let unreadable = |name: &WorkName, error: crate::base::Error| {
            vec![Finding::error(
                "unreadable",
                format!("{}/{name}", crate::work::ROOT),
                error.message,
            )]
        };
        names
            .iter()
            .flat_map(|name| judged(name).unwrap_or_else(|error| unreadable(name, error)))
            .collect()
    });
    Ok(Checked { findings, work: names, source_changed: source.is_some() })
}

fn judge(
    project: &Project,
    work: &Work,
    source: Option<&String>,
    base: crate::git::Oid,
) -> Vec<Finding> {
    let log_then =
        || project.repo().ok()?.text_at(base, &work.folder.path_of(crate::work::log::FILE));
    let finished_before =
        || log_then().is_some_and(|text| crate::work::log::Log::parse(Ok(text)).is_finished());
    let forced =
        work.log.results.last().is_some_and(|result| result.starts_with(crate::work::log::FORCED));
    let abandoned = forced && work.plan.progress().done == 0;
    if work.log.is_finished() && (abandoned || finished_before()) {
        return Vec::new();
    }
    let (mut findings, plan) = (work.missing_files(project), work.path_of(Doc::Plan));
    if let (Some(doc), Some(reason)) = (work.waiting(), work.shut_reason()) {
        let (line, fix) = (
            work.document(doc).and_then(|document| Some(document.line.as_ref()?.number)),
            format!("a person runs `loop approve {doc}`"),
        );
        // An intent for later, with no plan yet, may come along with any change.
        if let Some(source) = source.filter(|_| work.document(Doc::Plan).is_some()) {
            let code =
                if work.state(doc) == State::Stale { "stale-plan" } else { "unapproved-plan" };
            findings.push(
                Finding::error(
                    code,
                    work.path_of(doc),
                    format!("source changed ({source}), and {reason}"),
                )
                .at(line)
                .fix(&fix),
            );
        }
        if let Some(step) = work
            .plan
            .steps
            .iter()
            .find(|step| step.is_done())
            .filter(|_| work.state(Doc::Plan) == State::None)
        {
            findings.push(
                Finding::error(
                    "ticked-without-approval",
                    plan,
                    "steps are ticked, and the plan is not approved",
                )
                .at(step.line)
                .fix(fix),
            );
        }
    }
    let approved_plan = work.document(Doc::Plan).filter(|plan| plan.approval.state.is_open());
    findings.extend(
        approved_plan
            .iter()
            .flat_map(|plan| work.content_findings(project, plan))
            .filter(|finding| finding.code == "uncovered-requirement"),
    );
    let unstamped = work.documents.iter().filter(|document| {
        project.config.checks.require_fingerprints
            && document.is_hand_typed()
            && document.approval.state.is_open()
    });
    findings.extend(unstamped.map(|document| {
        Finding::error(
            "no-fingerprint",
            &document.path,
            "a hand-typed approval cannot be checked once its history is squashed",
        )
        .at(document.line.as_ref().map(|line| line.number))
        .fix("a person runs `loop approve`")
    }));
    findings
}
