//! What has outlived its use.

use crate::{
    base::{Result, clock::Moment, paths},
    finding::{Code, Finding},
    host::{Host, claude},
    markdown::front_matter::FrontMatter,
    memory::{Memory, review},
    messages::{self as msg, Noun},
    project::{
        Project,
        agents_md::{self, AgentsMd},
        usage,
    },
    text::{Patterns, words},
    work::{self, ROOT},
};
use std::collections::{HashMap, HashSet};

const UNUSED_DAYS: i64 = 183;
/// A shorter item may well stand twice.
const SHORTEST_RULE: usize = 13;

pub fn examine(project: &Project) -> Result<Vec<Finding>> {
    let files = if project.in_git { project.git().files()? } else { project.root.files()? };
    let dead = super::references::examine(project, &files);
    Ok([rules(project, &files), dead, unused(project), due(project)?].concat())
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
    let (mut findings, mut seen, mut pairs) = (Vec::new(), HashMap::new(), HashSet::new());
    for source in &sources {
        let instructions = AgentsMd::new(project.root.read_or_empty(source));
        let text = instructions.text.clean();
        let matter = FrontMatter::parse(&text);
        findings.extend(scope(source, &matter, files));
        let (is_scoped, mut list) = (!matter.list("paths").is_empty(), 0);
        for block in instructions.outline.blocks.iter() {
            list += usize::from(block.depth == 0);
            let is_rule = block.opens_item
                && block.depth == 1
                && !block.is_code()
                && !block.text.ends_with(':');
            if !is_rule || block.text.chars().count() < SHORTEST_RULE {
                continue;
            }
            match seen.get(&words::fold(&block.text)) {
                // In two lists of one file, the same words say two things.
                Some((file, other, _)) if *file == source && *other != list => {}
                // One finding for two files, however much of one is a copy of the other.
                Some((file, _, line)) if pairs.insert((*file, source)) => {
                    let message = msg::same_rule_at(format!("{file}:{line}"));
                    findings.push(
                        Finding::warning(Code::RuleRepeated, source, message)
                            .at(block.line)
                            .fix(msg::keep_one()),
                    );
                }
                // Rules for different paths are not loaded together.
                None if !is_scoped => {
                    _ = seen.insert(words::fold(&block.text), (source, list, block.line))
                }
                _ => {}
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
