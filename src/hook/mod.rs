//! From a host's event to its reply. A hook with no objection says nothing, and none ever fails.

mod audit;
mod documents;
mod growth;
mod look;
mod own_run;
mod plan_mode;
mod plugin;
mod post_tool;
mod pre_tool;
mod session;
mod stop;

use crate::{
    base::{Env, Result, clock::Moment},
    context::{self, Audience},
    host::{Event, Host, Input, Origin, Reply},
    messages as msg,
    project::{Project, session_limits::SessionLimits},
    work::active,
};
use session::Session;

use crate::guard::journal::{self, Entry};

struct Hook {
    host: Host,
    input: Input,
    project: Project,
    session: Session,
    reply: Reply,
}

/// The JSON to print, if any.
pub fn answer(
    host: Host,
    event: Event,
    origin: Origin,
    env: Env,
    input: Result<Input>,
) -> Option<String> {
    let (input, unreadable) = match input {
        Ok(input) => (input, None),
        Err(error) => (Input::garbled(), Some(error)),
    };
    let project = open_project(Env { session: input.session, ..env }, &input);
    project.set_language();
    let host = answering_host(host, event, &input, &project)?;
    let mut hook =
        Hook { host, session: Session::load(&project), input, project, reply: Reply::default() };
    let dialect = hook.input.dialect;
    if origin == Origin::Plugin && !hook.plugin_acts(event) {
        hook.session.save(&hook.project);
        return Reply::default().render(host, dialect, event);
    } else if origin == Origin::Project
        && event == Event::SessionStart
        && !hook.session.own_entries_ran
    {
        hook.session.change(|state| state.own_entries_ran = true);
    }
    hook.reply
        .notice
        .extend(unreadable.map(|error| msg::hook_input_unreadable(event.name(), &error)));
    if let Err(error) = hook.handle(event) {
        hook.tell_once(msg::hook_failed(event.name(), &error));
    }
    hook.give_what_is_owed(event);
    if let Some(error) = crate::guard::rules::config_error(&hook.project) {
        hook.tell_once(msg::config_defaults_apply(&error));
    }
    hook.session.save(&hook.project);
    hook.reply.render(host, dialect, event)
}

/// A host may also run another's entries. If it has entries of its own, those act; without, the
/// gate still holds.
fn answering_host(named: Host, event: Event, input: &Input, project: &Project) -> Option<Host> {
    let borrows =
        |host: &Host| host.borrows_entries().is_some_and(|(owner, _)| owner == named.name());
    match input.borrower.filter(borrows) {
        None => Some(named),
        Some(host) if event == Event::PreTool && !project.root.has(host.places().hook_file) => {
            Some(host)
        }
        Some(_) => None,
    }
}

/// The input's folder follows the agent into worktrees, and in Codex also out of the project.
fn open_project(env: Env, input: &Input) -> Project {
    let moved = input
        .cwd
        .as_ref()
        .filter(|cwd| **cwd != env.cwd)
        .and_then(|cwd| env.clone().in_folder(cwd).ok());
    match moved.map(Project::open) {
        Some(project)
            if project.in_git
                || project.root.has(".loop")
                || project.root.has(crate::work::ROOT) =>
        {
            project
        }
        Some(project) if crate::project::worktree_of(&env.cwd).is_none() => project,
        _ => Project::open(env),
    }
}

/// Text that quotes the project's files, for a model or a terminal.
fn shown(text: &str) -> String {
    crate::text::words::printable(&crate::text::secret::hide_text(text)).into_owned()
}

