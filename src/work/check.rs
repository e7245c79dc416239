//! Runs one check from the project's root, and judges the result.

use super::{
    plan::{Check, Expect},
    test_count::TestCount,
};
use crate::{
    base::{
        Error, Result,
        process::{self, Ending},
    },
    project::Project,
    shell,
};
use serde::Serialize;
use std::{
    process::{Command, Stdio},
    time::Instant,
};

/// With `pipefail`, a writer that `head` or `grep -q` cuts off would fail its pipeline. So `head`
/// reads on, which lets a finite writer report its real result, and dying of SIGPIPE (141) is
/// forgiven. No line end follows, so that bash's line numbers are the command's.
const PRELUDE: &str = concat!(
    r#"head() { command head "$@" || return; if [ -p /dev/stdin ]; then command head -c 67108864 >/dev/null; fi; }; "#,
    r#"loop_cut_off() { local status=$?; [ $status = 141 ] || return $status; }; "#,
);
const SEEN: &str = "LOOP_TEST_OUTPUT";

#[derive(Debug, Clone, Serialize, serde::Deserialize)]
pub struct Outcome {
    pub command: String,
    pub expect: Expect,
    /// Why the result is not the expected one.
    pub problem: Option<String>,
    pub seconds: f64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tail: Vec<String>,
}

impl Outcome {
    pub fn passed(&self) -> bool {
        self.problem.is_none()
    }
}

/// Stands between a plan and its commands: it may refuse one, and it is told of progress.
pub trait Supervisor {
    fn admit(&self, command: &str) -> Result<()>;
    fn started(&self, command: &str);
    fn ended(&self);
}

fn script(command: &str) -> String {
    let (mut script, mut copied) = (PRELUDE.to_owned(), 0);
    for writer in shell::writers(command).unwrap_or_default() {
        let stage = command[writer.clone()].trim_end();
        // `| tail` hides most of a runner's summaries, and all of them are needed to count its tests.
        let copy = if ["test", "jest", "mocha", "rspec"].iter().any(|runner| stage.contains(runner))
        {
            format!(" | tee -a \"${SEEN}\"")
        } else {
            String::new()
        };
        script +=
            &format!("{}{{ {stage}{copy} || loop_cut_off; }} ", &command[copied..writer.start]);
        copied = writer.end;
    }
    script + &command[copied..]
}

pub fn run(project: &Project, check: &Check, supervisor: &dyn Supervisor) -> Result<Outcome> {
    supervisor.admit(&check.command)?;
    let (script, limit) = (script(&check.command), project.config.checks.time_limit());
    let seen = script.contains(SEEN).then(tempfile::NamedTempFile::new).transpose()?;
    let mut command = Command::new(
        project
            .env
            .program("bash")
            .ok_or_else(|| Error::failed("checks run in bash, which is not on PATH"))?,
    );
    // In a fence of several commands, every one must succeed.
    command
        .args(check.command.contains('\n').then_some("-e"))
        .args(["-o", "pipefail", "-c", &script])
        .current_dir(project.root.path());
    command.envs(seen.iter().map(|file| (SEEN, file.path())));

    let (started, mut tests) = (Instant::now(), TestCount::default());
    supervisor.started(&check.command);
    let finished = process::run(command, Stdio::null(), limit, |line| tests.read(line));
    supervisor.ended();
    let finished = finished?;
    if let Some(seen) = &seen {
        process::read_lines(seen.as_file(), |line| {
            tests.read(&line);
            true
        });
    }
    let problem = match (finished.ending, check.expect) {
        (Ending::Interrupted, _) => return Err(Error::refused("interrupted")),
        (Ending::TimedOut, _) => Some(format!(
            "timed out after {} s (`timeout_seconds` under [checks])",
            limit.as_secs()
        )),
        (Ending::Signal, _) => Some("was ended by a signal".into()),
        (Ending::Exit(code @ (126 | 127)), _) => {
            Some(format!("could not run: command not found or not executable (exit {code})"))
        }
        (Ending::Exit(0), Expect::Pass) if tests.ran_none() => Some("ran no test".into()),
        (Ending::Exit(0), Expect::Pass) => None,
        (Ending::Exit(0), Expect::Fail) => Some("passed, and was expected to fail".into()),
        (Ending::Exit(code), Expect::Pass) => Some(format!("failed with exit {code}")),
        (Ending::Exit(_), Expect::Fail) => None,
    };
    let tail = if problem.is_some() { finished.tail } else { Vec::new() };
    Ok(Outcome {
        command: check.command.clone(),
        expect: check.expect,
        problem,
        seconds: started.elapsed().as_millis() as f64 / 1000.0,
        tail,
    })
}
