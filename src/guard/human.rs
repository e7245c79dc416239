//! The `loop` commands that are a person's to run. The question says what they would be agreeing to.

use super::{Guard, RuleId};
use crate::{
    memory::Memory,
    messages as msg,
    project::{Project, config::Action},
    shell::{Call, Options},
    text::words,
    work::{
        Work,
        active::{self, Tie},
        adopt::Held,
        approve, comment,
    },
};

const VALUED: &str = "C work as section plan lang host now next blocked skip body type keep undo findings base held on from angle missed idle";

/// `agreement` is what the person would agree to, as a verb and its object.
pub fn question(agreement: &str) -> String {
    msg::persons_decision(crate::text::secret::hide(agreement))
}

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
            ("done", _) => {
                retirement(project, &options, std::mem::replace(&mut self.has_ticked, true))
            }
            ("review", _) => {
                let is_some = |count: &str| count.parse::<usize>().is_ok_and(|count| count > 0);
                self.passes_review |= options.has("passed")
                    || options.value("findings").is_some_and(|it| !is_some(it));
                None
            }
            ("comment", "defer") => {
                let found = comment::find(project, options.operand(2)).map(|(_, it)| it.headline());
                Some(msg::agree_defer(found.unwrap_or_else(|_| options.operand(2).to_owned())))
            }
            ("view", _) if options.has("no-open") => Some(msg::agree_show_address().into()),
            ("memory", "promote") => Some(promotion(project, &options)),
            ("memory", "replace") if options.has("withdraw") => Some(msg::agree_withdraw().into()),
            ("init", _) if options.has("dry-run") => None,
            ("init", _) if options.has("remove") => Some(msg::agree_remove_hooks().into()),
            ("init", _) => Some(msg::agree_init().into()),
            ("finish", _) if options.has("force") => Some(msg::agree_forced_finish().into()),
            ("verify", _) if options.has("attest") && self.agent != Some("evaluator") => {
                Some(msg::agree_attest(words::shorten(
                    &words::join(options.operands[1..].iter().map(|word| &word.text), " "),
                    300,
                )))
            }
            _ => leaves_shut_gate(project, &options),
        };
        if let Some(agreement) = agreement {
            self.say(Action::Ask, RuleId::HumanOnly, question(&agreement), None);
        }
    }
}

fn approval(project: &Project, options: &Options) -> String {
    if let Some(name) = options.value("held") {
        return match Held::named(project, name) {
            Ok(held) => msg::agree_adopt(held.draft.topic(), held.draft.plan.summary()),
            Err(error) => msg::agree_try_approve(name, error.message),
        };
    }
    let Ok(work) = active::for_approval(project, options.value("work")) else {
        return msg::agree_approve_any().into();
    };
    let docs = options.operands[1..].iter().filter_map(|word| word.text.parse().ok()).collect();
    let keep = options
        .values("keep")
        .flat_map(|word| word.text.split(','))
        .filter_map(|id| id.parse().ok())
        .collect();
    let request = approve::Request {
        docs,
        keep,
        all: options.has("all"),
        force: options.has("force"),
        seen: Vec::new(),
    };
    let describe = |item: &approve::Item| {
        let change = item
            .change
            .as_ref()
            .map_or_else(String::new, |change| format!("; {}", change.summary()));
        let overridden =
            item.overridden.iter().take(5).map(|finding| msg::agree_overriding(&finding.message));
        let overridden =
            overridden.chain(item.warnings.iter().take(3).map(|it| format!("; {}", it.message)));
        format!("{} ({}{change}{})", item.doc.file(), item.summary, overridden.collect::<String>())
    };
    match approve::propose(project, &work, &request) {
        Ok(proposal) => {
            let early = proposal.early_notice().map_or(String::new(), |it| format!(" ({it})"));
            let approve::Proposal { items, reopening, .. } = proposal;
            let approval = match &items[..] {
                [] => msg::agree_fingerprint(work.name()),
                items => {
                    msg::agree_approve(work.name(), words::join(items.iter().map(describe), ", "))
                }
            };
            words::join(reopening.effects().into_iter().chain([approval + &early]), msg::and_also())
        }
        Err(refusal) => msg::agree_try_approve(work.name(), words::one_line(&refusal.message)),
    }
}

/// What `loop done` would do to a check or to a person's skip of one. After another `loop done`,
/// there is no telling which step is the next.
fn retirement(project: &Project, options: &Options, after_another: bool) -> Option<String> {
    if !options.has("skip undo") {
        return None;
    }
    let Ok(work) = active::require(project, options.value("work")) else {
        return options.has("skip").then(|| msg::agree_skip_any().into());
    };
    let typed = options.value("undo").unwrap_or(options.operand(1));
    let number = match typed {
        "" if !after_another => Some(work.plan.next()?.number),
        typed => typed.parse::<usize>().ok(),
    };
    let mut steps = work.plan.steps.iter().filter(|step| number.is_none_or(|it| it == step.number));
    if options.has("undo") {
        let skips = work.skips();
        let step = steps.find(|step| skips.contains_key(&step.number))?;
        return Some(msg::agree_undo_skip(step.number, words::shorten(&step.text, 80)));
    }
    let step = steps.find(|step| !step.checks.is_empty())?;
    let reason = words::shorten(options.value("skip").unwrap_or(""), 200).into_owned();
    Some(match number {
        Some(number) => msg::agree_skip(
            number,
            words::shorten(&step.text, 80),
            words::shorten(&words::join(&step.checks, ", "), 200),
            &reason,
        ),
        None => msg::agree_skip_unknown(&reason),
    })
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
    msg::agree_promote(
        if options.has("personal") { msg::your_own_instructions() } else { "AGENTS.md" },
        words::shorten(&rule, 300),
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
            return Some(msg::agree_replace_choice(&error));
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
    (rebinds && !stays_shut).then(|| msg::agree_leave_work(work.name(), &reason))
}
