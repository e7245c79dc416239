//! The gate in CI. It reads files and history, and runs none of the project's commands.

use crate::{
    base::{Result, parallel, paths},
    evidence::{base, source_filter},
    finding::{Code, Finding},
    git::Oid,
    messages as msg,
    project::Project,
    text::words,
    work::{Doc, Folder, Work, WorkName, active, approval::State, log},
};
use std::collections::BTreeSet;

#[derive(serde::Serialize)]
pub struct Checked {
    pub findings: Vec<Finding>,
    pub work: Vec<WorkName>,
    pub source_changed: bool,
    pub base: String,
}

pub fn check(project: &Project, named_base: Option<&str>) -> Result<Checked> {
    let named = named_base.map(str::to_owned).or_else(|| project.env.pull_request_base());
    let bound = active::bound(project)?;
    let base = base::find(project, bound.as_ref(), named.as_deref())?;
    let mut paths = project.git().changed_since(base)?;
    paths.extend(project.git().untracked()?);
    let is_source = source_filter(project);
    let source = paths.iter().find(|path| is_source(path));
    let folders: BTreeSet<_> = paths.iter().filter_map(|path| Folder::holding(path)).collect();
    let folders = Vec::from_iter(folders);
    let copy = project.copier();
    let findings = parallel::chunks(&folders, |folders| {
        let project = &copy();
        let judged = |path: &str| -> Result<Vec<Finding>> {
            let Some(folder) = Folder::at(project, path)? else { return Ok(Vec::new()) };
            let work = Work::load(project, folder)?;
            Ok(if is_settled(project, &work, base)? {
                Vec::new()
            } else {
                judge(project, &work, source)
            })
        };
        let each = |path: &&str| {
            judged(path).unwrap_or_else(|error| {
                vec![Finding::error(Code::Unreadable, *path, error.message)]
            })
        };
        folders.iter().flat_map(each).collect()
    });
    let names: BTreeSet<_> =
        folders.iter().map(|path| WorkName::new(paths::file_name(path))).collect();
    Ok(Checked {
        findings,
        work: Vec::from_iter(names),
        source_changed: source.is_some(),
        base: format!("{:.12}", base.to_string()),
    })
}

/// Work that was over before this branch, or that a person abandoned before its first tick.
fn is_settled(project: &Project, work: &Work, base: Oid) -> Result<bool> {
    if work.log.forced_finish().is_some() && work.plan.progress().done == 0 {
        return Ok(true);
    }
    let (here, unarchived) = (&work.folder.path, &Folder::unarchived(&work.folder.path));
    let is_archived = here != unarchived;
    if !is_archived && !work.is_finished() {
        return Ok(false);
    }
    let then =
        |folder: &str, file: &str| project.repo()?.text_at(base, &format!("{folder}/{file}"));
    let Some(log) = then(unarchived, log::FILE)?.map(|text| log::Log::parse(Ok(text))) else {
        let plan = Doc::Plan.file();
        return Ok(
            is_archived && (then(here, plan)?.is_some() || then(unarchived, plan)?.is_some())
        );
    };
    // A finish that the base had already must be the one that holds now.
    Ok(work.is_finished() && work.is_finished_by(&log))
}

fn judge(project: &Project, work: &Work, source: Option<&String>) -> Vec<Finding> {
    let (mut findings, plan) = (work.missing_files(project), work.path_of(Doc::Plan));
    // Finished work is no longer the one that a command takes by itself.
    let which = if work.is_finished() {
        format!(" --work {}", words::quote(work.name().as_str()))
    } else {
        String::new()
    };
    findings.extend(work.unreadable());
    if let (Some(doc), Some(reason)) = (work.waiting(), work.shut_reason()) {
        let (line, fix) = (
            work.document(doc).and_then(|document| Some(document.line.as_ref()?.number)),
            msg::person_approves_in(doc, &which),
        );
        // An intent for later, with no plan yet, may come along with any change.
        if let Some(source) = source.filter(|_| work.document(Doc::Plan).is_some()) {
            let code = if work.state(doc) == State::Stale {
                Code::StalePlan
            } else {
                Code::UnapprovedPlan
            };
            findings.push(
                Finding::error(
                    code,
                    work.path_of(doc),
                    msg::source_changed_unapproved(source, &reason),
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
                Finding::error(Code::TickedWithoutApproval, plan, msg::ticked_unapproved())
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
            .filter(|finding| finding.code == Code::UncoveredRequirement),
    );
    let unstamped = work.documents.iter().filter(|document| {
        project.config.checks.require_fingerprints
            && document.is_hand_typed()
            && document.approval.state.is_open()
    });
    findings.extend(unstamped.map(|document| {
        Finding::error(Code::NoFingerprint, &document.path, msg::hand_typed_in_ci())
            .at(document.line.as_ref().map(|line| line.number))
            .fix(msg::person_fingerprints(&which))
    }));
    findings
}
