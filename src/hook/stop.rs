//! At the end of a turn: source that this session changed needs passing evidence.
//! The hook asks for `loop verify` and does not run it, since hooks run outside the host's sandbox.

use super::{Hook, audit, notify};
use crate::{
    base::{Digest, Result, clock::Moment},
    git::Oid,
    project::agents_md::{self, AgentsMd},
    verify::{content::Dirty, evidence::Evidence},
    work::active,
};

/// The hosts' own counts start again after any tool call, or do not exist.
const RETURNS: usize = 3;
const CHECK_IS_GONE: &str =
    "loop: the full check is gone from AGENTS.md, so nothing asks the agent for evidence.";

impl Hook {
    pub(super) fn stop(&mut self) -> Result<()> {
        // Under `loop run`, the driver judges the task.
        if self.input.agent.is_some()
            || self.input.background_work
            || self.project.env.run_token().is_some()
        {
            return Ok(());
        }
        let since = self.session.since.filter(|_| !self.session.only_talked && self.project.in_git);
        let unproven = match since {
            Some(since) if !AgentsMd::load(&self.project.root)?.full_check().is_empty() => {
                self.unproven(since)?
            }
            Some(_) if self.began_with_a_full_check() => {
                self.tell_once(CHECK_IS_GONE.into());
                None
            }
            _ => None,
        };
        match unproven {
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
            None => {}
        }
        self.session.change(|state| (state.settled, state.returns) = (true, 0));
        notify::send(
            &self.project,
            self.reply.notice.first().map_or("The agent's turn has ended.", String::as_str),
        );
        Ok(())
    }

    fn head_at_start(&self) -> Option<Oid> {
        self.project.repo().ok()?.parse_id(self.session.head.as_ref()?)
    }

    fn began_with_a_full_check(&self) -> bool {
        let then = || self.project.repo().ok()?.text_at(self.head_at_start()?, agents_md::PATH);
        then().is_some_and(|text| !AgentsMd::new(text).full_check().is_empty())
    }

    /// The content that wants evidence, and how to get it.
    fn unproven(&self, since: Moment) -> Result<Option<(Digest, &'static str)>> {
        let project = &self.project;
        let dirty = Dirty::scan(project)?;
        if !dirty.changed_since(project, since, self.head_at_start())? {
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