impl Hook {
    fn handle(&mut self, event: Event) -> Result<()> {
        if let Some(name) =
            if event == Event::SubagentStart { &self.input.agent } else { &self.input.skill }
        {
            // Only `doctor` misses it.
            let _ = crate::project::usage::record(&self.project, name);
        }
        // The agent may be about to read `handoff.md` itself.
        active::shelf::follow_branch(&self.project);
        // The gate and the guard have their say even if this fails.
        if let Err(error) = self.follow_plan_mode(event) {
            self.tell_once(msg::hook_failed(event.name(), &error));
        }
        match event {
            Event::SessionStart => {
                self.start_session();
                SessionLimits::update(&self.project, |_| ())?;
            }
            Event::SubagentStart => self.give_context(true),
            Event::Prompt if self.input.agent.is_none() => {
                self.session.prompt(&self.project);
                self.end_calls();
                // Reading the work ties a date that was just typed to the text before this turn.
                // If it cannot be read, the gate says so.
                let _ = active::bound(&self.project);
                self.restore_context();
            }
            Event::PreTool => {
                self.pre_tool();
                // Under `loop run`, a call that cannot be counted does not go on.
                self.hold_to_limits()
                    .inspect_err(|error| self.reply.refusal = Some(format!("loop: {error}")))?;
            }
            Event::PostTool => {
                self.restore_context();
                // A formatter's change is part of the call, so the call ends after it.
                let formatted = self.post_tool();
                self.end_call(true);
                formatted?;
                self.note_own_run(event)?;
            }
            Event::ToolFailed => {
                self.restore_context();
                self.end_call(false);
                self.note_own_run(event)?;
            }
            Event::PreCompact => self.session.change(|state| state.compacted = true),
            Event::Stop => {
                self.end_calls();
                self.stop()?;
            }
            Event::SessionEnd => {
                audit::record(&self.project, "", None, "session-end", "");
                session::prune(&self.project)?;
            }
            Event::Prompt => {}
        }
        Ok(())
    }

    fn end_call(&mut self, has_succeeded: bool) {
        let Some(call) = self.input.tool.key() else { return };
        if self.session.has_acted {
            journal::append(&self.project, &[Entry::Ended(Some(call), Moment::now())]);
        }
        // It ran, so the person said yes.
        if has_succeeded && self.session.asked_to_push == Some(call) {
            self.session.change(|state| (state.asked_to_push, state.may_push) = (None, true));
        }
        self.look(call);
    }

    /// A call that the person refused has no end of its own.
    fn end_calls(&mut self) {
        if self.session.has_acted && self.input.agent.is_none() && !self.is_waiting() {
            journal::append(&self.project, &[Entry::Ended(None, Moment::now())]);
            if !self.session.watched.is_empty() {
                self.session.change(|state| state.watched.clear());
            }
        }
    }

    fn start_session(&mut self) {
        self.give_context(false);
        self.session.start(&self.project);
        // Without it, this session only follows the worktree's choice.
        let _ = active::pin(&self.project);
    }

    fn give_context(&mut self, subagent: bool) {
        self.reply
            .context
            .push(context::build(&self.project, Audience { subagent, host: self.host }));
    }

    /// Copilot drops the context when it compacts, and starts no session afterwards.
    fn restore_context(&mut self) {
        if self.session.compacted && self.input.agent.is_none() {
            self.session.change(|state| state.compacted = false);
            self.give_context(false);
        }
    }

    fn give_what_is_owed(&mut self, event: Event) {
        // A session's start has a budget of its own.
        let is_start = matches!(event, Event::SessionStart | Event::SubagentStart);
        let can_tell = event.carries_context() && !is_start && self.input.agent.is_none();
        if let Some(owed) = self.session.owed.clone().filter(|_| can_tell) {
            self.reply.context.push(owed);
            self.session.change(|state| state.owed = None);
        }
    }

    /// Where the call's relative paths start from.
    fn cwd(&self) -> &std::path::Path {
        self.input.cwd.as_ref().filter(|cwd| cwd.is_absolute()).unwrap_or(&self.project.env.cwd)
    }

    fn tell_once(&mut self, notice: String) {
        if self.session.first_time(&notice) {
            self.reply.notice.push(crate::text::words::printable(&notice).into_owned());
        }
    }
}
