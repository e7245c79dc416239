//! Before a tool runs: the gate and the guard.

use super::{Hook, audit};
use crate::host::headless::denied_call;
use crate::project::notify;
use crate::{
    base::{Digest, Result, clock::Moment, paths},
    evidence::{Evidence, Since, Snapshot},
    guard::{
        Guard, Rule, RuleId, Verdict, human,
        journal::{self, Entry},
    },
    host::{Dialect, Tool},
    messages::{self as msg, Noun},
    project::{config::Action, session_limits::SessionLimits},
    shell::{self, Effect},
    text::{secret, words},
    work::{Doc, active},
};

const SCREEN_FILES: [&str; 6] = ["tsx", "jsx", "vue", "svelte", "css", "html"];

impl Hook {
    pub(super) fn pre_tool(&mut self) {
        let cwd = self.cwd().to_owned();
        let mut guard = Guard::new(&self.project, self.input.agent.as_deref());
        let author = self.input.agent_id.as_ref().map(Digest::of);
        let was_author = self.session.authors.contains(&author);
        guard.writes_source = was_author;
        guard.inspect(&self.input.tool, &cwd);
        guard.named_tool(&self.input.tool_name);
        let mut entries = guard.take_entries();
        let shut_work = match (&self.input.tool, guard.may_write) {
            (Tool::Shell(_) | Tool::PowerShell(_), true) => {
                guard.shut_work().map(|it| it.name().clone())
            }
            _ => None,
        };
        let Guard { may_write, only_moves, commits, writes_source, passes_review, .. } = guard;
        let mut verdicts = guard.verdicts();
        let push = RuleId::BuiltIn(Rule::PushDefault);
        verdicts
            .retain(|it| !(it.rule == push && it.action == Action::Ask && self.session.may_push));
        verdicts.extend(commits.then(|| self.unverified_commit()).flatten());
        verdicts.extend(passes_review.then(|| self.own_review(writes_source)).flatten());
        verdicts.sort_by_key(|verdict| std::cmp::Reverse(verdict.action));

        let reasons = |action| {
            Some(words::join(
                verdicts
                    .iter()
                    .filter(|verdict| verdict.action == action)
                    .take(4)
                    .map(|verdict| &verdict.reason),
                "\n",
            ))
            .filter(|text| !text.is_empty())
        };
        self.reply.refusal = reasons(Action::Deny);
        self.reply.question = reasons(Action::Ask).map(|reason| {
            if self.input.dialect.can_ask(self.host) {
                reason
            } else {
                format!("{reason}\n{}", self.by_hand())
            }
        });
        if self.project.env.run_token().is_some() {
            // No one is there to ask, and a flag after `--` must not turn the question into a yes.
            self.reply.refusal = self.reply.refusal.take().or(self.reply.question.take());
        }
        self.reply.context.extend(reasons(Action::Note));
        for verdict in &verdicts {
            audit::record(
                &self.project,
                &self.input.tool_name,
                verdict.path.as_deref(),
                verdict.action.name(),
                verdict.rule.name(),
            );
        }
        if let Some(waiting) = verdicts
            .first()
            .filter(|verdict| verdict.action == Action::Ask || verdict.rule == RuleId::Gate)
        {
            if waiting.action == Action::Ask || self.session.first_time("gate waits") {
                notify::send(&self.project, &msg::agent_waits(waiting.rule.name()));
            }
            if let (true, Err(error)) = (waiting.rule == RuleId::Gate, active::bound(&self.project))
            {
                self.tell_once(msg::edits_denied_work_unreadable(&error));
            }
        }
        if self.reply.refusal.is_none() && may_write {
            self.session.acts(&self.project, only_moves);
            if self.session.calls_are_timed && self.outlasts_its_hooks() {
                self.session.change(|state| state.calls_are_timed = false);
            }
            if self.input.tool.command().is_some() {
                self.count_edits(&Vec::from_iter(
                    entries.iter().filter_map(Entry::target).cloned(),
                ));
            }
            self.point_to_design();
            if let Some(call) = self.input.tool.key() {
                if self.input.dialect.can_ask(self.host)
                    && verdicts.iter().any(|it| it.rule == push)
                {
                    self.session.change(move |state| state.asked_to_push = Some(call));
                }
                if let Some(work) = &shut_work {
                    self.look_later(work, call);
                }
                entries.push(Entry::Began(call, Moment::now()));
                journal::append(&self.project, &entries);
            }
            if writes_source && !was_author {
                self.session.change(move |state| state.authors.push(author));
            }
        }
    }

