//! What goes where, for each host.

use super::{Request, Setup, Target, content::Content, detect, memory_folder::Move};
use crate::{
    base::{Dir, Result, paths},
    host::{CLAUDE_LOCAL_SETTINGS as LOCAL_SETTINGS, Host},
    markdown::front_matter::FrontMatter,
    memory::location,
    messages::Lang,
    project::{
        LOCAL_MEMORY, Project,
        agents_md::{self, AgentsMd},
        config,
    },
    settings::json::{Addition, Kind},
};
use serde_json::{Value, json};

const SKILLS: [(&str, &str); 2] = [
    ("loop-work", include_str!("../../templates/skills/loop-work.md")),
    ("loop-memory", include_str!("../../templates/skills/loop-memory.md")),
];
const AGENTS: [(&str, &str); 2] = [
    ("evaluator", include_str!("../../templates/agents/evaluator.md")),
    ("security-reviewer", include_str!("../../templates/agents/security-reviewer.md")),
];
/// Commands that only report or take notes. Those that run a project's code are not here.
const ALLOWED: [&str; 12] = [
    "status",
    "list",
    "resume",
    "context",
    "guide",
    "handoff",
    "memory add",
    "memory find",
    "memory list",
    "memory hit",
    "memory merge",
    "memory path",
];
const ASKED: [&str; 2] = ["Bash(git push *)", "Bash(gh pr merge *)"];
const DENIED: [&str; 6] = [
    "Read(.env)",
    "Read(.env.local)",
    "Read(.env.*.local)",
    "Read(.env.production)",
    "Read(~/.ssh/id_rsa)",
    "Read(~/.aws/credentials)",
];

