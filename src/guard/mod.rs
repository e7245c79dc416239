//! What an agent may do: the edit gate, the commands that are a person's, and the rules against accidents.

mod commit_scan;
mod copies;
mod discard;
mod files;
mod full_check_edit;
mod gate;
mod git;
pub mod human;
mod inline_code;
pub mod journal;
mod loss;
mod plain_keys;
mod preview;
mod programs;
pub mod rules;
mod secrets;
mod sql;
mod switch;
mod table;
mod ticks;
mod work_edit;
mod writes;

use crate::{
    base::{Result, paths},
    host::{Edit, FileChange, Tool},
    messages as msg,
    project::{Project, config::Action},
    shell::{self, Language, Script},
    text::words,
    work::{
        Work,
        active::{self, Tie},
    },
};
pub use rules::{Rule, RuleId};
use serde::Serialize;
use std::{
    cell::OnceCell,
    path::Path,
    time::{Duration, Instant},
};

/// Half of the pre-tool hook's time-out, and room for a slow `git status`.
const TIME_LIMIT: Duration = Duration::from_secs(15);
const MOST_PER_RULE: usize = 3;

#[derive(Debug, Clone, Serialize)]
pub struct Verdict {
    pub action: Action,
    pub rule: RuleId,
    pub reason: String,
    pub path: Option<String>,
}

impl Verdict {
    pub fn new(action: Action, rule: RuleId, reason: &str, path: Option<String>) -> Self {
        let reason = format!("loop [{}]: {}", rule.name(), words::printable(reason));
        Self { action, rule, reason, path }
    }
}

pub struct Guard<'a> {
    project: &'a Project,
    /// The subagent's type, when it is one that acts.
    agent: Option<&'a str>,
    bound: OnceCell<Result<Option<(Work, Tie)>>>,
    verdicts: Vec<Verdict>,
    started: Instant,
    /// The shell command that is being judged.
    line: String,
    /// Whether what was inspected can change a file.
    pub may_write: bool,
    /// Whether it does no more than move between what git has, or commit it.
    pub only_moves: bool,
    /// Whether it makes a commit.
    pub commits: bool,
    /// Whether it plainly writes source. A caller who knows that already sets it, to save the asking.
    pub writes_source: bool,
    /// Whether it records a review that passed.
    pub passes_review: bool,
    /// Whether an earlier `loop done` of the same line may have moved the plan on.
    has_ticked: bool,
    /// Whether the command is a check that a person has approved.
    is_check: bool,
    effects: loss::Effects,
    journal: OnceCell<journal::Journal>,
}

impl<'a> Guard<'a> {
    pub fn new(project: &'a Project, agent: Option<&'a str>) -> Self {
        Self {
            project,
            agent,
            bound: OnceCell::new(),
            verdicts: Vec::new(),
            started: Instant::now(),
            line: String::new(),
            may_write: false,
            only_moves: false,
            commits: false,
            writes_source: false,
            passes_review: false,
            has_ticked: false,
            is_check: false,
            effects: loss::Effects::default(),
            journal: OnceCell::new(),
        }
    }

    pub fn inspect(&mut self, tool: &Tool, cwd: &Path) {
        match tool {
            Tool::Shell(command) => self.command(Language::Bash, command, cwd),
            Tool::PowerShell(command) => {
                self.may_write = true;
                self.command(Language::PowerShell, command, cwd);
            }
            Tool::Edit(edits) => {
                self.may_write = true;
                for Edit { path, change } in edits {
                    self.edit(&cwd.join(path), change, cwd);
                    self.secret_access(&cwd.join(path));
                    if *change == FileChange::Delete {
                        self.loses(paths::resolve_parent(&cwd.join(path)));
                    }
                }
            }
            Tool::Read(paths) => paths.iter().for_each(|path| self.secret_access(&cwd.join(path))),
            Tool::Garbled => self.garbled(),
            Tool::Other => self.may_write = true,
            Tool::Harmless => {}
        }
        if self.verdicts.iter().all(|verdict| verdict.action != Action::Deny) {
            self.weigh_stakes();
        }
    }

    /// What the session's journal should say, if the call goes ahead.
    pub fn take_entries(&mut self) -> Vec<journal::Entry> {
        std::mem::take(&mut self.effects.entries)
    }

