//! What a sound harness has, as a score card.

use super::{LOCAL_SETTINGS, Patient, SHARED_SETTINGS};
use crate::{
    finding::{Code, Finding},
    guard::Rule,
    markdown::front_matter::FrontMatter,
    project::{agents_md::AgentsMd, config::Action},
};

const BROAD: [&str; 8] = ["", "*", "sudo", "bash", "sh", "rm", "git", "curl"];
const MCP_READS: [&str; 6] = ["get", "list", "read", "search", "query", "fetch"];

#[derive(serde::Serialize)]
pub struct Point {
    pub what: &'static str,
    pub met: bool,
    pub how: &'static str,
}

/// A point that rests on the hooks is not met while `findings` say that they do not run.
pub fn score(patient: &Patient, findings: &[Finding]) -> Vec<Point> {
    let dead = [
        Code::NotInstalled,
        Code::NotOnPath,
        Code::HookSilent,
        Code::HooksDisabled,
        Code::FileDropped,
    ];
    let (project, hooked) =
        (patient.project, !findings.iter().any(|finding| dead.contains(&finding.code)));
    let has_check = AgentsMd::load(&project.root).is_ok_and(|agents| {
        agents
            .full_check()
            .commands(crate::project::agents_md::PATH)
            .is_ok_and(|all| !all.is_empty())
    });
    let guarded = [Rule::ForcePush, Rule::RmOutside, Rule::SecretPrint]
        .iter()
        .all(|rule| rule.action_in(&project.config) >= Action::Ask);
    let own_formatter = patient.settings.iter().any(|(_, settings)| {
        ["fmt", "format", "prettier", "ruff", "lint"]
            .iter()
            .any(|tool| settings["hooks"]["PostToolUse"].to_string().contains(tool))
    });
    let evaluator = patient.text(".claude/agents/evaluator.md");
    let tools = FrontMatter::parse(&evaluator.clean()).list("tools");
    let read_only = if evaluator.raw().is_empty() {
        [".codex/agents/evaluator.toml", ".github/agents/evaluator.agent.md"]
            .iter()
            .any(|file| project.root.has(file))
    } else {
        !tools.is_empty() && !tools.iter().any(|tool| tool.contains("Edit") || tool == "Write")
    };
    let asked = [patient.permissions("ask"), patient.permissions("deny")].concat();
    let broad = |rule: &&str| match (rule.strip_prefix("Bash"), rule.strip_prefix("mcp__")) {
        (Some(rest), _) => {
            BROAD.contains(&rest.trim_matches(['(', ')']).trim_end_matches(['*', ':', ' ']))
        }
        (_, Some(rest)) => {
            let (server, tool) = rest.split_once("__").unwrap_or((rest, "*"));
            !MCP_READS.iter().any(|verb| tool.starts_with(verb))
                && !asked.iter().any(|other| other.starts_with(&format!("mcp__{server}")))
        }
        _ => false,
    };
    let home = project.env.home.as_ref().map(|home| format!("{}/", home.display()));
    let apart = !patient.is_tracked(LOCAL_SETTINGS)
        && home.is_none_or(|home| !patient.text(SHARED_SETTINGS).raw().contains(&home));
    let points = [
        ("a full check is written down", has_check, "add `- Full check: …` to AGENTS.md"),
        (
            "allow, ask and deny rules exist",
            ["allow", "ask", "deny"].iter().all(|list| !patient.permissions(list).is_empty()),
            "run `loop init --host claude`",
        ),
        (
            "dangerous commands are guarded",
            hooked && guarded,
            "run `loop init`, and keep the guard's rules on",
        ),
        (
            "edits are formatted",
            (hooked && !project.config.after_edit.is_empty()) || own_formatter,
            "add [[after_edit]] to .loop/config.toml",
        ),
        ("stopping needs evidence", hooked && has_check, "needs the hooks and a full check"),
        (
            "the verifying agent has no edit tools",
            read_only,
            "keep Edit and Write out of the evaluator's `tools`",
        ),
        (
            "no broad allow rule or unasked MCP write",
            !patient.permissions("allow").iter().any(broad),
            "narrow the rule, or add an `ask` rule",
        ),
        (
            "shared and personal settings are apart",
            apart,
            "keep your own paths in settings.local.json, untracked",
        ),
    ];
    points.into_iter().map(|(what, met, how)| Point { what, met, how }).collect()
}
