//! The time, the money and the rate limits that the jobs of a run share.

use super::Options;
use crate::{
    base::{Error, Result, process},
    host::{
        Host,
        headless::{Cause, Told, Usd},
    },
    messages as msg,
};
use jiff::{Timestamp, tz::TimeZone};
use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, SystemTime},
};

/// Where a host names no reset, the wait doubles from the first of these to the second.
const BACK_OFF: (Duration, Duration) = (Duration::from_secs(2), Duration::from_secs(600));
const POLL: Duration = Duration::from_millis(50);
/// Less than this is what rounding has left.
const NOTHING: f64 = 1e-9;

pub struct Limits {
    /// By the wall clock, which goes on while a laptop sleeps.
    deadline: SystemTime,
    max_cost: Option<Usd>,
    shared: Mutex<Shared>,
}

#[derive(Default)]
struct Shared {
    spent: f64,
    /// What the sessions that are running may still spend, and how many they are.
    promised: (f64, usize),
    jobs_at_work: usize,
    /// A session has ended without saying what it cost.
    is_unknown: bool,
    pauses: HashMap<&'static str, Pause>,
}

#[derive(Clone, Copy)]
struct Pause {
    until: SystemTime,
    back_off: Duration,
}

fn local(time: SystemTime) -> String {
    let shown = |it: Timestamp| {
        TimeZone::system().to_datetime(it).strftime("%Y-%m-%d %H:%M:%S").to_string()
    };
    Timestamp::try_from(time).map(shown).unwrap_or_default()
}

impl Limits {
    pub fn new(options: &Options) -> Self {
        Self {
            deadline: SystemTime::now() + options.time_limit,
            max_cost: options.max_cost,
            shared: Mutex::default(),
        }
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An error if the run may not go on.
    pub fn time_left(&self) -> Result<Duration> {
        if process::interrupted() {
            return Err(Error::refused(msg::interrupted()));
        }
        self.deadline
            .duration_since(SystemTime::now())
            .map_err(|_| Error::refused(msg::time_limit_reached()))
    }

    pub fn set_jobs_at_work(&self, count: usize) {
        self.shared().jobs_at_work = count;
    }

    /// Waits until a session of this host may start, and returns what that may spend. `waiting`
    /// is told until when a rate limit holds it up.
    pub fn admit(&self, host: Host, mut waiting: impl FnMut(String)) -> Result<Option<Usd>> {
        let mut told = None;
        loop {
            self.time_left()?;
            let mut shared = self.shared();
            match shared
                .pauses
                .get(host.name())
                .map(|it| it.until)
                .filter(|it| *it > SystemTime::now())
            {
                Some(until) if until > self.deadline => {
                    return Err(Error::refused(msg::rate_limit_outlasts(
                        host.name(),
                        local(until),
                    )));
                }
                Some(until) if told.replace(until) != Some(until) => waiting(local(until)),
                Some(_) => {}
                None => {
                    let Some(limit) = self.max_cost else { return Ok(None) };
                    if let Some(share) = shared.promise(limit)? {
                        return Ok(Some(share));
                    }
                }
            }
            drop(shared);
            thread::sleep(POLL);
        }
    }

    /// Called once for each `admit`.
    pub fn account(&self, host: Host, budget: Option<Usd>, told: &Told) {
        let (mut shared, cause) = (self.shared(), told.trouble.as_ref().map(|it| it.cause));
        if let Some(Usd(budget)) = budget {
            shared.promised = (shared.promised.0 - budget, shared.promised.1 - 1);
            let least = if cause == Some(Cause::Budget) { budget } else { 0.0 };
            shared.spent += told.cost.map_or(0.0, |cost| cost.0).max(least);
            shared.is_unknown |= told.cost.is_none() && matches!(cause, None | Some(Cause::Other));
        }
        let (now, before) = (SystemTime::now(), shared.pauses.get(host.name()).copied());
        let running = before.filter(|pause| pause.until > now);
        if cause == Some(Cause::RateLimit) {
            // Sessions that meet one limit together lengthen the wait once.
            let doubled = before.map_or(BACK_OFF.0, |it| (it.back_off * 2).min(BACK_OFF.1));
            let Pause { until, back_off } =
                running.unwrap_or(Pause { until: now + doubled, back_off: doubled });
            let until = told
                .resets
                .and_then(|it| SystemTime::try_from(it).ok())
                .filter(|it| *it > now)
                .unwrap_or(until);
            let until = running.map_or(until, |pause| pause.until.max(until));
            shared.pauses.insert(host.name(), Pause { until, back_off });
        } else if running.is_none() {
            shared.pauses.remove(host.name());
        }
    }
}

impl Shared {
    /// An even share of what is left, so that all sessions together stay within the limit. `None`
    /// while the others have all of it.
    fn promise(&mut self, limit: Usd) -> Result<Option<Usd>> {
        if self.is_unknown {
            return Err(Error::refused(msg::cost_is_unknown()));
        } else if limit.0 - self.spent < NOTHING {
            return Err(Error::refused(msg::cost_limit_reached(limit)));
        }
        let (promised, sessions) = self.promised;
        let share = (limit.0 - self.spent - promised)
            / self.jobs_at_work.saturating_sub(sessions).max(1) as f64;
        if share < NOTHING && sessions > 0 {
            return Ok(None);
        }
        let share = share.max(NOTHING);
        self.promised = (promised + share, sessions + 1);
        Ok(Some(Usd(share)))
    }
}
