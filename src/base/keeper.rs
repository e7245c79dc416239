//! Ends what this process has started, even if this process is killed. A second process, the keeper,
//! is told of each child through a pipe, and the pipe closes when its writer dies.

use super::{Digest, Result, dir::Lock, hash};
use std::{
    collections::BTreeSet,
    io::{BufRead, Write},
    process::{Child, ChildStdin, Command, Stdio},
    sync::OnceLock,
    thread,
    time::{Duration, Instant},
};

/// It is inherited, and so also marks a process that has left its group.
const MARK_VARIABLE: &str = "LOOP_KEPT";
/// How long a process may take to clear up. Git removes its lock files, and a host ends its commands.
pub const GRACE: Duration = Duration::from_millis(500);

static LINE: OnceLock<(Digest, ChildStdin)> = OnceLock::new();

pub struct Keeper {
    child: Child,
    mark: Digest,
}

impl Keeper {
    /// `command` must lead to `keep`, with the argument that is added here. It holds `lock` until it ends.
    pub fn start(mut command: Command, lock: &Lock) -> Result<Self> {
        let mark = Digest::of(hash::random::<16>()?);
        command
            .arg(mark.to_string())
            .stdin(Stdio::piped())
            .stdout(lock.share()?)
            .stderr(Stdio::null());
        let mut child = super::process::in_own_group(&mut command).spawn()?;
        if let Some(pipe) = child.stdin.take() {
            LINE.get_or_init(|| (mark, pipe));
        }
        Ok(Self { child, mark })
    }

    /// At an orderly end, when only strays can be left.
    pub fn dismiss(mut self) {
        end_all(&BTreeSet::new(), self.mark);
        // It fails only if the keeper is gone already.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

pub(super) fn mark(command: &mut Command) {
    command.envs(LINE.get().map(|(mark, _)| (MARK_VARIABLE, mark.to_string())));
}

pub(super) fn tell(group: u32, is_running: bool) {
    if let Some((_, pipe)) = LINE.get() {
        // One write, so that lines from two threads do not mix. Without its keeper, a run goes on.
        let _ = (&*pipe)
            .write_all(format!("{}{group}\n", if is_running { '+' } else { '-' }).as_bytes());
    }
}

/// The keeper's whole life: waits until its starter is dead, and ends what that had running.
pub fn keep(told: impl BufRead, mark: Digest) {
    // `pkill loop` is meant for the run.
    super::process::catch_interrupts();
    let mut groups = BTreeSet::new();
    for line in told.lines().map_while(std::io::Result::ok) {
        match line.split_at_checked(1).map(|(sign, group)| (sign, group.parse::<u32>())) {
            Some(("+", Ok(group))) => _ = groups.insert(group),
            Some((_, Ok(group))) => _ = groups.remove(&group),
            _ => {}
        }
    }
    // A child that was being started shows its mark only a moment later.
    thread::sleep(Duration::from_millis(5));
    end_all(&groups, mark);
}

#[derive(Clone, Copy)]
enum Force {
    Ask,
    Kill,
}

fn end_all(groups: &BTreeSet<u32>, mark: Digest) {
    for force in [Force::Ask, Force::Kill] {
        groups.iter().for_each(|group| signal(*group, true, force));
        let (deadline, mut signalled) = (Instant::now() + GRACE, BTreeSet::new());
        while Instant::now() < deadline {
            match marked(mark) {
                Some(left) if left.is_empty() => break,
                None if groups.is_empty() => break,
                left => {
                    let new = left.into_iter().flatten().filter(|id| signalled.insert(*id));
                    new.for_each(|id| signal(id, false, force));
                }
            }
            thread::sleep(Duration::from_millis(5));
        }
    }
}

/// The living processes that have the mark. `None` where the system does not show that.
fn marked(mark: Digest) -> Option<Vec<u32>> {
    let wanted = format!("{MARK_VARIABLE}={mark}");
    // What cannot be read has ended, or is another user's.
    let has_it = |id: &u32| {
        let variables = std::fs::read(format!("/proc/{id}/environ")).unwrap_or_default();
        variables.split(|byte| *byte == 0).any(|variable| variable == wanted.as_bytes())
    };
    let entries = std::fs::read_dir("/proc").ok().filter(|_| cfg!(target_os = "linux"))?;
    let ids = entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    Some(ids.filter(has_it).collect())
}

/// This fails for a process that has ended, which is what is wanted.
#[cfg(unix)]
fn signal(id: u32, is_group: bool, force: Force) {
    use rustix::process::{Pid, Signal, kill_process, kill_process_group};
    let signal = match force {
        Force::Ask => Signal::TERM,
        Force::Kill => Signal::KILL,
    };
    if let Some(id) = i32::try_from(id).ok().filter(|id| *id > 1).and_then(Pid::from_raw) {
        let _ = if is_group { kill_process_group(id, signal) } else { kill_process(id, signal) };
    }
}

#[cfg(windows)]
fn signal(id: u32, _is_group: bool, force: Force) {
    if let Force::Kill = force {
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
    }
}
