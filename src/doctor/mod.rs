//! Looks for the ways in which a harness fails without a word. It runs none of the project's commands.

mod budgets;
mod checklist;
mod garbage;
mod live;
mod settings;

pub use budgets::Budget;
pub use checklist::Point;

use crate::{
    base::{Result, Text},
    finding::Finding,
    host::{CLAUDE_LOCAL_SETTINGS as LOCAL_SETTINGS, Host},
    memory::{Memory, review},
    project::Project,
    settings::json,
};
use serde::Serialize;
use serde_json::Value;

const SHARED_SETTINGS: &str = Host::Claude.hook_file();

#[derive(Serialize)]
pub struct Diagnosis {
    pub findings: Vec<Finding>,
    pub checklist: Vec<Point>,
    pub budgets: Vec<Budget>,
}

/// What several examinations need, read once.
struct Patient<'a> {
    project: &'a Project,
    /// The hosts whose settings call `loop`.
    hosts: Vec<Host>,
    /// What git tracks or would track.
    files: Vec<String>,
    /// Claude Code's two project files, as far as it can read them.
    settings: Vec<(&'static str, Value)>,
}

impl Patient<'_> {
    fn text(&self, path: &str) -> Text {
        self.project.root.read_or_empty(path)
    }

    fn json(&self, path: &str) -> Value {
        json::parse(&self.text(path)).unwrap_or_default()
    }

    fn files_in(&self, folder: &str) -> Vec<String> {
        self.project
            .root
            .sub(folder)
            .and_then(|dir| dir.files())
            .unwrap_or_default()
            .iter()
            .map(|file| format!("{folder}/{file}"))
            .collect()
    }

    fn permissions(&self, list: &str) -> Vec<&str> {
        self.settings
            .iter()
            .flat_map(|(_, settings)| strings(&settings["permissions"][list]))
            .collect()
    }

    fn is_tracked(&self, path: &str) -> bool {
        self.project.repo().is_ok_and(|repo| repo.is_committed(path))
    }
}

fn elements(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn strings(value: &Value) -> impl Iterator<Item = &str> {
    elements(value).iter().filter_map(Value::as_str)
}

fn installed_hosts(project: &Project) -> Vec<Host> {
    Host::ALL
        .into_iter()
        .filter(|host| {
            project.root.read_or_empty(host.hook_file()).raw().contains(crate::host::CALL)
        })
        .collect()
}

pub fn examine(project: &Project) -> Result<Diagnosis> {
    let files = if project.in_git { project.git().files()? } else { project.root.files()? };
    let mut patient =
        Patient { project, hosts: installed_hosts(project), files, settings: Vec::new() };
    patient.settings =
        [SHARED_SETTINGS, LOCAL_SETTINGS].map(|path| (path, patient.json(path))).into();
    let (budgets, over) = budgets::measure(&patient);
    let mut findings =
        [live::examine(&patient), settings::examine(&patient), over, garbage::examine(&patient)?]
            .concat();
    findings.sort_by_key(|finding| finding.severity);
    Ok(Diagnosis { checklist: checklist::score(&patient, &findings), findings, budgets })
}

/// Applies the fixes that lose nothing and accept no new command. Returns what it did.
pub fn fix(project: &Project) -> Result<Vec<String>> {
    let (mut done, hosts) = (Vec::new(), installed_hosts(project));
    if !hosts.is_empty() && project.config_error.is_none() {
        let _lock = crate::setup::lock(project)?;
        let mut setup = crate::setup::plan(
            project,
            &crate::setup::Request { hosts, lang: None, remove: false },
        )?;
        setup.commands.clear();
        setup.changes.retain(|change| change.path != crate::project::config::PATH);
        crate::setup::apply(project, &setup)?;
        done.extend(
            setup.changes.iter().map(|change| format!("{}d {}", change.action, change.path)),
        );
    }
    let memory = Memory::locate(project)?;
    let lines = if memory.dir.path().exists() { review::fix_index(&memory)? } else { 0 };
    done.extend((lines > 0).then(|| {
        format!("repaired {} of the memory index", crate::text::words::count(lines, "line"))
    }));
    Ok(done)
}
