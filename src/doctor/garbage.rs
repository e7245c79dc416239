//! What has outlived its use.

use super::Patient;
use crate::{
    base::{Result, clock::Moment, parallel, paths},
    finding::{Code, Finding},
    markdown::{front_matter::FrontMatter, links},
    memory::{Memory, review},
    project::{
        agents_md::{self, AgentsMd},
        usage,
    },
    text::words,
    work::{self, ARCHIVE, ROOT},
};
use std::collections::HashMap;

const UNUSED_DAYS: i64 = 183;

pub fn examine(patient: &Patient) -> Result<Vec<Finding>> {
    let project = patient.project;
    let mut findings = [rules(patient), dead_references(patient), unused(patient)].concat();
    let (finished, unreadable) =
        work::survey(project, |project, folder| Ok(folder.is_finished(project)?.then_some(())))?;
    findings.extend(unreadable);
    findings.extend((!finished.is_empty()).then(|| {
        Finding::warning(
            Code::ArchiveDue,
            ROOT,
            format!("{} finished", words::count(finished.len(), "folder")),
        )
        .fix("run `loop archive`")
    }));
    let due = Memory::locate(project)
        .and_then(|memory| review::review(project, &memory))
        .map_or(0, |items| items.len());
    findings.extend((due > 0).then(|| {
        Finding::warning(
            Code::MemoryReviewDue,
            "",
            format!("memory has {} to review", words::count(due, "item")),
        )
        .fix("run `loop memory review`")
    }));
    Ok(findings)
}

fn rules(patient: &Patient) -> Vec<Finding> {
    let (mut findings, mut seen) = (Vec::new(), HashMap::new());
    let linked = patient.project.root.join("CLAUDE.md").is_symlink()
        || patient.project.root.join(agents_md::PATH).is_symlink();
    for file in [agents_md::PATH.to_owned()]
        .into_iter()
        .chain((!linked).then(|| "CLAUDE.md".into()))
        .chain(patient.files_in(".claude/rules"))
    {
        let instructions = AgentsMd::new(patient.text(&file));
        let clean = instructions.text.clean();
        let matter = FrontMatter::parse(&clean);
        findings.extend(matter.line_of("globs").map(|line| {
            Finding::warning(
                Code::RuleGlobsIgnored,
                &file,
                "`globs` is ignored, so this rule always loads",
            )
            .at(line)
            .fix("call it `paths`")
        }));
        let dead = matter.list("paths").into_iter().filter(|pattern| {
            let pattern = crate::text::Patterns::new(&[pattern]);
            !patient.files.iter().any(|path| pattern.matches(path))
        });
        findings.extend(dead.map(|pattern| {
            Finding::warning(Code::RuleMatchesNoFile, &file, format!("`{pattern}` matches no file"))
                .at(matter.line_of("paths"))
                .fix("correct the pattern, or delete the rule")
        }));
        for rule in
            instructions.rules().filter(|rule| rule.opens_item && rule.text.chars().count() > 12)
        {
            if let Some(first) =
                seen.insert(words::fold(&rule.text), format!("{file}:{}", rule.line))
            {
                findings.push(
                    Finding::warning(
                        Code::RuleRepeated,
                        &file,
                        format!("the same rule is at {first}"),
                    )
                    .at(rule.line)
                    .fix("keep one"),
                );
            }
        }
    }
    findings
}

fn dead_references(patient: &Patient) -> Vec<Finding> {
    let is_instructions = |file: &str| [agents_md::PATH, "CLAUDE.md"].contains(&file);
    let is_page = |file: &str| {
        file.starts_with("docs/")
            && file.ends_with(".md")
            && !file.starts_with(&format!("{ROOT}/{ARCHIVE}/"))
    };
    let (root, pages) = (
        &patient.project.root,
        patient
            .files
            .iter()
            .filter(|file| is_instructions(file) || is_page(file))
            .collect::<Vec<_>>(),
    );
    let each = parallel::map(&pages, |file| {
        let text = root.read_or_empty(file);
        let (clean, folder) =
            (text.clean(), root.join(&file[..file.len() - paths::file_name(file).len()]));
        let links = if clean.contains("](") || clean.contains("]:") {
            links::relative(&clean)
        } else {
            Vec::new()
        };
        let mut dead: Vec<_> = links
            .iter()
            .filter(|link| !folder.join(link.path()).exists())
            .map(|link| (Code::DeadLink, link.line, link.written.clone()))
            .collect();
        // A plan names files that do not exist yet, and other pages name the files of other projects.
        for (line, number) in clean.lines().zip(1..).filter(|_| !file.starts_with(ROOT)) {
            let ours = |path: &&str| {
                is_instructions(file)
                    || path
                        .split('/')
                        .next()
                        .is_some_and(|top| !top.starts_with('.') && top != "docs" && root.has(top))
            };
            dead.extend(
                links::cited_paths(line)
                    .filter(ours)
                    .filter(|path| !root.has(path) && !folder.join(path).exists())
                    .map(|path| (Code::DeadPath, number, path.to_owned())),
            );
        }
        dead.into_iter()
            .map(|(code, line, target)| {
                Finding::warning(code, *file, format!("{target} does not exist"))
                    .at(line)
                    .fix("correct it, or take it out")
            })
            .collect::<Vec<_>>()
    });
    each.concat()
}

/// Only Claude Code shows a skill's use to a hook.
fn unused(patient: &Patient) -> Vec<Finding> {
    let (project, used) = (patient.project, usage::load(patient.project));
    let skills = patient.files_in(".claude/skills").into_iter().filter_map(|file| {
        Some((file.strip_suffix("/SKILL.md")?.rsplit('/').next()?.to_owned(), file))
    });
    let agents = [".claude/agents", ".codex/agents", ".github/agents"]
        .into_iter()
        .flat_map(|folder| patient.files_in(folder))
        .filter_map(|file| Some((paths::file_name(&file).split('.').next()?.to_owned(), file)));
    let idle = |(name, file): (String, String)| {
        let days = project
            .env
            .clock
            .days_since(used.get(&name).copied().max(Moment::of_file(&project.root.join(&file)))?);
        (days >= UNUSED_DAYS).then(|| {
            Finding::warning(
                Code::Unused,
                file,
                format!("no use or edit seen here for {days} days"),
            )
            .fix("delete it if no one needs it")
        })
    };
    skills.chain(agents).filter_map(idle).collect()
}
