//! What a sound harness has, as a score card.

use crate::{
    evidence::packages,
    finding::{Code, Finding},
    guard::Rule,
    host::{Host, claude},
    markdown::front_matter::FrontMatter,
    messages as msg,
    project::{Project, config::Action},
    settings::json,
};
use serde_json::Value;

const BROAD: [&str; 8] = ["", "*", "sudo", "bash", "sh", "rm", "git", "curl"];
const MCP_READS: [&str; 6] = ["get", "list", "read", "search", "query", "fetch"];
const FORMATTERS: [&str; 5] = ["fmt", "format", "prettier", "ruff", "lint"];
const HOOKS_ARE_DEAD: [Code; 5] =
    [Code::NotInstalled, Code::NotOnPath, Code::HookSilent, Code::HooksDisabled, Code::FileDropped];

#[derive(serde::Serialize)]
pub struct Point {
    pub what: &'static str,
    pub met: bool,
    pub how: &'static str,
}

/// The two files that hold a project's permission rules and its own hooks.
struct Settings([Value; 2]);

impl Settings {
    fn rules(&self, list: &str) -> Vec<&str> {
        self.0.iter().flat_map(|file| json::strings(&file["permissions"][list])).collect()
    }

    fn has_formatter(&self) -> bool {
        let hooks = self.0.iter().map(|file| file["hooks"]["PostToolUse"].to_string());
        hooks.into_iter().any(|hook| FORMATTERS.iter().any(|tool| hook.contains(tool)))
    }

    fn is_broad(&self, rule: &str) -> bool {
        if let Some(command) = rule.strip_prefix("Bash") {
            return BROAD
                .contains(&command.trim_matches(['(', ')']).trim_end_matches(['*', ':', ' ']));
        }
        let Some(name) = rule.strip_prefix("mcp__") else { return false };
        let (server, tool) = name.split_once("__").unwrap_or((name, "*"));
        let held_back = [self.rules("ask"), self.rules("deny")].concat();
        !MCP_READS.iter().any(|verb| tool.starts_with(verb))
            && !held_back.iter().any(|other| other.starts_with(&format!("mcp__{server}")))
    }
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

fn settings_are_apart(project: &Project) -> bool {
    let shared = project.root.read_or_empty(claude::SETTINGS);
    let names_home = project
        .env
        .home
        .as_ref()
        .is_some_and(|home| shared.raw().contains(&format!("{}/", home.display())));
    !project.is_committed(claude::LOCAL_SETTINGS) && !names_home
}

/// A point that rests on the hooks is not met while `findings` say that they do not run.
pub fn score(project: &Project, findings: &[Finding]) -> Vec<Point> {
    let settings = Settings(
        [claude::SETTINGS, claude::LOCAL_SETTINGS].map(|path| json::read(&project.root, path)),
    );
    let hooked = !findings.iter().any(|finding| HOOKS_ARE_DEAD.contains(&finding.code));
    let has_check = packages::commands_of(project, "").is_ok_and(|commands| !commands.is_empty());
    let main_rules = [Rule::ForcePush, Rule::RmOutside, Rule::SecretPrint];
    vec![
        Point { what: msg::point_full_check(), met: has_check, how: msg::fix_full_check() },
        Point {
            what: msg::point_permissions(),
            met: ["allow", "ask", "deny"].iter().all(|list| !settings.rules(list).is_empty()),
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
            met: !settings.rules("allow").iter().any(|rule| settings.is_broad(rule)),
            how: msg::fix_narrow_rules(),
        },
        Point {
            what: msg::point_settings_apart(),
            met: settings_are_apart(project),
            how: msg::fix_settings_apart(),
        },
    ]
}
