//! What each host loads into every session, against what it can take.

use super::Patient;
use crate::{
    base::paths,
    context::{self, Audience},
    finding::{Code, Finding},
    host::Host,
    markdown::front_matter::FrontMatter,
    memory::{Memory, index},
    project::agents_md,
    text::words,
};

/// Of 8,000 on a 200k model, the bundled skills take about 6,400.
const SKILL_LISTING: usize = 1600;
const IMPORT_DEPTH: usize = 5;

#[derive(serde::Serialize)]
pub struct Budget {
    pub host: Host,
    pub what: &'static str,
    pub used: usize,
    pub limit: usize,
}

/// The text of a file and of all that it imports with `@path`.
fn with_imports(patient: &Patient, path: &str, seen: &mut Vec<String>, depth: usize) -> String {
    if depth > IMPORT_DEPTH || seen.iter().any(|other| other == path) {
        return String::new();
    }
    seen.push(path.to_owned());
    let text = patient.text(path).clean().into_owned();
    let folder = &path[..path.len() - paths::file_name(path).len()];
    let imported: String = text
        .split_whitespace()
        .filter_map(|word| word.strip_prefix('@'))
        .take(100)
        .map(|import| {
            with_imports(
                patient,
                &format!("{folder}{}", import.trim_start_matches("./")),
                seen,
                depth + 1,
            )
        })
        .collect();
    text + &imported
}

pub fn measure(patient: &Patient) -> (Vec<Budget>, Vec<Finding>) {
    let (project, agents) = (patient.project, patient.text(agents_md::PATH));
    let mut seen = Vec::new();
    let own: String = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"]
        .iter()
        .map(|path| with_imports(patient, path, &mut seen, 0))
        .collect();
    let unscoped = patient
        .files_in(".claude/rules")
        .into_iter()
        .map(|file| patient.text(&file))
        .filter(|rule| FrontMatter::parse(&rule.clean()).list("paths").is_empty());
    let claude_lines = own.lines().count() + unscoped.map(|rule| rule.line_count()).sum::<usize>();
    let described = |file: &String| {
        FrontMatter::parse(&patient.text(file).clean())
            .get("description")
            .map_or(0, |text| text.chars().map(|c| 1 + usize::from(words::is_hangul(c))).sum())
    };
    let skills = patient
        .files_in(".claude/skills")
        .iter()
        .filter(|file| file.ends_with("/SKILL.md"))
        .map(described)
        .sum();
    let index = Memory::locate(project).and_then(|memory| index::load(&memory)).unwrap_or_default();

    let mut budgets = Vec::new();
    for &host in if patient.hosts.is_empty() { &[Host::Claude][..] } else { &patient.hosts } {
        let mut add = |what, used, limit| budgets.push(Budget { host, what, used, limit });
        let lines = match host {
            Host::Claude => claude_lines + if own.is_empty() { agents.line_count() } else { 0 },
            Host::Codex => agents.line_count(),
            // It loads AGENTS.md by itself, and once more through an import.
            Host::Copilot => {
                claude_lines
                    + agents.line_count()
                    + patient.text(".github/copilot-instructions.md").line_count()
            }
        };
        add("lines of instructions", lines, agents_md::LINE_BUDGET);
        add(
            "units of loop's context",
            context::units(&context::build(project, Audience { subagent: false, host })),
            context::BUDGET,
        );
        if host == Host::Codex {
            add("bytes of AGENTS.md", agents.raw().len(), agents_md::BYTE_BUDGET);
        } else if host == Host::Claude {
            add("units of skill descriptions", skills, SKILL_LISTING);
            add("lines of memory index", index.line_count(), 200);
            add("units of memory index", context::units(index.raw()), 25_000);
        }
    }
    let over = budgets.iter().filter(|budget| budget.used > budget.limit);
    let over = over
        .map(|budget| {
            Finding::warning(
                Code::OverBudget,
                "",
                format!(
                    "{} loads {} {}; the budget is {}",
                    budget.host.name(),
                    budget.used,
                    budget.what,
                    budget.limit
                ),
            )
            .fix("cut it, or move detail to files that load on demand")
        })
        .collect();
    (budgets, over)
}
