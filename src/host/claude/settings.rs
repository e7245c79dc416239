//! What the score card reads in Claude Code's settings.

use super::{LOCAL_SETTINGS, SETTINGS};
use crate::{project::Project, settings::json};
use serde_json::Value;

const BROAD: [&str; 8] = ["", "*", "sudo", "bash", "sh", "rm", "git", "curl"];
const MCP_READS: [&str; 6] = ["get", "list", "read", "search", "query", "fetch"];
const FORMATTERS: [&str; 5] = ["fmt", "format", "prettier", "ruff", "lint"];

/// The two files that hold a project's permission rules and its own hooks.
pub struct Settings([Value; 2]);

impl Settings {
    pub fn read(project: &Project) -> Self {
        Self([SETTINGS, LOCAL_SETTINGS].map(|path| json::read(&project.root, path)))
    }

    /// Whether nothing of one person's is committed.
    pub fn are_apart(project: &Project) -> bool {
        let shared = project.root.read_or_empty(SETTINGS);
        let names_home = project
            .env
            .home
            .as_ref()
            .is_some_and(|home| shared.raw().contains(&format!("{}/", home.display())));
        !project.is_committed(LOCAL_SETTINGS) && !names_home
    }

    pub fn has_every_list(&self) -> bool {
        ["allow", "ask", "deny"].iter().all(|list| !self.rules(list).is_empty())
    }

    pub fn allows_too_much(&self) -> bool {
        self.rules("allow").iter().any(|rule| self.is_broad(rule))
    }

    fn rules(&self, list: &str) -> Vec<&str> {
        self.0.iter().flat_map(|file| json::strings(&file["permissions"][list])).collect()
    }

    pub fn has_formatter(&self) -> bool {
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
