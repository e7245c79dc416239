//! What a sound harness has, as a score card.

use crate::{
    evidence::packages,
    finding::{Code, Finding},
    guard::Rule,
    host::{Host, claude},
    markdown::front_matter::FrontMatter,
    messages as msg,
    project::{Project, config::Action},
};

const HOOKS_ARE_DEAD: [Code; 5] =
    [Code::NotInstalled, Code::NotOnPath, Code::HookSilent, Code::HooksDisabled, Code::FileDropped];

#[derive(serde::Serialize)]
pub struct Point {
    pub what: &'static str,
    pub met: bool,
    pub how: &'static str,
}

/// Where the first host defines it, by its list of tools. Elsewhere `init` has written it so.
fn evaluator_cannot_edit(project: &Project) -> bool {
    let evaluator =
        project.root.read_or_empty(&format!("{}/evaluator.md", Host::default().places().agents));
    if evaluator.raw().is_empty() {
        let mut agents =
            Host::ALL.iter().flat_map(|host| project.root.files_in(host.places().agents));
        return agents.any(|file| file.contains("/evaluator."));
    }
    let tools = FrontMatter::parse(&evaluator.clean()).list("tools");
    !tools.is_empty() && !tools.iter().any(|tool| tool.contains("Edit") || tool == "Write")
}

/// A point that rests on the hooks is not met while `findings` say that they do not run.
pub fn score(project: &Project, findings: &[Finding]) -> Vec<Point> {
    let settings = claude::Settings::read(project);
    let hooked = !findings.iter().any(|finding| HOOKS_ARE_DEAD.contains(&finding.code));
    let has_check = packages::commands_of(project, "").is_ok_and(|commands| !commands.is_empty());
    let main_rules = [Rule::ForcePush, Rule::RmOutside, Rule::SecretPrint];
    vec![
        Point { what: msg::point_full_check(), met: has_check, how: msg::fix_full_check() },
        Point {
            what: msg::point_permissions(),
            met: settings.has_every_list(),
            how: msg::fix_permissions(),
        },
        Point {
            what: msg::point_guard(),
            met: hooked
                && main_rules.iter().all(|rule| rule.action_in(&project.config) >= Action::Ask),
            how: msg::fix_guard(),
        },
        Point {
            what: msg::point_format(),
            met: (hooked && !project.config.after_edit.is_empty()) || settings.has_formatter(),
            how: msg::fix_format(),
        },
        Point { what: msg::point_evidence(), met: hooked && has_check, how: msg::fix_evidence() },
        Point {
            what: msg::point_evaluator(),
            met: evaluator_cannot_edit(project),
            how: msg::fix_evaluator(),
        },
        Point {
            what: msg::point_narrow_rules(),
            met: !settings.allows_too_much(),
            how: msg::fix_narrow_rules(),
        },
        Point {
            what: msg::point_settings_apart(),
            met: claude::Settings::are_apart(project),
            how: msg::fix_settings_apart(),
        },
    ]
}
