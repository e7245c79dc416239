//! The gate in CI. It reads files and history, and runs none of the project's commands. Its rules
//! are those of the branch that the change will be merged into.

mod drafts;
mod team;
mod work;

use crate::{
    base::{Result, parallel, paths},
    evidence::{base::Base, source_filter},
    finding::{Code, Finding},
    markdown::escape,
    messages as msg,
    project::{
        Project,
        config::{self, Config},
    },
    text::secret,
    work::{Folder, Work, WorkName, active, plan::Named},
};
use std::collections::BTreeSet;

#[derive(serde::Serialize)]
pub struct Checked {
    pub findings: Vec<Finding>,
    pub work: Vec<WorkName>,
    pub source_changed: bool,
    pub base: String,
    /// In Markdown, where the pipeline has a page for it.
    #[serde(skip)]
    pub summary: Option<String>,
}

impl Checked {
    pub fn passed(&self) -> bool {
        !self.findings.iter().any(Finding::is_error)
    }
}

/// What differs from the base.
struct Change {
    base: Base,
    paths: Vec<String>,
    source: BTreeSet<String>,
}

/// What was made of one folder.
#[derive(Default)]
struct Judged {
    findings: Vec<Finding>,
    /// `None` if it is gone, or was over before this branch.
    work: Option<Work>,
}

pub fn check(project: &Project, named_base: Option<&str>) -> Result<Checked> {
    let base = find_base(project, named_base)?;
    let mut paths = project.git().changed_since(base.start)?;
    paths.extend(project.git().untracked()?);
    let project = &project.configured(rules(project, base, &paths)?);
    // The branch's own settings say where the memory folder is, and only notes belong there.
    let is_source = source_filter(project);
    let is_source = |path: &&String| {
        is_source(path) || (project.is_source(path) && paths::extension(path) != "md")
    };
    let change = Change { base, source: paths.iter().filter(is_source).cloned().collect(), paths };

    let folders = Vec::from_iter(BTreeSet::from_iter(
        change.paths.iter().filter_map(|it| Folder::holding(it)),
    ));
    let copy = project.copier();
    let judged = parallel::chunks(&folders, |folders| {
        let project = &copy();
        let unreadable = |path: &str, error: crate::base::Error| Judged {
            findings: vec![Finding::error(Code::Unreadable, path, error.message)],
            work: None,
        };
        folders
            .iter()
            .map(|path| judge(project, path, &change).unwrap_or_else(|it| unreadable(path, it)))
            .collect()
    });
    let has_plan = judged.iter().any(|it| it.work.as_ref().is_some_and(Work::gate_is_open));
    let (mut findings, mut works) = (Vec::new(), Vec::new());
    for mut judged in judged {
        // A follow-up may come along with the work that it follows.
        if has_plan && judged.work.as_ref().is_some_and(|work| work.is_only_an_idea(project)) {
            judged.findings.retain(|finding| finding.code != Code::UnapprovedPlan);
        }
        findings.extend(judged.findings);
        works.extend(judged.work);
    }
    let untouched = drafts::look_beyond(project, &change, &folders, &works)?;
    findings.extend(untouched.findings);
    works.extend(untouched.approved);
    findings.extend(team::findings(project, &change, &works)?);

    // Under a plan that is not approved, the error says more than these would.
    let plans = works.iter().filter(|work| work.gate_is_open()).map(|work| &work.plan);
    let unplanned = Named::unplanned(plans, change.source.iter().map(String::as_str));
    let warning = |path| Finding::warning(Code::UnplannedFile, path, msg::no_task_names_it());
    findings.extend(unplanned.into_iter().map(warning));

    let names: BTreeSet<_> = folders.iter().map(|it| WorkName::of_path(it)).collect();
    let mut checked = Checked {
        findings,
        work: Vec::from_iter(names),
        source_changed: !change.source.is_empty(),
        base: format!("{:.12}", base.start.to_string()),
        summary: None,
    };
    checked.summary = project.env.step_summary().map(|_| summary(&checked, &works));
    Ok(checked)
}

/// The branch's own `default_branch` counts only if the branch that it names agrees.
fn find_base(project: &Project, named: Option<&str>) -> Result<Base> {
    let repo = project.repo()?;
    let named_by = |branch: &crate::git::Branch| {
        let tip = *repo.tips(branch).first()?;
        Config::at_commit(repo, tip).ok()?.default_branch
    };
    let of_git = project.unconfigured_default_branch();
    let agreed = project.config.default_branch.clone().filter(|own| {
        let is_here = project.branch().is_ok_and(|here| here == own);
        of_git.is_none() || (!is_here && named_by(own).as_ref() == Some(own))
    });
    let default = of_git.as_ref().and_then(named_by).or(agreed).or(of_git);
    Base::find(project, active::bound(project)?.as_ref(), named, default)
}

fn rules(project: &Project, base: Base, changed: &[String]) -> Result<Config> {
    match Config::at_commit(project.repo()?, base.target) {
        // Or nothing could be merged that repairs it.
        Err(_) if changed == [config::PATH] => Ok(Config::default()),
        read => read.map_err(|error| error.hint(msg::repair_config_on_base())),
    }
}

fn judge(project: &Project, path: &str, change: &Change) -> Result<Judged> {
    let Some(folder) = Folder::at(project, path)? else { return Ok(Judged::default()) };
    let work = Work::load(project, folder)?;
    if work::is_settled(project, &work, change.base.start)? {
        return Ok(Judged::default());
    }
    let mut findings = work::judge(project, &work, change.source.first());
    findings.extend(work::false_finish(project, &work, change.base.start)?);
    Ok(Judged { findings, work: Some(work) })
}

fn summary(checked: &Checked, works: &[Work]) -> String {
    /// GitHub takes 1 MiB for a step.
    const LISTED: usize = 200;
    let verdict = if checked.passed() { msg::passed() } else { msg::failed() };
    let mut lines = vec![format!("## `loop check`: {verdict}\n")];
    if !checked.findings.is_empty() {
        lines.push(msg::summary_findings_table().into());
    }
    lines.extend(checked.findings.iter().take(LISTED).map(|finding| {
        let code = if finding.is_error() {
            format!("**{}**", finding.code)
        } else {
            finding.code.to_string()
        };
        let cells = [&finding.path, &finding.message, finding.fix.as_deref().unwrap_or("")]
            .map(escape::cell);
        format!("| {code} | {} |", cells.join(" | "))
    }));
    lines.extend(
        (checked.findings.len() > LISTED)
            .then(|| format!("\n{}", msg::more_findings(checked.findings.len() - LISTED))),
    );
    for work in works.iter().take(LISTED) {
        let (stage, steps) = (work.written_stage(), work.plan.progress());
        lines.push(format!("\n### {} ({stage}, {steps})\n", escape::inline(work.name().as_str())));
        lines.extend(super::pull_request::approvals(work));
    }
    secret::hide_lines(&(lines.join("\n") + "\n"))
}