    /// Whether no hook will tell when this call stops writing. A server writes no source.
    fn outlasts_its_hooks(&self) -> bool {
        match self.input.tool.command() {
            Some(command) => {
                self.input.goes_to_background && shell::effect(command) != Some(Effect::Serves)
            }
            None => self.input.tool.key().is_none(),
        }
    }

    /// Under `loop run`, counts the call and keeps the session to its checks.
    pub(super) fn hold_to_limits(&mut self) -> Result<()> {
        if self.project.env.run_token().is_none() {
            return Ok(());
        }
        let edited = match &self.input.tool {
            Tool::Edit(edits) => edits
                .iter()
                .map(|it| crate::base::paths::resolve(&self.cwd().join(&it.path)))
                .collect(),
            _ => Vec::new(),
        };
        let (tool, refusal) = (&self.input.tool, &mut self.reply.refusal);
        let timed = self.project.env.session.filter(|_| self.session.calls_are_timed);
        SessionLimits::update(&self.project, |limits| {
            limits.timed = timed;
            if let Some(reason) = limits.count_call(&self.project, tool.command(), &edited) {
                *refusal = Some(format!("loop: {reason}"));
            }
            if refusal.is_some() {
                limits.note_denial(denied_call(&self.input.tool_name, tool.subject().as_deref()));
            } else if let Some(command) = tool.command() {
                limits.note_command(denied_call("bash", Some(command)));
            }
        })
        .map(drop)
    }

    /// What a host that cannot ask tells the person to do.
    fn by_hand(&self) -> String {
        match &self.input.tool {
            Tool::Shell(_) if self.input.dialect == Dialect::Cursor => {
                msg::user_runs_it_in_terminal().into()
            }
            Tool::Shell(command)
                if command.len() < 600
                    && !command.contains('\n')
                    && secret::find(command).is_none() =>
            {
                msg::user_types_command(words::printable(command.trim()))
            }
            Tool::Shell(_) => msg::user_runs_it().into(),
            _ => msg::user_makes_the_change().into(),
        }
    }

    fn unverified_commit(&self) -> Option<Verdict> {
        let rule = Rule::UnverifiedCommit;
        let action =
            Some(rule.action_in(&self.project.config)).filter(|action| *action != Action::Off)?;
        let unproven = || -> Result<Option<usize>> {
            let (snapshot, work) = (Snapshot::take(&self.project)?, active::bound(&self.project)?);
            let changed = snapshot.uncommitted.len();
            let is_proven =
                changed == 0 || Evidence::about(&self.project, work.as_ref(), &snapshot)?.passed();
            Ok((!is_proven).then_some(changed))
        };
        let detail = match unproven() {
            Ok(changed) => msg::count(changed?, Noun::ChangedFile),
            Err(_) if !self.project.in_git => return None,
            Err(error) => error.message,
        };
        Some(Verdict::new(action, RuleId::BuiltIn(rule), &rule.explain(action, &detail), None))
    }

    /// A review is the word of someone other than the author. A subagent is someone else, unless
    /// it wrote source itself.
    fn own_review(&self, is_author: bool) -> Option<Verdict> {
        let changed_meanwhile = || {
            let Some((since, head)) = &self.session.began else { return Ok(false) };
            let head = head.as_ref().and_then(|head| self.project.repo().ok()?.parse_id(head));
            let since = Since { moment: *since, head, reflog: None };
            Snapshot::take(&self.project)?.changed_since(&self.project, since, &|_, _| true)
        };
        let is_own = is_author
            || (self.input.agent.is_none()
                && (!self.session.authors.is_empty() || changed_meanwhile().unwrap_or(true)));
        let question = human::question(msg::agree_own_review());
        is_own.then(|| Verdict::new(Action::Ask, RuleId::HumanOnly, &question, None))
    }

    fn point_to_design(&mut self) {
        const TOPIC: &str = "design";
        let Tool::Edit(edits) = &self.input.tool else { return };
        if !edits
            .iter()
            .any(|edit| SCREEN_FILES.contains(&paths::extension(&edit.path.to_string_lossy())))
            || self.session.has_told(TOPIC)
        {
            return;
        }
        let own = active::bound(&self.project)
            .ok()
            .flatten()
            .and_then(|work| Some(work.document(Doc::Design)?.path.clone()));
        let documents = words::join(
            self.project
                .root
                .has("DESIGN.md")
                .then(|| "DESIGN.md".to_owned())
                .into_iter()
                .chain(own),
            msg::and(),
        );
        if !documents.is_empty() && self.session.first_time(TOPIC) {
            self.reply.context.push(msg::screen_file(&documents));
        }
    }
}
