//! `loop run`, with a shell script in the place of a host.

mod commits;
mod in_place;
mod jobs;
#[cfg(target_os = "linux")]
mod kills;
mod limits;
mod reviewer;

use crate::support::{stand_in::*, *};
use serde_json::{Value, json};
use std::time::Duration;

fn subjects(app: &Scratch) -> Vec<String> {
    app.git("log --reverse --format=%s main..").lines().map(String::from).collect()
}

fn sessions(app: &Scratch, name: &str) -> usize {
    (1..).take_while(|count| app.has(&format!("../../calls/{name}.{count}"))).count()
}

fn prompt(app: &Scratch, name: &str, count: usize) -> String {
    app.read(&format!("../../calls/{name}.{count}"))
}

fn assert_cleared_up(app: &Scratch, branches: &str) {
    assert_eq!(app.git("status --porcelain").trim(), "");
    assert_eq!(app.git("worktree list").lines().count(), 1);
    assert_eq!(
        Vec::from_iter(app.git("branch --format=%(refname:short)").lines()).join(" "),
        branches
    );
    assert!(!app.has(".loop/worktrees"));
}

fn wait_until(what: &str, is_so: impl Fn() -> bool) {
    let mut pauses = (0..3000).map(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(pauses.any(|()| is_so()), "waited in vain until {what}");
}

fn start(app: &Scratch, line: &str) -> std::process::Child {
    use std::{os::unix::process::CommandExt, process::Stdio};
    let mut command = app.command(BINARY);
    command.args(line.split(' ')).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    command.process_group(0).spawn().unwrap()
}
