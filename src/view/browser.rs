//! Opens an address in the person's browser. It holds the token, so no output and no error repeats it.

use crate::{
    base::{Env, Error, Result},
    messages as msg,
};
use std::{
    process::{Command, Stdio},
    time::{Duration, Instant},
};

/// A launcher that finds no browser says so at once. One that is still running is the browser.
const PATIENCE: Duration = Duration::from_millis(1500);

pub fn open(env: &Env, address: &str) -> Result<()> {
    let own = env.variable("BROWSER").and_then(|line| {
        let words = shlex::split(&line)?;
        let mut command = Command::new(words.first()?);
        command.args(words[1..].iter().filter(|word| *word != "%s")).arg(address);
        Some(command)
    });
    match own.into_iter().chain(open::commands(address)).any(starts) {
        true => Ok(()),
        false => Err(Error::failed(msg::no_browser()).hint(msg::view_without_opening())),
    }
}

fn starts(mut command: Command) -> bool {
    let spawned = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let (Ok(mut child), started) = (spawned, Instant::now()) else { return false };
    while started.elapsed() < PATIENCE {
        if let Ok(Some(status)) = child.try_wait() {
            return status.success();
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    true
}