fn addition(keys: &[&'static str], value: Value, kind: Kind) -> Addition {
    Addition { keys: keys.to_vec(), value, kind }
}

fn hooks(host: Host) -> Vec<Addition> {
    host.entries()
        .into_iter()
        .map(|(event, entry)| addition(&["hooks", event.name_in(host)], entry, Kind::Element))
        .collect()
}

fn markdown(body: &str) -> Content {
    Content::own(body, |text| format!("<!-- {text} -->"))
}

pub(super) fn all(
    project: &Project,
    request: &Request,
    hosts: &[Host],
    memory: Option<&Move>,
    shared: bool,
) -> Result<Vec<Target>> {
    let mut files: Vec<(String, Content)> = Vec::new();
    let mut local = Vec::from_iter(
        memory.map(|memory| addition(&[location::SETTING], json!(memory.to), Kind::Exact)),
    );
    let has = |host| hosts.contains(&host);
    if shared {
        let agents = AgentsMd::load(&project.root).ok();
        let lang = request.lang.unwrap_or_else(|| {
            project.lang(agents.as_ref().map_or("", |agents| agents.text.raw()))
        });
        files.push((
            agents_md::PATH.into(),
            Content::Instructions { lang, full_check: detect::full_check(project) },
        ));
        let starter = request.lang.map_or_else(String::new, |lang: Lang| {
            format!("lang = \"{}\"\n", lang.pick("ko", "en"))
        }) + &detect::after_edit(project);
        files.extend(
            (!starter.is_empty() || request.remove)
                .then(|| (config::PATH.into(), Content::Starter(starter.trim_start().into()))),
        );
    }
    if has(Host::Claude) {
        let rule =
            |list, rule: String| addition(&["permissions", list], json!(rule), Kind::Element);
        let mut settings = hooks(Host::Claude);
        settings.extend(ALLOWED.map(|command| rule("allow", format!("Bash(loop {command} *)"))));
        settings.extend(
            ASKED
                .map(|asked| rule("ask", asked.into()))
                .into_iter()
                .chain(DENIED.map(|denied| rule("deny", denied.into()))),
        );
        files.push((Host::Claude.hook_file().into(), Content::Json(settings)));
        // Started in a subfolder, Claude Code reads only the local file. A command in both runs once.
        local.extend(hooks(Host::Claude));
        local.extend((request.remove || !detect::has_status_line(project)).then(|| {
            addition(
                &["statusLine"],
                json!({"type": "command", "command": "loop statusline"}),
                Kind::Default,
            )
        }));
        if !agents_md::is_claude_md(&project.root) {
            files.push(("CLAUDE.md".into(), Content::Lines(vec![format!("@{}", agents_md::PATH)])));
        }
        files.extend(
            SKILLS.map(|(name, body)| (format!(".claude/skills/{name}/SKILL.md"), markdown(body))),
        );
        files.extend(
            AGENTS.map(|(name, body)| (format!(".claude/agents/{name}.md"), markdown(body))),
        );
    }
    if has(Host::Codex) {
        files.push((Host::Codex.hook_file().into(), Content::Json(hooks(Host::Codex))));
        files.push((
            ".codex/config.toml".into(),
            Content::TomlElement(
                "sandbox_workspace_write",
                "writable_roots",
                format!("../{LOCAL_MEMORY}"),
            ),
        ));
        for (name, body) in AGENTS {
            let matter = FrontMatter::parse(body);
            let toml = format!(
                "name = \"{name}\"\ndescription = {}\ndeveloper_instructions = '''\n{}\n'''\n",
                json!(matter.get("description")),
                matter.body.trim()
            );
            files.push((
                format!(".codex/agents/{name}.toml"),
                Content::own(&toml, |text| format!("# {text}")),
            ));
        }
    }
    if has(Host::Copilot) {
        files.push((
            Host::Copilot.hook_file().into(),
            Content::Json(
                [vec![addition(&["version"], json!(1), Kind::Default)], hooks(Host::Copilot)]
                    .concat(),
            ),
        ));
        files.extend(AGENTS.map(|(name, body)| {
            (
                format!(".github/agents/{name}.agent.md"),
                markdown(&body.replace(
                    "tools: Read, Grep, Glob, Bash",
                    "tools: [\"read\", \"search\", \"execute\"]",
                )),
            )
        }));
    }
    if shared && (has(Host::Codex) || has(Host::Copilot)) {
        files.extend(
            SKILLS.map(|(name, body)| (format!(".agents/skills/{name}/SKILL.md"), markdown(body))),
        );
    }

    let mut targets: Vec<_> = files
        .into_iter()
        .map(|(name, content)| Target { dir: project.root.clone(), name, content })
        .collect();
    if !local.is_empty() {
        // The main checkout's local file reaches every worktree.
        let main = Some(project.main_checkout())
            .filter(|main| main.join(".git").exists())
            .map_or(project.root.clone(), Dir::fenced);
        targets.push(Target {
            dir: main,
            name: LOCAL_SETTINGS.into(),
            content: Content::Json(local),
        });
        // The notes outlive `--remove`, so they must stay ignored.
        if project.in_git && !(request.remove && memory.is_some_and(|memory| memory.to.exists())) {
            let lines =
                [Some(format!("/{LOCAL_SETTINGS}")), memory.map(|_| format!("/{LOCAL_MEMORY}/"))]
                    .into_iter()
                    .flatten()
                    .collect();
            targets.push(Target {
                dir: Dir::fenced(paths::resolve(project.repo()?.common_dir())),
                name: "info/exclude".into(),
                content: Content::Lines(lines),
            });
        }
    }
    Ok(targets)
}

/// What the person must still do.
pub(super) fn advice(project: &Project, setup: &Setup) -> Vec<String> {
    let changed = |host: Host| setup.changes.iter().any(|change| change.path == host.hook_file());
    let unwritten = AgentsMd::load(&project.root).is_ok_and(|agents| !agents.full_check().exists());
    let detected = crate::text::words::join(detect::full_check(project), "`, `");
    let guess =
        format!("The full check is `{detected}`. If that is wrong, correct it in AGENTS.md.");
    let notes = [
        (
            changed(Host::Codex),
            "Codex skips hooks until you trust them: start `codex` here, trust the folder, and accept \"Hooks need review\" (later: /hooks).",
        ),
        (
            changed(Host::Copilot),
            "Copilot runs hooks only in a trusted folder: start `copilot` here and trust it.",
        ),
        (unwritten && !detected.is_empty(), guess.as_str()),
        (
            unwritten && detected.is_empty(),
            "No test command was found. Add one to AGENTS.md under Commands: - Full check: `your command`",
        ),
        (
            project.env.program("loop").is_none(),
            "`loop` is not on PATH, and the hooks do nothing until it is.",
        ),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
}
