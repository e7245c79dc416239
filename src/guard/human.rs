//! The `loop` commands that are a person's to run. The question says what they would be agreeing to.

use super::Guard;
use crate::{
    base::words,
    config::Action,
    memory::Memory,
    project::Project,
    shell::{Call, Options},
    work::{
        Work,
        active::{self, Tie},
        approve,
    },
};

pub const RULE: &str = "human-only";
const VALUED: &str = "C work as section plan lang host now next blocked skip body type";

impl Guard<'_> {
    pub(super) fn human_only(&mut self, call: &Call) {
        let options = call.options(VALUED);
        if call.program() != "loop" || options.has("h help V version") {
            return;
        }
        let moved = options
            .values("C")
            .last()
            .and_then(|folder| folder.path(call.folder()))
            .or(call.folder().map(Into::into));
        let elsewhere = moved
            .filter(|folder| folder != &self.project.env.cwd)
            .and_then(|folder| self.project.env.clone().in_folder(&folder).ok())
            .map(Project::open);
        let project = elsewhere.as_ref().unwrap_or(self.project);
        let agreement = match (options.operand(0), options.operand(1)) {
            ("approve", _) => Some(approval(project, &options)),
            ("memory", "promote") => Some(promotion(project, &options)),
            ("memory", "replace") if options.has("withdraw") => {
                Some("take a promoted rule out of the instructions".into())
            }
            ("init", _) if options.has("dry-run") => None,
            ("init", _) if options.has("remove") => {
                Some("remove loop's hooks, and with them every gate".into())
            }
            ("init", _) => {
                Some("change the hook settings, and accept the commands that the hooks run".into())
            }
            ("finish", _) if options.has("force") => {
                Some("end the work without every step ticked and verified".into())
            }
            ("verify", _) if options.has("attest") && self.agent != Some("evaluator") => {
                Some(format!(
                    "attest, as something you saw yourself: {}",
                    words::shorten(
                        &words::join(options.operands[1..].iter().map(|word| &word.text), " "),
                        300
                    )
                ))
            }
            _ => leaves_shut_gate(project, &options),
        };
        if let Some(agreement) = agreement {
            self.say(
                Action::Ask,
                RULE,
                format!(
                    "this is a person's decision. Allowing it will {}.",
                    crate::base::secret::hide(&agreement)
                ),
                None,
            );
        }
    }
}

fn approval(project: &Project, options: &Options) -> String {
    let Ok(work) = active::require(project, options.value("work")) else {
        return "approve documents in your name".into();
    };
    let docs = options.operands[1..].iter().filter_map(|word| word.text.parse().ok()).collect();
    let request = approve::Request { docs, all: options.has("all"), force: options.has("force") };
    let describe = |item: &approve::Item| {
        let change = item
            .change
            .as_ref()
            .map_or_else(String::new, |change| format!("; {}", change.summary()));
        let overridden = item
            .overridden
            .iter()
            .take(5)
            .map(|finding| format!("; overriding: {}", finding.message));
        format!("{} ({}{change}{})", item.doc.file(), item.summary, overridden.collect::<String>())
    };
    match approve::propose(project, &work, &request) {
        Ok(items) if items.is_empty() => format!(
            "add fingerprints to any hand-typed approval of {}; nothing is waiting",
            work.name()
        ),
        Ok(items) => format!(
            "approve, in your name, for {}: {}",
            work.name(),
            words::join(items.iter().map(describe), ", ")
        ),
        Err(refusal) => format!(
            "try to approve documents of {} in your name; as they stand, {}",
            work.name(),
            words::one_line(&refusal.message)
        ),
    }
}

fn promotion(project: &Project, options: &Options) -> String {
    let note = || {
        Some(Memory::locate(project).ok()?.note(options.operand(2)).ok()?.for_display().description)
    };
    let rule = options
        .value("as")
        .map(str::to_owned)
        .or_else(note)
        .unwrap_or_else(|| options.operand(2).to_owned());
    format!(
        "add a rule to {}: {}",
        if options.has("personal") { "your own instructions" } else { "AGENTS.md" },
        words::shorten(&rule, 300)
    )
}

/// What the person would agree to, if the command moves from a shut gate to an open one.
fn leaves_shut_gate(project: &Project, options: &Options) -> Option<String> {
    let target = match options.operand(0) {
        "use" => Some(options.operand(1)).filter(|name| !name.is_empty()),
        "resume" | "run" => Some(options.value("work")?),
        "handoff" if options.has("clear now next blocked") => options.value("work"),
        _ => return None,
    };
    let (work, tie) = match active::tied(project) {
        Ok(bound) => bound?,
        Err(error) => {
            return Some(format!("replace a choice of work that cannot be read ({error})"));
        }
    };
    let reason = work.shut_reason()?;
    let other = target.map(|name| active::require(project, Some(name)));
    let stays_shut = other
        .as_ref()
        .is_some_and(|other| other.as_ref().is_ok_and(|other: &Work| !other.gate_is_open()));
    let names_other = options
        .value("now")
        .is_some_and(|now| now.contains("20") && !now.contains(work.name().as_str()));
    let rebinds = options.operand(0) != "handoff"
        || (tie != Tie::Choice
            && (other.is_some() || names_other || (tie == Tie::Handoff && options.has("clear"))));
    (rebinds && !stays_shut)
        .then(|| format!("leave {} and open the gate, although {reason}", work.name()))
}
