//! The files that `init` wants, and what it wants in each.

use super::{Request, Setup, Target, detect, memory_folder::Move};
use crate::{
    base::{Dir, Result, paths},
    host::{Host, Kit, claude::LOCAL_SETTINGS},
    memory::location,
    project::{
        LOCAL_MEMORY, Project,
        agents_md::{self, AgentsMd},
        config,
        content::Content,
    },
    settings::json::{Addition, Kind},
};
use serde_json::json;

const SHARED_SKILLS: &str = ".agents/skills";

/// `with_shared` adds what belongs to no single host.
pub(super) fn all(
    project: &Project,
    request: &Request,
    hosts: &[Host],
    memory: Option<&Move>,
    with_shared: bool,
) -> Result<Vec<Target>> {
    let kit = Kit::new(project, request.remove);
    let mut files = if with_shared { project_files(project, request) } else { Vec::new() };
    files.extend(hosts.iter().flat_map(|host| host.files(&kit)));
    if with_shared && hosts.iter().any(|host| host.abilities().reads_shared_skills) {
        files.extend(kit.skills_in(SHARED_SKILLS));
    }
    let in_root = |(name, content)| Target { dir: project.root.clone(), name, content };
    let mut targets: Vec<_> = files.into_iter().map(in_root).collect();

    let mut local = Vec::from_iter(
        memory.map(|it| Addition::new(&[location::SETTING], json!(it.to), Kind::Exact)),
    );
    local.extend(hosts.iter().flat_map(|host| host.local_settings(&kit)));
    if !local.is_empty() {
        targets.push(local_settings(project, local));
        // The notes outlive `--remove`, so they must stay ignored.
        if project.in_git && !(request.remove && memory.is_some_and(|memory| memory.to.exists())) {
            targets.push(ignored_here(project, memory.is_some())?);
        }
    }
    Ok(targets)
}

/// AGENTS.md, and a first configuration.
fn project_files(project: &Project, request: &Request) -> Vec<(String, Content)> {
    let lang = request
        .lang
        .unwrap_or_else(|| project.lang(project.root.read_or_empty(agents_md::PATH).raw()));
    let instructions = Content::Instructions { lang, full_check: detect::full_check(project) };
    let mut files = vec![(agents_md::PATH.into(), instructions)];
    let setting = request.lang.map(|lang| format!("lang = \"{}\"\n", lang.pick("ko", "en")));
    let starter = setting.unwrap_or_default() + &detect::after_edit(project);
    if !starter.is_empty() || request.remove {
        files.push((config::PATH.into(), Content::Starter(starter.trim_start().into())));
    }
    files
}

/// The main checkout's local file reaches every worktree.
fn local_settings(project: &Project, additions: Vec<Addition>) -> Target {
    let main = Some(project.main_checkout()).filter(|main| main.join(".git").exists());
    let dir = main.map_or(project.root.clone(), Dir::fenced);
    Target { dir, name: LOCAL_SETTINGS.into(), content: Content::Json(additions) }
}

fn ignored_here(project: &Project, with_memory: bool) -> Result<Target> {
    let mut lines = vec![format!("/{LOCAL_SETTINGS}")];
    lines.extend(with_memory.then(|| format!("/{LOCAL_MEMORY}/")));
    let dir = Dir::fenced(paths::resolve(project.repo()?.common_dir()));
    Ok(Target { dir, name: "info/exclude".into(), content: Content::Lines(lines) })
}

/// What the person must still do.
pub(super) fn advice(project: &Project, setup: &Setup) -> Vec<String> {
    let is_changed =
        |host: &&Host| setup.changes.iter().any(|change| change.path == host.places().hook_file);
    let of_hosts = Host::ALL.iter().filter(is_changed).filter_map(|host| host.after_init());
    let mut notes: Vec<_> = of_hosts.map(str::to_owned).collect();
    if AgentsMd::load(&project.root).is_ok_and(|agents| !agents.full_check().exists()) {
        notes.push(match detect::full_check(project).join("`, `") {
            none if none.is_empty() => "No test command was found. Add one to AGENTS.md under Commands: - Full check: `your command`".into(),
            detected => format!("The full check is `{detected}`. If that is wrong, correct it in AGENTS.md."),
        });
    }
    if project.env.program("loop").is_none() {
        notes.push("`loop` is not on PATH, and the hooks do nothing until it is.".into());
    }
    notes
}
