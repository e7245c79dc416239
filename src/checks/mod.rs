//! Runs one check and judges its result. This is the only place where proof is made.

mod output;
mod printed;
mod problem;
mod script;
mod tally;
mod unstarted;

use crate::{
    base::{
        Error, Result,
        process::{self, Ending},
    },
    messages as msg,
    project::Project,
    work::plan::{Check, Expect},
};
use output::Output;
use problem::Outcome;
pub use problem::Problem;
use script::Script;
use serde::{Deserialize, Serialize};
use std::{
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

/// A check that `loop` ran, with its result.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Proof {
    #[serde(flatten)]
    pub check: Check,
    /// The package that it ran in. Empty for the project's root.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub folder: String,
    #[serde(flatten)]
    outcome: Outcome,
    seconds: f64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tail: Vec<String>,
}

impl Proof {
    pub fn passed(&self) -> bool {
        self.outcome.cause.is_none()
    }

    pub fn problem(&self) -> Option<&Problem> {
        self.outcome.cause.as_ref()
    }

    /// Takes back a result that looked right. Nothing turns a failure into a pass.
    pub fn discount(&mut self, problem: Problem) {
        self.outcome.cause.get_or_insert(problem);
    }

    /// The command as Markdown, with its package.
    pub fn name(&self) -> String {
        use crate::markdown::escape::code;
        match self.folder.as_str() {
            "" => code(&self.check.command),
            folder => msg::command_in_folder(code(&self.check.command), code(folder)),
        }
    }
}

/// Stands between a plan and its commands: it may refuse one, and it is told of progress.
pub trait Supervisor {
    fn admit(&self, command: &str, folder: &Path) -> Result<()>;
    fn started(&self, command: &str);
    fn ended(&self);
}

/// Runs a check from the project's root.
pub fn run(project: &Project, check: &Check, supervisor: &dyn Supervisor) -> Result<Proof> {
    run_in(project, "", check, supervisor)
}

pub fn run_in(
    project: &Project,
    folder: &str,
    check: &Check,
    supervisor: &dyn Supervisor,
) -> Result<Proof> {
    let place =
        if folder.is_empty() { project.root.path().into() } else { project.root.join(folder) };
    supervisor.admit(&check.command, &place)?;
    let script = Script::new(&check.command)?;
    let copy = script.copies.then(tempfile::NamedTempFile::new).transpose()?;
    let bash = project.env.program("bash");
    let mut command = Command::new(bash.ok_or_else(|| Error::failed(msg::no_bash()))?);
    // The last argument is the name under which the shell reports its own errors.
    command.args(["-o", "pipefail", "-c", &script.text, "bash"]).current_dir(&place);
    command.envs(copy.iter().map(|file| (script::COPY_VARIABLE, file.path())));

    let (started, limit) = (Instant::now(), project.config.checks.time_limit());
    let mut output = Output::new(&check.command, &place);
    supervisor.started(&check.command);
    let mut printed = check.prints.as_ref().map(printed::Search::new);
    let finished = process::run(command, Stdio::null(), limit, |line| {
        printed.iter_mut().for_each(|search| search.read(line));
        output.read(line)
    });
    supervisor.ended();
    let finished = finished?;
    if let Some(copy) = &copy {
        output.rewind();
        process::read_lines(copy.as_file(), |line| {
            output.read(&line);
            true
        });
    }
    let problem = match (finished.ending, printed) {
        // A test runner's exit 1 is a failed test, whatever else it prints.
        (Ending::Exit(exit @ (0 | 1)), Some(search))
            if exit == 0 || (check.may_end_with_1() && !output.ran_tests()) =>
        {
            search.problem().or(output.has_idle_runner().then_some(Problem::RanNoTest))
        }
        (ending, _) => problem(ending, check.expect, &output, limit)?,
    };
    Ok(Proof {
        check: check.clone(),
        folder: folder.to_owned(),
        tail: if problem.is_some() { finished.tail } else { Vec::new() },
        outcome: Outcome { cause: problem },
        seconds: started.elapsed().as_millis() as f64 / 1000.0,
    })
}

fn problem(
    ending: Ending,
    expect: Expect,
    output: &Output,
    limit: Duration,
) -> Result<Option<Problem>> {
    Ok(match (ending, expect) {
        (Ending::Interrupted, _) => return Err(Error::refused(msg::interrupted())),
        (Ending::TimedOut, _) => Some(Problem::TimedOut { seconds: limit.as_secs() }),
        (Ending::Signal, _) => Some(Problem::Signal),
        (Ending::Exit(exit @ (126 | 127)), _) => Some(Problem::CannotRun { exit }),
        (Ending::Exit(0), Expect::Pass) => output.has_idle_runner().then_some(Problem::RanNoTest),
        (Ending::Exit(0), Expect::Fail) => Some(Problem::Passed),
        (Ending::Exit(exit), Expect::Pass) => Some(Problem::Failed { exit }),
        (Ending::Exit(_), Expect::Fail) => output.unstarted(),
    })
}
