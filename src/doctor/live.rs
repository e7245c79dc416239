//! Is `loop` really at work here?

use crate::{
    base::{
        paths,
        process::{self, Ending},
    },
    finding::{Code, Finding},
    host::{Event, Host, claude},
    memory::{Memory, location},
    project::{LOCAL_MEMORY, Project, accepted::Accepted, config},
    settings,
};
use serde_json::json;
use std::{
    io::{Seek, Write},
    path::Path,
    process::Command,
    time::Duration,
};

/// `hosts` are those whose settings call `loop`.
pub fn examine(project: &Project, hosts: &[Host]) -> Vec<Finding> {
    let mut findings = Vec::from_iter(bad_config(project));
    if hosts.is_empty() {
        findings.push(
            Finding::error(Code::NotInstalled, "", "no host's settings call loop")
                .fix("run `loop init`"),
        );
        return findings;
    }
    findings.extend(binary(project, hosts));
    findings.extend(hosts.iter().filter_map(|host| outdated_entries(project, *host)));
    findings.extend(hosts.iter().flat_map(|host| host.examine_installation(project)));
    // Other hosts read these files too.
    for path in claude::hooks_disabled_in(project) {
        findings.push(
            Finding::error(Code::HooksDisabled, path, "`disableAllHooks` turns every gate off")
                .fix("remove that key"),
        );
    }
    let accepted = Accepted::load(project);
    for command in project.config.hook_commands().filter(|command| !accepted.has(command)) {
        let message = format!("hooks skip `{}`", command.join(" "));
        findings.push(
            Finding::warning(Code::CommandNotAccepted, config::PATH, message)
                .fix("run `loop init`"),
        );
    }
    findings.extend(memory(project, hosts));
    findings
}

fn bad_config(project: &Project) -> Option<Finding> {
    let error = crate::guard::rules::config_error(project)?;
    let fix = error.hints.first().map_or("repair the file", String::as_str);
    Some(Finding::error(Code::BadConfig, config::PATH, &error.message).fix(fix))
}

fn binary(project: &Project, hosts: &[Host]) -> Vec<Finding> {
    let Some(program) = project.env.program("loop") else {
        let finding = Finding::error(
            Code::NotOnPath,
            "",
            "`loop` is not on PATH, so every hook does nothing",
        );
        return vec![finding.fix("add its folder to PATH")];
    };
    // A program inside the project is the project's own, whatever it is called.
    if program.starts_with(project.root.path()) {
        return Vec::new();
    }
    let finding = |host: &Host| {
        let message = format!("{} does not answer a sample input", program.display());
        Finding::error(Code::HookSilent, host.places().hook_file, message)
            .fix("put this version of loop first on PATH")
    };
    hosts.iter().filter(|host| !answers(&program, **host)).map(finding).collect()
}

fn outdated_entries(project: &Project, host: Host) -> Option<Finding> {
    let file = host.places().hook_file;
    let (present, mut missing) = (settings::json::read(&project.root, file), Vec::new());
    for (event, entry) in host.entries() {
        let name = host.event_name(event);
        if !settings::json::elements(&present["hooks"][name]).contains(&entry) {
            missing.push(name);
        }
    }
    let finding = Finding::error(
        Code::EntriesOutdated,
        file,
        format!("missing or changed: {}", missing.join(", ")),
    );
    (!missing.is_empty()).then(|| finding.fix("run `loop doctor --fix`"))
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

fn memory(project: &Project, hosts: &[Host]) -> Option<Finding> {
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
    let (is_local, is_named) =
        (paths::resolve(&folder) == local, matches!(location::configured(project), Ok(Some(_))));
    let problem = if is_local && !is_named {
        "Claude Code is not told to use this folder"
    } else if !is_local && hosts.iter().any(|host| host.abilities().is_confined) {
        "Codex's sandbox cannot write here without `--add-dir`"
    } else if !is_local && !is_named && location::may_collide(project) {
        "another project with a name of the same length may share this folder"
    } else {
        return None;
    };
    Some(Finding::warning(Code::MemoryNotShared, shown, problem).fix("run `loop init`"))
}
