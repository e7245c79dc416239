//! One headless session for one task.

use super::{Mode, Options, board::seconds_between, outcome::SessionReport};
use crate::{
    base::{
        Digest, Error, Result,
        clock::Moment,
        dir::read_file,
        env::RUN_VARIABLE,
        hash,
        process::{self, Ending},
    },
    guard,
    host::{
        Host,
        headless::{Cause, Launch, Request, Role, Told, Trouble, Usd},
    },
    memory::Memory,
    messages as msg,
    project::{Project, session_limits::SessionLimits},
    text::{secret, words},
    work::{
        Work,
        plan::{FileAction, Task},
    },
    workers::{
        brief::{Brief, Reader},
        memory_box::MemoryBox,
    },
};
use serde_json::Value;
use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, Write},
    path::Path,
    process::Command,
    sync::{Arc, Mutex, PoisonError, mpsc},
    thread,
    time::Duration,
};

/// An event with a picture in it is larger, and says nothing that is wanted here.
const LARGEST_EVENT: u64 = 4 << 20;
const USAGE_FILE: &str = "run/usage.json";

pub struct Session<'a> {
    /// The checkout that it works in.
    pub project: &'a Project,
    /// The person's checkout, which keeps its output.
    pub main: &'a Project,
    pub work: &'a Work,
    pub task: &'a Task,
    pub role: Role,
    pub options: &'a Options,
}

pub struct Ended {
    pub report: SessionReport,
    pub told: Told,
    pub ending: Ending,
    pub hooks_fired: bool,
}

/// A brief is still worth having without it.
pub fn memory_box(project: &Project) -> Option<MemoryBox> {
    Memory::locate(project).and_then(|memory| MemoryBox::read(&memory, project.env.clock)).ok()
}

pub fn coder_prompt(
    project: &Project,
    work: &Work,
    task: &Task,
    memory_box: Option<&MemoryBox>,
    more: &str,
) -> String {
    let mut brief = Brief::new(project, Some(work), Some(task), None, memory_box, Reader::Worker);
    brief.answer.push(msg::unattended_rules().into());
    secret::hide_text(&format!("{brief}{}\n", words::printable(more))).into_owned()
}

/// The host's program and its arguments.
pub fn command_line(
    project: &Project,
    work: &Work,
    task: &Task,
    role: Role,
    options: &Options,
) -> Vec<String> {
    let session = Session { project, main: project, work, task, role, options };
    let budget = options.max_cost.map(|it| Usd(it.0 / options.mode.jobs() as f64));
    let launch = session.launch(&Path::new(crate::project::STATE).join(USAGE_FILE), budget);
    [vec![session.host().name().to_owned()], launch.arguments].concat()
}

