//! `init`: works out a list of changes, which gives the dry run, idempotence and removal from one code path.

mod content;
mod detect;
mod memory_folder;
mod targets;

use crate::{
    base::{Digest, Dir, Result, Text},
    finding::{Code, Finding},
    host::Host,
    messages::Lang,
    project::{
        Project,
        accepted::Accepted,
        config::{self, Config},
    },
    text::words,
};
use content::Content;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const RECORD: &str = "installed";

pub struct Request {
    pub hosts: Vec<Host>,
    pub lang: Option<Lang>,
    pub remove: bool,
}

/// One file, and what `loop` wants in it.
struct Target {
    dir: Dir,
    name: String,
    content: Content,
}

/// What a file was before `init` first changed it, and what `init` last left there.
#[derive(Serialize, Deserialize)]
struct Installed {
    original: Option<String>,
    /// `None` once a person has edited the file between two runs.
    written: Option<Digest>,
}

#[derive(Serialize)]
pub struct Change {
    pub path: String,
    pub action: &'static str,
    pub diff: String,
    #[serde(skip)]
    target: Target,
    #[serde(skip)]
    old: Option<Text>,
    #[serde(skip)]
    new: Option<Text>,
}

#[derive(Serialize)]
pub struct Setup {
    pub hosts: Vec<Host>,
    pub changes: Vec<Change>,
    /// Files that are left as they are, and why.
    pub findings: Vec<Finding>,
    /// Commands that hooks will run from now on.
    pub accepts: Vec<Vec<String>>,
    /// What the person should know or must still do.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub commands: Vec<Vec<String>>,
    #[serde(skip)]
    memory: Option<memory_folder::Move>,
    #[serde(skip)]
    remove: bool,
}

/// The caller holds `lock` if it will apply the result.
pub fn plan(project: &Project, request: &Request) -> Result<Setup> {
    let mut hosts = match request.hosts.clone() {
        named if !named.is_empty() => named,
        _ if request.remove => Host::ALL.to_vec(),
        _ => detect::hosts(project),
    };
    hosts.sort();
    hosts.dedup();
    // Taking one host out leaves what the others share.
    let everything = !request.remove || hosts == Host::ALL;
    let memory = memory_folder::Move::plan(project, &hosts, request.remove)?;
    let record: BTreeMap<String, Installed> = project.state().try_load(RECORD)?.unwrap_or_default();
    let mut setup = Setup {
        hosts: hosts.clone(),
        changes: Vec::new(),
        findings: Vec::new(),
        accepts: Vec::new(),
        notes: Vec::new(),
        commands: Vec::new(),
        memory: None,
        remove: request.remove && everything,
    };

    for target in
        targets::all(project, request, &hosts, memory.as_ref().filter(|_| everything), everything)?
    {
        let path = project
            .relative(&target.dir.join(&target.name))
            .unwrap_or_else(|| target.dir.join(&target.name).display().to_string());
        let changed = target.dir.read(&target.name).and_then(|old| {
            Ok((
                if request.remove {
                    removed(&target, old.as_ref(), record.get(&path))?
                } else {
                    Some(target.content.added_to(old.as_ref())?)
                },
                old,
            ))
        });
        match changed {
            Ok((new, old)) if new == old => {}
            Ok((new, old)) => {
                let shown = |text: &Option<Text>| {
                    text.as_ref().map(|text| text.clean().into_owned()).unwrap_or_default()
                };
                let action = if old.is_none() {
                    "create"
                } else if new.is_none() {
                    "delete"
                } else {
                    "update"
                };
                let diff = words::diff(&shown(&old), &shown(&new)).trim_end().to_owned();
                setup.changes.push(Change { path, action, diff, target, old, new });
            }
            Err(error) if matches!(target.content, Content::Own(_)) => {
                setup.notes.push(format!("{path} is kept: {error}."))
            }
            Err(error) => setup.findings.push(
                Finding::error(Code::NotEdited, path, format!("left untouched: {error}"))
                    .fix("repair it, then run `loop init` again"),
            ),
        }
    }
    if !request.remove {
        let new_config = setup
            .changes
            .iter()
            .find(|change| change.path == config::PATH)
            .and_then(|change| Config::parse(&change.new.as_ref()?.clean()).ok());
        let config = new_config.as_ref().unwrap_or(&project.config);
        setup.commands = config.hook_commands().cloned().collect();
        setup.accepts = setup
            .commands
            .iter()
            .filter(|command| !Accepted::load(project).has(command))
            .cloned()
            .collect();
        setup.notes.extend(
            memory
                .iter()
                .flat_map(memory_folder::Move::notes)
                .chain(targets::advice(project, &setup))
                .collect::<Vec<_>>(),
        );
        setup.memory = memory;
    }
    Ok(setup)
}

/// A file that nobody has touched since gets its old bytes back. Any other loses only our parts.
fn removed(
    target: &Target,
    old: Option<&Text>,
    installed: Option<&Installed>,
) -> Result<Option<Text>> {
    let Some(old) = old else { return Ok(None) };
    let original = installed.and_then(|installed| installed.original.as_deref()).map(Text::from);
    if installed.is_some_and(|installed| installed.written == Some(Digest::of(old.raw()))) {
        return Ok(original);
    }
    match (&target.content, installed) {
        // In another clone, a rule that protects something may have been there before ours.
        (Content::Json(additions), None) => {
            let surely_ours = additions
                .iter()
                .filter(|addition| !matches!(addition.keys[..], ["permissions", "ask" | "deny"]));
            Content::Json(surely_ours.cloned().collect()).removed_from(old, None)
        }
        (content, _) => content.removed_from(old, original.as_ref()),
    }
}

pub fn lock(project: &Project) -> Result<crate::base::dir::Lock> {
    project.state().lock("init")
}

pub fn apply(project: &Project, setup: &Setup) -> Result<()> {
    setup.memory.as_ref().map(memory_folder::Move::apply).transpose()?;
    for Change { path, target, old, new, .. } in &setup.changes {
        let digest = |text: &Option<Text>| text.as_ref().map(|text| Digest::of(text.raw()));
        match new {
            Some(new) => target.dir.write(&target.name, new)?,
            None => {
                target.dir.remove(&target.name)?;
                // This fails, as it should, at the first folder that holds anything else.
                target
                    .dir
                    .join(&target.name)
                    .ancestors()
                    .skip(1)
                    .take_while(|folder| *folder != target.dir.path())
                    .for_each(|folder| drop(std::fs::remove_dir(folder)));
            }
        }
        project.state().update(RECORD, |record: &mut BTreeMap<String, Installed>| match record
            .get_mut(path)
        {
            _ if setup.remove || new.is_none() => drop(record.remove(path)),
            Some(installed) if old.is_some() => {
                installed.written = digest(new).filter(|_| installed.written == digest(old))
            }
            _ => drop(record.insert(
                path.clone(),
                Installed {
                    original: old.as_ref().map(|text| text.saved().into_owned()),
                    written: digest(new),
                },
            )),
        })?;
    }
    if setup.remove || !setup.commands.is_empty() {
        Accepted::save(project, &setup.commands)
    } else {
        Ok(())
    }
}
