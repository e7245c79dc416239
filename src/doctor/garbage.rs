//! What has outlived its use.

use crate::{
    base::{Dir, Result, clock::Moment, parallel, paths},
    finding::{Code, Finding},
    host::{Host, claude},
    markdown::{front_matter::FrontMatter, links},
    memory::{Memory, review},
    messages::{self as msg, Noun},
    project::{
        Project,
        agents_md::{self, AgentsMd},
        usage,
    },
    text::{Patterns, words},
    work::{self, ARCHIVE, ROOT},
};
use std::collections::HashMap;

const UNUSED_DAYS: i64 = 183;
/// A shorter item may well stand twice.
const SHORTEST_RULE: usize = 13;

pub fn examine(project: &Project) -> Result<Vec<Finding>> {
    let files = if project.in_git { project.git().files()? } else { project.root.files()? };
    let pages: Vec<_> =
        files.iter().filter(|file| is_instructions(file) || is_page(file)).collect();
    let root = &project.root;
    let dead = parallel::map(&pages, |page| dead_references(root, page)).concat();
    Ok([rules(project, &files), dead, unused(project), due(project)?].concat())
}

fn is_instructions(file: &str) -> bool {
    [agents_md::PATH, claude::INSTRUCTIONS].contains(&file)
}

fn is_page(file: &str) -> bool {
    file.starts_with("docs/")
        && file.ends_with(".md")
        && !file.starts_with(&format!("{ROOT}/{ARCHIVE}/"))
}

/// Finished work and notes that wait for a command.
fn due(project: &Project) -> Result<Vec<Finding>> {
    let (finished, mut findings) =
        work::survey(project, |project, folder| Ok(folder.is_finished(project)?.then_some(())))?;
    if !finished.is_empty() {
        let message = msg::folders_finished(msg::count(finished.len(), Noun::Folder));
        findings.push(Finding::warning(Code::ArchiveDue, ROOT, message).fix(msg::run_archive()));
    }
    let items = Memory::locate(project)
        .and_then(|memory| review::review(project, &memory))
        .unwrap_or_default();
    if !items.is_empty() {
        let message = msg::memory_to_review(msg::count(items.len(), Noun::Item));
        findings.push(
            Finding::warning(Code::MemoryReviewDue, "", message).fix(msg::run_memory_review()),
        );
    }
    Ok(findings)
}

fn rules(project: &Project, files: &[String]) -> Vec<Finding> {
    let mut sources = vec![agents_md::PATH.to_owned()];
    if ![agents_md::PATH, claude::INSTRUCTIONS]
        .iter()
        .any(|file| project.root.join(file).is_symlink())
    {
        sources.push(claude::INSTRUCTIONS.into());
    }
    sources.extend(project.root.files_in(claude::RULES));
    let (mut findings, mut seen) = (Vec::new(), HashMap::new());
    for source in &sources {
        let instructions = AgentsMd::new(project.root.read_or_empty(source));
        findings.extend(scope(source, &FrontMatter::parse(&instructions.text.clean()), files));
        for rule in instructions
            .rules()
            .filter(|it| it.opens_item && it.text.chars().count() >= SHORTEST_RULE)
        {
            if let Some(first) =
                seen.insert(words::fold(&rule.text), format!("{source}:{}", rule.line))
            {
                let finding =
                    Finding::warning(Code::RuleRepeated, source, msg::same_rule_at(&first));
                findings.push(finding.at(rule.line).fix(msg::keep_one()));
            }
        }
    }
    findings
}

/// What is wrong with the paths that a file of rules is for.
fn scope(source: &str, matter: &FrontMatter, files: &[String]) -> Vec<Finding> {
    let mut findings = Vec::new();
    if let Some(line) = matter.line_of("globs") {
        let finding = Finding::warning(Code::RuleGlobsIgnored, source, msg::globs_ignored());
        findings.push(finding.at(line).fix(msg::call_it_paths()));
    }
    for pattern in matter.list("paths") {
        let patterns = Patterns::new(&[&pattern]);
        if !files.iter().any(|path| patterns.matches(path)) {
            let finding = Finding::warning(
                Code::RuleMatchesNoFile,
                source,
                msg::pattern_matches_nothing(&pattern),
            );
            findings.push(finding.at(matter.line_of("paths")).fix(msg::fix_pattern()));
        }
    }
    findings
}

fn dead_references(root: &Dir, page: &str) -> Vec<Finding> {
    let text = root.read_or_empty(page);
    let (text, folder) =
        (text.clean(), root.join(&page[..page.len() - paths::file_name(page).len()]));
    let finding = |code, line: usize, target: &str| {
        Finding::warning(code, page, msg::does_not_exist(target))
            .at(line)
            .fix(msg::correct_or_remove())
    };
    let mut findings = Vec::new();
    if text.contains("](") || text.contains("]:") {
        let dead =
            links::relative(&text).into_iter().filter(|link| !folder.join(link.path()).exists());
        findings.extend(dead.map(|link| finding(Code::DeadLink, link.line, &link.written)));
    }
    // A plan names files that do not exist yet.
    if page.starts_with(ROOT) {
        return findings;
    }
    for (line, number) in text.lines().zip(1..) {
        let cited = links::cited_paths(line)
            .filter(|path| is_instructions(page) || is_in_project(root, path));
        let dead = cited.filter(|path| !root.has(path) && !folder.join(path).exists());
        findings.extend(dead.map(|path| finding(Code::DeadPath, number, path)));
    }
    findings
}

/// Pages also name the files of other projects.
fn is_in_project(root: &Dir, path: &str) -> bool {
    path.split('/')
        .next()
        .is_some_and(|top| !top.starts_with('.') && top != "docs" && root.has(top))
}

/// Only Claude Code shows a skill's use to a hook.
fn unused(project: &Project) -> Vec<Finding> {
    let mut files = project.root.files_in(claude::SKILLS);
    files.retain(|file| file.ends_with("/SKILL.md"));
    files.extend(Host::ALL.iter().flat_map(|host| project.root.files_in(host.places().agents)));
    let used = usage::load(project);
    let finding = |file: String| {
        let name = match file.strip_suffix("/SKILL.md") {
            Some(skill) => paths::file_name(skill),
            None => paths::file_name(&file).split('.').next()?,
        };
        let last = used.get(name).copied().max(Moment::of_file(&project.root.join(&file)))?;
        let days = Some(project.env.clock.days_since(last)).filter(|days| *days >= UNUSED_DAYS)?;
        let message = msg::unused_for_days(days);
        Some(Finding::warning(Code::Unused, file, message).fix(msg::delete_if_unneeded()))
    };
    files.into_iter().filter_map(finding).collect()
}
