//! How much Claude Code loads into every session of a project.

use super::{INSTRUCTIONS, RULES, SKILLS};
use crate::{base::paths, markdown::front_matter::FrontMatter, project::Project, text::words};

const IMPORT_DEPTH: usize = 5;
const IMPORTS_PER_FILE: usize = 100;

/// Its instruction files with all that they import, and the rules that are not scoped to paths.
pub struct Instructions {
    pub lines: usize,
    pub has_file: bool,
}

impl Instructions {
    pub fn of(project: &Project) -> Self {
        let (mut text, mut seen) = (String::new(), Vec::new());
        for path in [INSTRUCTIONS, ".claude/CLAUDE.md", "CLAUDE.local.md"] {
            text += &with_imports(project, path, &mut seen, 0);
        }
        let rules =
            project.root.files_in(RULES).into_iter().map(|file| project.root.read_or_empty(&file));
        let unscoped =
            rules.filter(|rule| FrontMatter::parse(&rule.clean()).list("paths").is_empty());
        Self {
            lines: text.lines().count() + unscoped.map(|rule| rule.line_count()).sum::<usize>(),
            has_file: !text.is_empty(),
        }
    }
}

/// The text of a file and of all that it imports with `@path`.
fn with_imports(project: &Project, path: &str, seen: &mut Vec<String>, depth: usize) -> String {
    if depth > IMPORT_DEPTH || seen.iter().any(|other| other == path) {
        return String::new();
    }
    seen.push(path.to_owned());
    let own = project.root.read_or_empty(path).clean().into_owned();
    let (mut text, folder) = (own.clone(), &path[..path.len() - paths::file_name(path).len()]);
    for import in
        own.split_whitespace().filter_map(|word| word.strip_prefix('@')).take(IMPORTS_PER_FILE)
    {
        text += &with_imports(
            project,
            &format!("{folder}{}", import.trim_start_matches("./")),
            seen,
            depth + 1,
        );
    }
    text
}

/// The length of the skills' descriptions, in which Hangul counts double.
pub fn skill_units(project: &Project) -> usize {
    let units = |file: &String| {
        let text = project.root.read_or_empty(file);
        let description =
            FrontMatter::parse(&text.clean()).get("description").unwrap_or_default().into_owned();
        description.chars().map(|c| 1 + usize::from(words::is_hangul(c))).sum::<usize>()
    };
    project.root.files_in(SKILLS).iter().filter(|file| file.ends_with("/SKILL.md")).map(units).sum()
}
