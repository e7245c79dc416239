//! Changes to a full check, or to a script that it runs.

use crate::{
    base::{Result, paths},
    evidence::{base::Diff, packages},
    finding::{Code, Finding},
    markdown::escape,
    messages as msg,
    project::{
        Project,
        agents_md::{self, AgentsMd},
    },
    text::secret,
};

pub fn changes(project: &Project, diff: &Diff) -> Result<Vec<Finding>> {
    let files = diff.files.iter().map(|file| file.old_path.as_str());
    let packages =
        files.filter(|path| path.contains('/') && paths::file_name(path) == agents_md::PATH);
    let mut findings = Vec::new();
    for path in std::iter::once(agents_md::PATH).chain(packages) {
        let (folder, _) = path.rsplit_once('/').unwrap_or_default();
        let then =
            project.repo()?.text_at(diff.base, &followed(project, path))?.unwrap_or_default();
        let now = packages::full_check_of(project, folder)?;
        for command in AgentsMd::new(then).full_check().dropped_in(&now) {
            let message = msg::full_check_lost(escape::code(&secret::hide(command)));
            findings.push(
                Finding::warning(Code::CheckChanged, path, message).at(now.line.unwrap_or(1)),
            );
        }
    }
    let commands = packages::commands_of(project, "")?;
    let is_run = |path: &str| {
        commands
            .iter()
            .flat_map(|command| command.split_whitespace())
            .any(|it| it.trim_start_matches("./") == path)
    };
    for script in diff.files.iter().filter(|file| !file.created && is_run(&file.path)) {
        let line = script.hunks.first().map_or(1, |hunk| hunk.line);
        findings.push(
            Finding::warning(Code::CheckChanged, &script.path, msg::full_check_script_changed())
                .at(line),
        );
    }
    Ok(findings)
}

/// AGENTS.md is often a link to CLAUDE.md, and then git holds only the name in it.
fn followed(project: &Project, path: &str) -> String {
    project.relative(&paths::resolve(&project.root.join(path))).unwrap_or_else(|| path.to_owned())
}
