//! At the end of a turn: source that this session changed needs passing evidence.
//! The hook asks for `loop verify` and does not run it, since hooks run outside the host's sandbox.

use super::{Hook, audit, notify};
use crate::{
    base::{Digest, Result},
    project::agents_md::{self, AgentsMd},
    verify::{content::Dirty, evidence::Evidence},
    work::active,
};

/// The hosts' own counts start again after any tool call, or do not exist.
const RETURNS: usize = 3;

impl Hook {
    pub(super) fn stop(&mut self) -> Result<()> {
        // Under `loop run`, the driver judges the task.
        if self.input.agent.is_some()
            || self.input.background_work
            || self.project.env.run_token().is_some()
        {
            return Ok(());
        }
        match self.unproven()? {
            Some((content, _)) if self.session.let_go == Some(content) => {}
            Some((_, advice)) if self.session.returns < RETURNS => {
                self.session.change(|state| state.returns += 1);
                self.reply.refusal = Some(format!(
                    "loop: this session changed source, and nothing has passed on it since. {advice}"
                ));
                audit::record(&self.project, "", None, "block", "unverified");
                return Ok(());
            }
            Some((content, _)) => {
                self.session.change(move |state| state.let_go = Some(content));
                self.reply.notice.push("loop: the agent stopped with source changes that are unverified. Run `loop verify`.".into());
                audit::record(&self.project, "", None, "let-go", "unverified");
            }
            None if self.lost_the_full_check() => self.tell_once("loop: the full check is gone from AGENTS.md, so nothing asks the agent for evidence.".into()),
None => {} }
        self.session.change(|state| (state.settled, state.returns) = (true, 0));
        notify::send(
            &self.project,
            self.reply.notice.first().map_or("The agent's turn has ended.", String::as_str),
        );
        Ok(())
    }

    fn lost_the_full_check(&self) -> bool {
        let had_one = || {
            let repo = self.project.repo().ok()?;
            let then =
                repo.text_at(repo.parse_id(self.session.head.as_ref()?)?, agents_md::PATH)?;
            Some(!AgentsMd::new(then).full_check().is_empty())
        };
        !self.session.only_talked
            && AgentsMd::load(&self.project.root).is_ok_and(|now| now.full_check().is_empty())
            && had_one() == Some(true)
    }

    /// The content that wants evidence, and how to get it.
    fn unproven(&self) -> Result<Option<(Digest, &'static str)>> {
        let project = &self.project;
        let Some(since) =
            self.session.since.filter(|_| !self.session.only_talked && project.in_git)
        else {
            return Ok(None);
        };
        if AgentsMd::load(&project.root)?.full_check().is_empty() {
            return Ok(None);
        }
        let (dirty, head_then) = (
            Dirty::scan(project)?,
            self.session.head.as_ref().and_then(|head| project.repo().ok()?.parse_id(head)),
        );
        if !dirty.changed_since(project, since, head_then)? {
            return Ok(None);
        }
        let (content, work) = (dirty.content(project)?, active::bound(project)?);
        let evidence = Evidence::about(project, work.as_ref(), content)?;
        let mid_plan = work.as_ref().is_some_and(|work| !work.plan.is_complete());
        let advice = match mid_plan {
            _ if work.as_ref().is_some_and(|work| !work.gate_is_open()) => {
                "Run `loop verify` for the full check, and tell the user that the gate waits for their approval."
            }
            true => {
                "Run `loop done` if the step is finished, `loop verify` otherwise, or say what blocks you with `loop handoff --blocked \"…\"`."
            }
            false => "Run `loop verify`, fix what fails, and report its result.",
        };
        // Passing commands are enough here: a requirement that waits for a person's word is not the agent's to settle.
        Ok((!(evidence.passed()
            || (mid_plan && evidence.checkpoint)
            || Evidence::about(project, None, content)?.passed()))
        .then_some((content, advice)))
    }
}
