//! Is `loop` really at work here?

use super::{LOCAL_SETTINGS, Patient, elements};
use crate::{
    base::{
        dir::read_file,
        paths,
        process::{self, Ending},
    },
    finding::{Code, Finding},
    host::{Event, Host},
    memory::{Memory, location},
    project::{LOCAL_MEMORY, accepted::Accepted, agents_md, config},
};
use serde_json::json;
use std::{
    io::{Seek, Write},
    path::Path,
    process::Command,
    time::Duration,
};

const INIT: &str = "run `loop init`";

pub fn examine(patient: &Patient) -> Vec<Finding> {
    let (project, mut findings) = (patient.project, Vec::new());
    let config_error = crate::guard::rules::config_error(project);
    findings.extend(config_error.map(|error| {
        Finding::error(Code::BadConfig, config::PATH, error.message)
            .fix(error.hints.first().map_or("repair the file", String::as_str))
    }));
    if patient.hosts.is_empty() {
        return [
            findings,
            vec![Finding::error(Code::NotInstalled, "", "no host's settings call loop").fix(INIT)],
        ]
        .concat();
    }
    // A program inside the project is the project's own, whatever it is called.
    match project.env.program("loop") {
        Some(program) if program.starts_with(project.root.path()) => {}
        Some(program) => findings.extend(
            patient.hosts.iter().filter(|host| !answers(&program, **host)).map(|host| {
                Finding::error(
                    Code::HookSilent,
                    host.hook_file(),
                    format!("{} does not answer a sample input", program.display()),
                )
                .fix("put this version of loop first on PATH")
            }),
        ),
        None => findings.push(
            Finding::error(
                Code::NotOnPath,
                "",
                "`loop` is not on PATH, so every hook does nothing",
            )
            .fix("add its folder to PATH"),
        ),
    }
    for &host in &patient.hosts {
        let settings = patient.json(host.hook_file());
        let missing: Vec<_> = host
            .entries()
            .into_iter()
            .filter(|(event, entry)| {
                !elements(&settings["hooks"][event.name_in(host)]).contains(entry)
            })
            .map(|(event, _)| event.name_in(host))
            .collect();
        findings.extend((!missing.is_empty()).then(|| {
            Finding::error(
                Code::EntriesOutdated,
                host.hook_file(),
                format!("missing or changed: {}", missing.join(", ")),
            )
            .fix("run `loop doctor --fix`")
        }));
    }
    if patient.hosts.contains(&Host::Claude)
        && project.linked_name().is_none()
        && !patient.text(LOCAL_SETTINGS).raw().contains(crate::host::CALL)
    {
        findings.push(
            Finding::warning(
                Code::NoLocalHooks,
                LOCAL_SETTINGS,
                "started in a subfolder, Claude Code will run no hook",
            )
            .fix(INIT),
        );
    }
    let imports = |file: &str| patient.text(file).raw().contains(agents_md::PATH);

    if patient.hosts.contains(&Host::Claude)
        && project.root.has("CLAUDE.md")
        && !agents_md::is_claude_md(&project.root)
        && !imports("CLAUDE.md")
        && !imports(".claude/CLAUDE.md")
    {
        findings.push(
            Finding::warning(
                Code::AgentsMdNotLoaded,
                "CLAUDE.md",
                "without `@AGENTS.md` here, Claude Code does not read that file",
            )
            .fix("run `loop doctor --fix`"),
        );
    }
    let personal = project.env.claude_settings().unwrap_or_default();
    let personal = (
        personal.display().to_string(),
        read_file(&personal)
            .and_then(|text| crate::settings::json::parse(&text))
            .unwrap_or_default(),
    );
    let disabled = patient
        .settings
        .iter()
        .map(|(path, settings)| (*path, settings))
        .chain([(personal.0.as_str(), &personal.1)])
        .filter(|(_, settings)| settings["disableAllHooks"] == true);
    findings.extend(disabled.map(|(path, _)| {
        Finding::error(Code::HooksDisabled, path, "`disableAllHooks` turns every gate off")
            .fix("remove that key")
    }));
    if patient.hosts.contains(&Host::Codex) && !codex_trusts(patient) {
        findings.push(
            Finding::warning(
                Code::CodexUntrusted,
                Host::Codex.hook_file(),
                "Codex has not recorded your trust, and skips the hooks without a word",
            )
            .fix(Host::Codex.how_to_trust()),
        );
    }
    let accepted = Accepted::load(project);
    let waiting = project.config.hook_commands().filter(|command| !accepted.has(command));
    findings.extend(waiting.map(|command| {
        Finding::warning(
            Code::CommandNotAccepted,
            config::PATH,
            format!("hooks skip `{}`", command.join(" ")),
        )
        .fix(INIT)
    }));
    findings.extend(memory(patient));
    findings
}

