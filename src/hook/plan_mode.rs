//! Follows a plan from the host's dialog to a work folder. Nothing is blocked on the way.

use super::{Hook, shown};
use crate::{
    base::Result,
    context::step::NextStep,
    host::{Acceptance, Event},
    messages as msg,
    text::words,
    work::{
        Doc, Work, active,
        adopt::{Draft, Held},
    },
};
use std::time::{Duration, Instant};

/// Claude Code gives the hooks of a session's end a second and a half.
const LONGEST_WAIT: Duration = Duration::from_millis(800);
const PAUSE: Duration = Duration::from_millis(20);

impl Hook {
    pub(super) fn follow_plan_mode(&mut self, event: Event) -> Result<()> {
        if self.input.agent.is_some() {
            return Ok(());
        }
        if self.session.pending_plan.is_some() {
            self.settle_pending(event)?;
        }
        match self.host.accepted_plan(event, &self.input, &self.project.env)? {
            Some(plan) if plan.is_pending() => {
                self.session.change(move |state| state.pending_plan = Some(plan.clone()))
            }
            Some(plan) => self.take_up(plan)?,
            None => {}
        }
        Ok(())
    }

    fn settle_pending(&mut self, event: Event) -> Result<()> {
        // Hooks of one session can run at once, and only one may make the folder.
        let _lock = self.project.state().lock("plan-mode")?;
        let Some(mut plan) = super::Session::load(&self.project).pending_plan.clone() else {
            return Ok(());
        };
        // By the end of the turn the transcript has said all that it will.
        let is_last_chance = matches!(event, Event::Stop | Event::SessionEnd | Event::Prompt);
        let is_known_plan = matches!(plan, Acceptance::InResult { .. });
        let is_worth_waiting = match event {
            Event::Stop => true,
            Event::SessionEnd => is_known_plan,
            // There an edit is denied until there is a plan, and a command of ours wants it too.
            Event::PreTool => {
                !self.project.config.approval.required_for.is_empty() || self.calls_loop()
            }
            _ => false,
        };
        let started = Instant::now();
        let settled = loop {
            // A transcript that cannot be read shows no person.
            match self.host.settle(plan.clone()).unwrap_or_else(|_| plan.given_up()) {
                Some(same) if same.is_pending() => plan = same,
                settled => break settled,
            }
            if is_worth_waiting && started.elapsed() < LONGEST_WAIT {
                std::thread::sleep(PAUSE);
            } else if is_last_chance {
                break plan.given_up();
            } else {
                return Ok(());
            }
        };
        let taken = settled.map_or(Ok(()), |plan| self.take_up(plan));
        self.session.change(|state| state.pending_plan = None);
        self.session.save(&self.project);
        taken
    }

    fn calls_loop(&self) -> bool {
        self.input.tool.command().is_some_and(|command| words::has_word(command, "loop"))
    }

    fn take_up(&mut self, plan: Acceptance) -> Result<()> {
        let (text, is_persons) = match plan {
            Acceptance::ByPerson(text) => (text, true),
            Acceptance::Unshown(text) => (text, false),
            Acceptance::InResult { .. } | Acceptance::AfterClearing { .. } => return Ok(()),
        };
        let project = &self.project;
        let Some(draft) = Draft::of(project, &text.as_str().into())? else { return Ok(()) };
        let bound = active::bound(project);
        let before = bound.as_ref().ok().and_then(Option::as_ref);
        if before.is_some_and(|work| draft.is_in(work)) {
            return Ok(());
        }
        // Binding the new work would lift a gate that is shut, or that cannot be read.
        let shut = bound
            .as_ref()
            .map_or_else(|error| Some(error.message.clone()), |it| it.as_ref()?.shut_reason());
        let (for_agent, for_person) = if is_persons && shut.is_none() {
            adopted(&draft.adopt(project)?, before)
        } else {
            let command = Held::command(&draft.hold(project)?);
            self.session.change(|state| state.is_sized = true);
            match shut {
                Some(reason) => (
                    msg::plan_held_behind_gate(&reason, &command),
                    msg::plan_waits_behind_gate(&reason, &command),
                ),
                None => (msg::plan_held(&command), msg::plan_waits(&command)),
            }
        };
        let for_agent = shown(&for_agent);
        self.session.change(move |state| state.owed = Some(for_agent.clone()));
        self.reply.notice.push(shown(&for_person));
        Ok(())
    }
}

/// What the agent and the person are told.
fn adopted(work: &Work, before: Option<&Work>) -> (String, String) {
    let path = work.path_of(Doc::Plan);
    let warnings = || work.open_points().into_iter().take(5).map(|finding| format!("! {finding}"));
    let next = NextStep::of(work).map(|step| words::shorten(&step.headline(), 300).into_owned());
    let for_agent = [msg::plan_adopted(&path, work.plan.summary())].into_iter().chain(next);
    let checks: Vec<_> =
        work.plan.steps.iter().flat_map(|it| &it.checks).map(ToString::to_string).collect();
    let checks = (!checks.is_empty())
        .then(|| msg::its_checks_are(words::shorten(&words::some_of(&checks, 8), 800)));
    let left =
        before.filter(|it| !it.plan.is_complete()).map(|it| msg::earlier_work_waits(it.name()));
    let for_person = [msg::plan_is_work_now(&path)].into_iter().chain(checks).chain(left);
    (
        words::join(for_agent.chain(warnings()), "\n"),
        words::join(for_person.chain(warnings()), "\n"),
    )
}
