//! What the hooks remember about one agent session.

use crate::{
    base::{Digest, Result, clock::Moment},
    evidence::Since,
    host::Acceptance,
    project::Project,
};
use serde::{Deserialize, Serialize};

const FORGOTTEN_AFTER_DAYS: i64 = 30;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    /// Source that changed after this moment is the session's doing.
    pub since: Option<Moment>,
    pub head: Option<String>,
    pub reflog: Option<u64>,
    /// `since` of the first turn in which the session changed source.
    pub changed_from: Option<Moment>,
    /// A prompt opened this turn, and each call that may write has a start and an end in the journal.
    /// So what changed between two calls is the person's doing.
    pub calls_are_timed: bool,
    /// `since` and `head` as they first were. Later turns leave this alone.
    pub began: Option<(Moment, Option<String>)>,
    /// Who has plainly written source: a subagent by its id, or the session's own agent.
    pub authors: Vec<Option<Digest>>,
    /// The last stop left nothing to verify.
    pub settled: bool,
    /// A prompt opened this turn, and no tool that can write has run in it.
    pub only_talked: bool,
    pub has_acted: bool,
    /// How often in a row the stop hook has sent the agent back.
    pub returns: usize,
    /// One of these times was for a check that the agent had seen fail.
    pub returned_for_failure: bool,
    /// The content on which it gave up.
    pub let_go: Option<Digest>,
    pub compacted: bool,
    /// The project's own entries saw this session start.
    pub own_entries_ran: bool,
    /// The plugin saw it start, and left that to them.
    pub plugin_started: bool,
    pub plugin_owes_context: bool,
    /// The push to the default branch that was put to the person, and whether one has since run.
    pub asked_to_push: Option<Digest>,
    pub may_push: bool,
    /// The commands that are running behind a shut gate, and when each began.
    pub watched: Vec<(Digest, Moment)>,
    /// A plan of which the transcript has yet to say who accepted it.
    pub pending_plan: Option<Acceptance>,
    /// What the session's own agent is told at the next event that can tell it.
    pub owed: Option<String>,
    /// The source that it has edited, until the size of the job is settled.
    pub edited: std::collections::BTreeSet<String>,
    pub is_sized: bool,
    told: Vec<Digest>,
}

impl State {
    /// A session whose state cannot be read may have changed anything.
    fn after_loss() -> Self {
        let always = Moment::default();
        Self {
            since: Some(always),
            began: Some((always, None)),
            has_acted: true,
            ..Self::default()
        }
    }
}

type Change = Box<dyn Fn(&mut State)>;

/// Hooks of one session can run at once, so changes are replayed on the stored state, under its lock.
#[derive(Default)]
pub struct Session {
    state: State,
    changes: Vec<Change>,
}

impl std::ops::Deref for Session {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

fn name(project: &Project) -> Option<String> {
    Some(format!("sessions/{}", project.env.session?.0))
}

impl Session {
    pub fn load(project: &Project) -> Self {
        let stored = name(project).map_or(Ok(None), |name| project.state().try_load(&name));
        Self {
            state: stored.unwrap_or_else(|_| Some(State::after_loss())).unwrap_or_default(),
            changes: Vec::new(),
        }
    }

    pub fn change(&mut self, change: impl Fn(&mut State) + 'static) {
        change(&mut self.state);
        self.changes.push(Box::new(change));
    }

    /// Best effort: a hook must answer on a read-only disk too.
    pub fn save(&mut self, project: &Project) {
        let changes = std::mem::take(&mut self.changes);
        if let Some(name) = name(project).filter(|_| !changes.is_empty()) {
            let _ = project.state().update_or(&name, State::after_loss, |state| {
                changes.iter().for_each(|change| change(state))
            });
        }
    }

    pub fn has_told(&self, topic: &str) -> bool {
        self.told.contains(&Digest::of(topic))
    }

    pub fn first_time(&mut self, topic: &str) -> bool {
        let (first, topic) = (!self.has_told(topic), Digest::of(topic));
        if first {
            self.change(move |state| state.told.push(topic));
        }
        first
    }

    /// Notes the time and HEAD. The tree is not scanned until the session stops.
    fn rebase(&mut self, project: &Project) {
        // File times come from a coarser clock than ours, so take the moment from a file too.
        let stamped = project.state().dir().and_then(|dir| {
            dir.write_state("clock", b"").map(|()| Moment::of_file(&dir.join("clock")))
        });
        let (now, head) = (
            stamped.ok().flatten().unwrap_or_else(Moment::now),
            project.head().map(|head| head.to_string()),
        );
        let reflog = project.repo().ok().and_then(|it| Some(it.head_log().metadata().ok()?.len()));
        self.change(move |state| {
            (state.since, state.head, state.reflog) = (Some(now), head.clone(), reflog);
            state.began.get_or_insert((now, head.clone()));
        });
    }

    pub fn start(&mut self, project: &Project) {
        if self.since.is_none() && project.env.session.is_some() {
            self.rebase(project);
        }
    }

    /// What the person edits between two turns is not the session's doing.
    pub fn prompt(&mut self, project: &Project) {
        let clean_slate = self.settled || self.only_talked || !self.has_acted;
        if clean_slate || self.since.is_none() {
            self.rebase(project);
        }
        self.change(move |state| {
            (state.settled, state.only_talked) = (false, clean_slate);
            state.calls_are_timed |= clean_slate;
        });
    }

    /// A call that may write is about to run. One that `only_moves` may touch files, and writes no source.
    pub fn acts(&mut self, project: &Project, only_moves: bool) {
        self.start(project);
        if self.only_talked && !only_moves {
            let now = Some(Moment::now().on_disk());
            self.change(move |state| {
                if std::mem::take(&mut state.only_talked) {
                    state.since = state.since.max(now);
                }
            });
        }
        if self.settled || !self.has_acted {
            self.change(|state| (state.settled, state.has_acted) = (false, true));
        }
    }

    /// Since when source counts as the session's doing. `None` in a turn that wrote nothing.
    pub fn since(&self, project: &Project) -> Option<Since> {
        let moment = self.since.filter(|_| !self.only_talked && project.in_git)?;
        let head = self.head.as_ref().and_then(|head| project.repo().ok()?.parse_id(head));
        Some(Since { moment, head, reflog: self.reflog })
    }
}

pub fn prune(project: &Project) -> Result<()> {
    let old = |entry: &crate::base::dir::Entry| {
        entry.metadata().is_ok_and(|found| {
            project.env.clock.days_since(Moment::modified(&found)) > FORGOTTEN_AFTER_DAYS
        })
    };
    for folder in ["sessions", crate::work::adopt::HELD] {
        let dir = project.state().existing()?.sub(folder)?;
        dir.entries()?.into_iter().filter(old).try_for_each(|entry| dir.remove(&entry.name))?;
    }
    Ok(())
}