/// `loop approve` is a question in every state, and asking from a scratch folder leaves no trace here.
fn answers(program: &Path, host: Host) -> bool {
    let ask = || -> crate::base::Result<bool> {
        let (mut input, scratch) = (tempfile::tempfile()?, tempfile::tempdir()?);
        input.write_all(
            json!({"tool_name": "Bash", "tool_input": {"command": "loop approve"}})
                .to_string()
                .as_bytes(),
        )?;
        input.rewind()?;
        let (mut command, mut answered) = (Command::new(program), false);
        command.args(["hook", host.name(), Event::PreTool.name()]).current_dir(scratch.path());
        let finished = process::run(command, input.into(), Duration::from_secs(10), |line| {
            answered |= line.contains("permissionDecision");
            process::Line::Keep
        })?;
        Ok(answered && finished.ending == Ending::Exit(0))
    };
    ask().unwrap_or(false)
}

/// Codex keeps a hash for each hook that a person trusted. We can see that there is one, not that it is current.
fn codex_trusts(patient: &Patient) -> bool {
    let file = patient.project.main_checkout().join(Host::Codex.hook_file());
    let config = || {
        read_file(&patient.project.env.codex_home().ok()?.join("config.toml"))
            .ok()?
            .raw()
            .parse::<toml_edit::DocumentMut>()
            .ok()
    };
    let trusted = |config: toml_edit::DocumentMut| {
        Some(
            config
                .get("hooks")?
                .get("state")?
                .as_table_like()?
                .iter()
                .filter(|(key, state)| {
                    key.starts_with(&*file.to_string_lossy()) && state.get("trusted_hash").is_some()
                })
                .count(),
        )
    };
    config().and_then(trusted).is_some_and(|count| count >= Host::Codex.entries().len())
}

fn memory(patient: &Patient) -> Option<Finding> {
    let project = patient.project;
    let folder = Memory::locate(project).ok()?.dir.path().to_owned();
    let (shown, local) =
        (folder.display().to_string(), paths::resolve(&project.main_checkout().join(LOCAL_MEMORY)));
    let nearest = folder.ancestors().find(|place| place.exists())?;
    if nearest.metadata().is_ok_and(|found| found.permissions().readonly())
        || tempfile::tempfile_in(nearest).is_err()
    {
        return Some(
            Finding::error(Code::MemoryReadOnly, shown, "the memory folder cannot be written")
                .fix("make it writable"),
        );
    }
    let problem = match (
        paths::resolve(&folder) == local,
        matches!(location::configured(project), Ok(Some(_))),
    ) {
        (true, false) => "Claude Code is not told to use this folder",
        (false, _) if patient.hosts.contains(&Host::Codex) => {
            "Codex's sandbox cannot write here without `--add-dir`"
        }
        (false, false) if location::may_collide(project) => {
            "another project with a name of the same length may share this folder"
        }
        _ => return None,
    };
    Some(Finding::warning(Code::MemoryNotShared, shown, problem).fix(INIT))
}
