//! At the end of a turn: source that this session changed needs passing evidence.
//! The hook asks for `loop verify` and does not run it, since hooks run outside the host's sandbox.

use super::{Hook, audit};
use crate::project::notify;
use crate::{
    base::{Digest, Result},
    evidence::{
        Evidence, Since, Snapshot, packages,
        runs::{self, Failure, Part, Runs},
    },
    flow::Gate,
    guard::journal::Journal,
    host::Background,
    messages as msg,
    project::agents_md::{self, AgentsMd},
    shell,
    work::{Work, active, drift},
};

use std::path::Path;

/// The hosts' own counts start again after any tool call, or do not exist.
const RETURNS: usize = 3;

/// Why the session's change is not known to be good.
enum Doubt {
    /// Its checks have not run on this content.
    Unchecked { content: Digest, reason: String },
    /// One has, and the agent has seen it fail.
    Failing { content: Digest, check: String, failed_before: bool, is_news: bool },
}

impl Hook {
    pub(super) fn stop(&mut self) -> Result<()> {
        // Under `loop run`, the driver judges the task.
        if self.input.agent.is_some() || self.is_waiting() || self.project.env.run_token().is_some()
        {
            return Ok(());
        }
        let doubt = self.session.since(&self.project).and_then(|since| {
            self.doubt(since).unwrap_or_else(|error| {
                let reason = msg::verified_state_unknown(&error);
                Some(Doubt::Unchecked { content: Digest::of(&error.message), reason })
            })
        });
        match doubt {
            Some(Doubt::Unchecked { content, .. }) if self.session.let_go == Some(content) => {}
            Some(Doubt::Unchecked { reason, .. }) if self.session.returns < RETURNS => {
                self.send_back(&reason, "unverified");
                return Ok(());
            }
            Some(Doubt::Unchecked { content, .. }) => {
                self.session.change(move |state| state.let_go = Some(content));
                self.reply.notice.push(msg::stopped_unverified().into());
                audit::record(&self.project, "", None, "let-go", "unverified");
            }
            Some(Doubt::Failing { content, check, failed_before, is_news: true })
                if !self.session.returned_for_failure =>
            {
                self.session.change(|state| state.returned_for_failure = true);
                let reason = if failed_before {
                    msg::stop_check_failed_before(check)
                } else {
                    msg::stop_check_fails(check)
                };
                self.send_back(&reason, "failing");
                return runs::note_return(&self.project, content);
            }
            Some(Doubt::Failing { check, failed_before: false, .. }) => {
                self.tell_once(msg::stopped_while_failing(check))
            }
            Some(Doubt::Failing { .. }) | None => {}
        }
        self.session.change(|state| {
            (state.settled, state.returns, state.returned_for_failure) = (true, 0, false)
        });
        notify::send(
            &self.project,
            self.reply.notice.first().map_or(msg::turn_ended(), String::as_str),
        );
        Ok(())
    }

    fn send_back(&mut self, reason: &str, rule: &str) {
        self.session.change(|state| state.returns += 1);
        self.reply.refusal = Some(super::shown(reason));
        audit::record(&self.project, "", None, "block", rule);
    }

    /// Whether the agent stops only until a subagent or a check reports back. A server never will.
    pub(super) fn is_waiting(&self) -> bool {
        self.input.background.iter().any(|task| match task {
            Background::Other => true,
            Background::Command(command) => {
                let is_ours = |part: &String| {
                    part.starts_with("loop verify") || part.starts_with("loop done")
                };
                shell::parts(command).iter().any(is_ours)
                    || self.parts_of_full_check(command).is_some()
            }
        })
    }

    fn began_with_a_full_check(&self, since: Since) -> Result<bool> {
        let Some(head) = since.head else { return Ok(false) };
        let then = self.project.repo()?.text_at(head, agents_md::PATH)?;
        Ok(then.is_some_and(|text| AgentsMd::new(text).full_check().exists()))
    }