    fn command(&mut self, language: Language, command: &str, cwd: &Path) {
        command.clone_into(&mut self.line);
        let (env, root) = (&self.project.env, self.project.root.path().into());
        let start =
            shell::Start { cwd: cwd.into(), root, home: env.home.clone(), temp: env.temp() };
        match shell::read_in(language, command, start) {
            Ok(script) => self.script(&script),
            Err(unreadable) => self.flag(Rule::Unreadable, &unreadable.to_string()),
        }
    }

    fn script(&mut self, script: &Script) {
        let mut repository = git::Scene::default();
        self.only_moves = script.calls.iter().all(writes::only_moves);
        for (index, call) in script.calls.iter().enumerate() {
            if self.is_out_of_time() {
                break;
            }
            self.may_write |= writes::may_write(call);
            self.human_only(call);
            self.shell_writes(script, call);
            self.secret_output(script, index);
            self.sql(script, call);
            self.git(call, &mut repository);
            self.forge_checkout(call);
            self.other_programs(script, index);
            if self.verdicts.iter().any(|verdict| verdict.action == Action::Deny) {
                break;
            }
        }
    }

    /// A host lets a call through when its hook times out, so the guard gives up first, and asks.
    fn is_out_of_time(&mut self) -> bool {
        let late = self.started.elapsed() > TIME_LIMIT;
        if late {
            self.flag(Rule::Unreadable, &shell::Unreadable::TooSlow.to_string());
        }
        late
    }

    /// The strictest verdict first.
    pub fn verdicts(mut self) -> Vec<Verdict> {
        self.verdicts.sort_by_key(|verdict| std::cmp::Reverse(verdict.action));
        self.verdicts
    }

    pub fn bound(&self) -> &Result<Option<(Work, Tie)>> {
        self.bound.get_or_init(|| active::tied(self.project))
    }

    fn say(&mut self, action: Action, rule: RuleId, reason: String, path: Option<String>) {
        let verdict = Verdict::new(action, rule, &reason, path);
        let earlier: Vec<_> =
            self.verdicts.iter().filter(|other| other.rule == verdict.rule).collect();
        let is_news = earlier.len() < MOST_PER_RULE
            && earlier.iter().all(|other| other.reason != verdict.reason);
        if action != Action::Off && is_news {
            self.verdicts.push(verdict);
        }
    }

    fn is_on(&self, rule: Rule) -> bool {
        rule.action_in(&self.project.config) != Action::Off
    }

    /// `detail` says what matched. It must hold no secret.
    fn flag(&mut self, rule: Rule, detail: &str) {
        self.flag_at(rule, detail, None);
    }

    fn flag_path(&mut self, rule: Rule, path: &Path) {
        let shown = self.shown(path);
        self.flag_at(rule, &shown, Some(shown.clone()));
    }

    fn flag_at(&mut self, rule: Rule, detail: &str, path: Option<String>) {
        let action = rule.action_in(&self.project.config);
        let detail = detail.replace(shell::UNKNOWN, "…");
        let reason =
            rule.explain(action, &words::shorten(&crate::text::secret::hide(&detail), 300));
        self.say(action, RuleId::BuiltIn(rule), reason, path);
    }

    fn shown(&self, path: &Path) -> String {
        self.project
            .relative(path)
            .filter(|path| !path.is_empty())
            .unwrap_or_else(|| path.display().to_string())
    }

    /// The path from the project's root, after links.
    fn inside(&self, path: &Path) -> Option<String> {
        self.project.relative(&paths::resolve(path))
    }
}

/// The verdicts on one shell command, run from `cwd`.
pub fn judge(project: &Project, command: &str, cwd: &Path) -> Vec<Verdict> {
    let mut guard = Guard::new(project, None);
    guard.inspect(&Tool::Shell(command.to_owned()), cwd);
    guard.verdicts()
}

/// A check from a plan has no one to ask, so a question refuses it too.
pub fn admit_check(project: &Project, command: &str, cwd: &Path) -> Result<()> {
    let mut guard = Guard { is_check: true, ..Guard::new(project, None) };
    guard.inspect(&Tool::Shell(command.to_owned()), cwd);
    match guard.verdicts().into_iter().find(|verdict| verdict.action >= Action::Ask) {
        Some(verdict) => Err(crate::base::Error::refused(msg::check_not_run(&verdict.reason))
            .hint(msg::change_or_skip_check())),
        None => Ok(()),
    }
}
