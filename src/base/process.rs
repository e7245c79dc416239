//! Runs another program under a time limit, and ends everything that it started.

use super::{Error, Result, keeper};
use crate::{
    messages as msg,
    text::{secret, words},
};
use process_wrap::std::CommandWrap;
use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Read},
    process::{Command, Stdio},
    sync::{
        Once,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
    time::{Duration, Instant},
};

pub const TAIL_LINES: usize = 20;
const LINE_BYTES: u64 = 16 << 10;
/// How long output may still arrive from a process that left the group.
pub const LINGER: Duration = Duration::from_millis(500);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Exit(i32),
    Signal,
    TimedOut,
    Interrupted,
}

/// Whether a line of output belongs in the tail.
#[derive(PartialEq)]
pub enum Line {
    Keep,
    Drop,
}

#[derive(Debug)]
pub struct Finished {
    pub ending: Ending,
    /// The last lines of stdout and stderr together.
    pub tail: Vec<String>,
}

/// From here on, Ctrl-C and a request to end only set `interrupted`.
pub fn catch_interrupts() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| drop(ctrlc::set_handler(interrupt)));
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Ends every program that is being run, as Ctrl-C does.
pub fn interrupt() {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

/// A signal to our own group, such as a terminal's, does not reach it then.
pub fn in_own_group(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    return std::os::unix::process::CommandExt::process_group(command, 0);
    // CREATE_NEW_PROCESS_GROUP
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(command, 0x200)
}

/// Feeds `each` with lines of bounded length, without colours, until it returns false.
pub fn read_lines(source: impl Read, mut each: impl FnMut(String) -> bool) {
    let mut reader = BufReader::new(source);
    let mut line = Vec::new();
    while reader.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|read| read > 0) {
        if !each(
            anstream::adapter::strip_str(String::from_utf8_lossy(&line).trim_end()).to_string(),
        ) {
            return;
        }
        line.clear();
    }
}

/// `on_line` gets each line of the output, with any credential hidden.
pub fn run(
    command: Command,
    input: Stdio,
    limit: Duration,
    on_line: impl FnMut(&str) -> Line,
) -> Result<Finished> {
    run_with(command, input, None, limit, on_line)
}

/// Like `run`. With `output`, stdout goes there as it is, and the lines are those of stderr.
pub fn run_with(
    mut command: Command,
    input: Stdio,
    output: Option<io::PipeWriter>,
    limit: Duration,
    mut on_line: impl FnMut(&str) -> Line,
) -> Result<Finished> {
    // The child has a group of its own, which a terminal's Ctrl-C does not reach.
    catch_interrupts();

    let program = command.get_program().to_string_lossy().into_owned();
    let (reader, writer) = io::pipe()?;
    command.stdin(input).stdout(output.map_or_else(|| writer.try_clone(), Ok)?).stderr(writer);
    keeper::mark(&mut command);
    let mut wrapped = CommandWrap::from(command);
    #[cfg(unix)]
    wrapped.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    wrapped.wrap(process_wrap::std::JobObject);
    let mut child =
        wrapped.spawn().map_err(|error| Error::failed(msg::cannot_start(&program, &error)))?;
    drop(wrapped);
    keeper::tell(child.id(), true);

    let (sender, lines) = mpsc::sync_channel(256);
    thread::spawn(move || read_lines(reader, |line| sender.send(line).is_ok()));
    let mut tail = VecDeque::new();
    let mut hider = secret::Hider::default();
    let mut keep = |line: String| {
        let shown = hider.line(&line);
        if on_line(&shown) == Line::Drop {
            return;
        }
        if tail.len() == TAIL_LINES {
            tail.pop_front();
        }
        tail.push_back(words::shorten(&shown, 400).into_owned());
    };

    let started = Instant::now();
    let ending = loop {
        if let Some(status) = child.try_wait()? {
            break status.code().map_or(Ending::Signal, Ending::Exit);
        } else if interrupted() {
            break Ending::Interrupted;
        } else if started.elapsed() > limit {
            break Ending::TimedOut;
        }
        let pause =
            (started.elapsed() / 20).clamp(Duration::from_micros(100), Duration::from_millis(25));
        match lines.recv_timeout(pause) {
            Ok(line) => {
                std::iter::once(line).chain(lines.try_iter().take(1000)).for_each(&mut keep)
            }
            Err(mpsc::RecvTimeoutError::Disconnected) => thread::sleep(pause),
            Err(mpsc::RecvTimeoutError::Timeout) => {}
        }
    };
    #[cfg(unix)]
    if matches!(ending, Ending::Interrupted | Ending::TimedOut)
        && child.signal(rustix::process::Signal::TERM.as_raw()).is_ok()
    {
        let asked = Instant::now();
        while asked.elapsed() < keeper::GRACE && child.try_wait()?.is_none() {
            thread::sleep(Duration::from_millis(5));
        }
    }
    // This fails when the group is already empty, which is the usual case.
    let _ = child.start_kill();
    let _ = child.wait();
    keeper::tell(child.id(), false);
    let deadline = Instant::now() + LINGER;
    while let Some(line) = deadline
        .checked_duration_since(Instant::now())
        .and_then(|left| lines.recv_timeout(left).ok())
    {
        keep(line);
    }
    Ok(Finished { ending, tail: tail.into() })
}
