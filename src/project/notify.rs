//! Tells a person who is away that the agent waits. Off unless configured.

use crate::project::{Project, accepted::Accepted};
use std::process::{Command, Stdio};

const DESKTOP: &[&str] = if cfg!(target_os = "macos") {
    &[
        "osascript",
        "-e",
        "on run argv",
        "-e",
        "display notification (item 1 of argv) with title \"loop\"",
        "-e",
        "end run",
    ]
} else if cfg!(windows) {
    &["msg", "*"]
} else {
    &["notify-send", "loop"]
};

pub fn send(project: &Project, message: &str) {
    let config = &project.config.notify;
    let desktop = config.desktop.then(|| DESKTOP.iter().map(|word| (*word).to_owned()).collect());
    let own = (!config.run.is_empty()
        && Accepted::load(project).has_in(project, &[project.root.path()], &config.run))
    .then(|| config.run.clone());
    for words in [desktop, own].into_iter().flatten() {
        // Not waited for, and not missed if it cannot start: the hook's answer comes first.
        let _ = Command::new(&words[0])
            .args(&words[1..])
            .arg(message)
            .current_dir(project.root.path())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
    }
}