impl Session<'_> {
    fn host_and_arguments(&self) -> (Host, &[String]) {
        match self.options.reviewer.as_ref().filter(|_| self.role == Role::Reviewer) {
            Some(reviewer) => (reviewer.host, &reviewer.extra),
            None => (self.options.host, &self.options.extra),
        }
    }

    pub fn host(&self) -> Host {
        self.host_and_arguments().0
    }

    fn launch(&self, usage_file: &Path, budget: Option<Usd>) -> Launch {
        let (project, is_coder) = (self.project, self.role == Role::Coder);
        let checks = self.work.plan.steps_of(self.task).iter().flat_map(|step| &step.checks);
        let is_allowed =
            |it: &String| is_coder && guard::admit_check(project, it, project.root.path()).is_ok();
        let checks = Vec::from_iter(checks.map(|check| check.command.clone()).filter(is_allowed));
        // Without it, the agent only cannot say what blocks it.
        let is_apart = is_coder && matches!(self.options.mode, Mode::Jobs(_));
        let memory = is_apart.then(|| Memory::locate(self.main).ok()).flatten();
        let (host, extra) = self.host_and_arguments();
        host.headless(&Request {
            role: self.role,
            checks: &checks,
            removes_files: self.task.all_files().any(|file| file.action == FileAction::Delete),
            memory: memory
                .as_ref()
                .map(|it| it.dir.path())
                .filter(|it| it.is_dir() && self.main.relative(it).is_some()),
            budget,
            usage_file,
            extra,
        })
    }

    pub fn run(&self, prompt: &str, budget: Option<Usd>, time_left: Duration) -> Result<Ended> {
        let (project, host, started) = (self.project, self.host(), Moment::now());
        let (state, token) = (project.state().dir()?, Digest::of(hash::random::<16>()?));
        state.remove(USAGE_FILE)?;
        let Launch { arguments, variables, narrowing } =
            self.launch(&state.join(USAGE_FILE), budget);
        let (tool_calls_left, is_read_only) = (self.options.max_turns, self.role == Role::Reviewer);
        SessionLimits {
            token,
            tool_calls_left,
            is_read_only,
            narrowing,
            ..SessionLimits::default()
        }
        .save(project)?;

        let program = project.env.program(host.name());
        let mut command =
            Command::new(program.ok_or_else(|| Error::refused(msg::not_on_path(host.name())))?);
        command
            .args(arguments)
            .current_dir(project.root.path())
            .env(RUN_VARIABLE, token.to_string());
        // OpenCode takes its folder from `PWD`.
        command.env("PWD", project.root.path()).envs(variables);
        // Started from inside an agent, the session must still be one of its own.
        let nesting = Host::ALL.iter().flat_map(|host| host.nesting_variables()).copied();
        for name in Host::all_session_variables().chain(nesting) {
            command.env_remove(name);
        }
        let mut input = tempfile::tempfile()?;
        input.write_all(prompt.as_bytes()).and_then(|()| input.rewind())?;

        let (log, output) = self.open_log(token)?;
        let (events, stdout) = Events::listen(host, log.try_clone()?)?;
        let finished = process::run_with(command, input.into(), Some(stdout), time_left, |line| {
            note(&log, line);
            process::Line::Keep
        })?;
        let (mut told, last_line) = events.finish();
        // Most hosts write no such file.
        if let Some(usage) =
            read_file(&state.join(USAGE_FILE)).ok().and_then(|it| it.raw().parse().ok())
        {
            host.read_event(&usage, &mut told);
        }
        if told.trouble.is_none() && finished.ending != Ending::Exit(0) {
            let said = finished.tail.into_iter().rfind(|line| !line.is_empty()).or(last_line);
            let said = said.unwrap_or_else(|| msg::no_output().into());
            told.trouble = Some(Trouble { cause: Cause::of_last_words(&said), said });
        }
        if let Some(Trouble { said, .. }) = &mut told.trouble {
            *said = words::shorten(&words::one_line(&secret::hide_text(said)), 400).into_owned();
        }
        let SessionLimits { hooks_fired, mut denied, passed, .. } = SessionLimits::load(project);
        told.note_unreported(passed);
        denied.append(&mut told.denied);
        denied.sort();
        denied.dedup();
        let report = SessionReport {
            role: self.role,
            host: host.name(),
            output,
            seconds: seconds_between(started, Moment::now()),
            tokens: told.tokens,
            cost_usd: told.cost,
            denied,
            error: told.trouble.as_ref().map(|trouble| trouble.said.clone()),
        };
        Ok(Ended { report, told, ending: finished.ending, hooks_fired })
    }

    /// The file, and its path from the root.
    fn open_log(&self, token: Digest) -> Result<(File, String)> {
        let time = self.main.env.clock.local().strftime("%Y%m%d-%H%M%S");
        let kind = if self.role == Role::Reviewer { "review" } else { "task" };
        let name =
            format!("run/{}/{time}-{kind}{}-{token}.log", self.work.name(), self.task.number);
        let state = self.main.state().dir()?;
        Ok((state.appender(&name)?, self.main.relative(&state.join(&name)).unwrap_or(name)))
    }
}

/// The record of a session is for a person to read later; no verdict rests on it.
fn note(mut log: &File, line: &str) {
    let _ = log.write_all(format!("{line}\n").as_bytes());
}

/// Reads a host's stdout as it comes.
struct Events {
    /// With the last line that was no JSON.
    heard: Arc<Mutex<(Told, Option<String>)>>,
    ended: mpsc::Receiver<()>,
}

impl Events {
    fn listen(host: Host, log: File) -> Result<(Self, io::PipeWriter)> {
        let ((reader, writer), (alive, ended)) = (io::pipe()?, mpsc::channel());
        let events = Self { heard: Arc::default(), ended };
        let (heard, lang) = (events.heard.clone(), msg::language());
        thread::spawn(move || {
            let (_alive, mut hider) = (alive, secret::Hider::default());
            msg::set_language(lang);
            each_value(reader, |value| {
                let mut heard = heard.lock().unwrap_or_else(PoisonError::into_inner);
                match value {
                    Ok(mut event) => {
                        host.read_event(&event, &mut heard.0);
                        secret::hide_in_json(&mut event);
                        note(&log, &event.to_string());
                    }
                    Err(text) => {
                        let line = hider
                            .line(&anstream::adapter::strip_str(text).to_string())
                            .into_owned();
                        note(&log, &line);
                        heard.1 = Some(line);
                    }
                }
            });
        });
        Ok((events, writer))
    }

    fn finish(self) -> (Told, Option<String>) {
        // A process that has left the session's group may hold the pipe open.
        let _ = self.ended.recv_timeout(process::LINGER * 4);
        std::mem::take(&mut self.heard.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Each JSON object, on one line or indented over many, and each other line as an error.
fn each_value(source: impl Read, mut each: impl FnMut(Result<Value, &str>)) {
    let (mut reader, mut bytes) = (BufReader::new(source), Vec::new());
    while reader
        .by_ref()
        .take(LARGEST_EVENT)
        .read_until(b'\n', &mut bytes)
        .is_ok_and(|read| read > 0)
    {
        let is_open = bytes.starts_with(b"{\n") && !bytes.trim_ascii_end().ends_with(b"\n}");
        if is_open && (bytes.len() as u64) < LARGEST_EVENT {
            continue;
        }
        let text = String::from_utf8_lossy(bytes.trim_ascii_end());
        if !text.is_empty() {
            each(text.parse().ok().filter(Value::is_object).ok_or(&text));
        }
        bytes.clear();
    }
}