    fn has_changed_source(&self, snapshot: &Snapshot, since: Since) -> Result<bool> {
        let journal = std::cell::LazyCell::new(|| Journal::load(&self.project));
        // A journal that is lost shows no one's edits.
        let is_own = |file: &Path, changed| {
            !self.session.calls_are_timed
                || journal.entries().is_empty()
                || journal.is_in_a_call(changed)
                || journal.aimed_at(file, since.moment)
        };
        snapshot.changed_since(&self.project, since, &is_own)
    }

    fn doubt(&mut self, since: Since) -> Result<Option<Doubt>> {
        let snapshot = Snapshot::take(&self.project)?;
        if !packages::full_check_of(&self.project, "")?.exists() {
            if self.began_with_a_full_check(since)? {
                self.tell_once(msg::full_check_gone().into());
            }
            let (project, work) = (&self.project, active::bound(&self.project).ok().flatten());
            if packages::due(project, work.as_ref(), Some(&snapshot), None)
                .is_ok_and(|due| due.is_empty())
            {
                return Ok(None);
            }
        }
        let has_changed = self.has_changed_source(&snapshot, since)?;
        if has_changed {
            self.session.change(move |state| _ = state.changed_from.get_or_insert(since.moment));
        }
        let project = &self.project;
        let work = match active::bound(project) {
            Err(_) if !has_changed => None,
            work => work?,
        };
        // The last tick says "done" for the sessions too that stopped with a handoff.
        let has_ended_plan =
            |it: &Work| it.plan.is_complete() && drift::ticked_after(project, it, since.moment);
        if !has_changed && !work.as_ref().is_some_and(has_ended_plan) {
            return Ok(None);
        }
        let evidence = Evidence::about(project, work.as_ref(), &snapshot)?;
        let mid_plan = work.as_ref().is_some_and(|work| !work.plan.is_complete());
        // Passing commands are enough here: a requirement that waits for a person's word is not the agent's to settle.
        let commands_passed = match &evidence.verification {
            Some(verification) => verification.commands_passed,
            None => Evidence::about(project, None, &snapshot)?.passed(),
        };
        if commands_passed || (mid_plan && evidence.checkpoint) {
            return Ok(None);
        }
        let advice = match work.as_ref().map(Gate::of) {
            Some(Gate::Shut { .. }) => msg::stop_advice_gate_shut(),
            _ if mid_plan => msg::stop_advice_mid_plan(),
            _ => msg::stop_advice_verify(),
        };
        let due = packages::due(project, work.as_ref(), Some(&snapshot), None)?;
        let due: Vec<_> =
            due.iter().map(|it| Part::of_check(project, &it.folder, &it.text)).collect();
        let reason = if has_changed {
            msg::stop_unverified(advice)
        } else {
            msg::last_step_is_ticked().into()
        };
        Ok(self.doubt_after_runs(&due, snapshot.content(), reason))
    }

    /// `due` has the parts of each command of the full checks.
    fn doubt_after_runs(
        &self,
        due: &[Vec<Part>],
        content: Digest,
        reason: String,
    ) -> Option<Doubt> {
        let runs = Runs::load(&self.project);
        let failed_before =
            |it: &&Failure| self.session.changed_from.is_some_and(|from| it.source_changed <= from);
        let has_run = |parts: &Vec<Part>| {
            runs.have_passed(parts, content)
                || runs.failures_on(content).any(|it| it.concerns(parts))
        };
        let have_all_run = !due.is_empty() && due.iter().all(has_run);
        // An old failure does not excuse a check that has not run. A new one is all there is to say.
        let failure = runs.failures_on(content).find(|it| !failed_before(it));
        match failure.or_else(|| runs.failures_on(content).next().filter(|_| have_all_run)) {
            Some(failure) => Some(Doubt::Failing {
                content,
                check: failure.name.clone(),
                failed_before: failed_before(&failure),
                is_news: !failure.has_returned_an_agent,
            }),
            None if have_all_run => None,
            None => {
                let mut old = runs.failures.iter().filter(failed_before);
                let old = old.find(|it| due.iter().any(|parts| it.concerns(parts)));
                let remark = old.map_or(String::new(), |it| msg::failed_before_too(&it.name));
                Some(Doubt::Unchecked { content, reason: reason + &remark })
            }
        }
    }
}
