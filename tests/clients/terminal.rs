//! A client's own interface, on a terminal that tmux keeps.

use crate::support::Scratch;
use std::time::{Duration, Instant};

pub struct Terminal {
    app: Scratch,
}

impl Terminal {
    pub fn start(app: Scratch, command: &[&str]) -> Self {
        let terminal = Self { app };
        let start = "set -g remain-on-exit on ; new-session -d -x 120 -y 60".split(' ');
        terminal.tmux(&start.chain(command.iter().copied()).collect::<Vec<_>>());
        terminal
    }

    fn tmux(&self, args: &[&str]) -> String {
        let socket = self.app.home.join("tmux").display().to_string();
        self.app.exec("tmux", &[&["-S", &socket], args].concat(), "").out
    }

    pub fn screen(&self) -> String {
        self.tmux(&["capture-pane", "-p"])
    }

    #[track_caller]
    pub fn until(&self, what: &str, holds: impl Fn() -> bool) -> &Self {
        let started = Instant::now();
        while !holds() {
            assert!(started.elapsed() < Duration::from_secs(20), "no {what:?}:\n{}", self.screen());
            std::thread::sleep(Duration::from_millis(100));
        }
        // A dialog takes no key in its first moment.
        std::thread::sleep(Duration::from_millis(800));
        self
    }

    #[track_caller]
    pub fn shows(&self, text: &str) -> &Self {
        self.until(text, || self.screen().contains(text))
    }

    pub fn press(&self, key: &str) -> &Self {
        self.tmux(&["send-keys", key]);
        std::thread::sleep(Duration::from_millis(300));
        self
    }

    /// Enter along with the text would count as a paste.
    pub fn submit(&self, text: &str) -> &Self {
        self.press(text).press("Enter")
    }

    /// Picks the numbered choice that holds this text.
    #[track_caller]
    pub fn choose(&self, text: &str) -> &Self {
        let screen = self.shows(text).screen();
        let line = screen.lines().rfind(|line| line.contains(text)).unwrap();
        let number = line.chars().find(char::is_ascii_digit).expect(&screen);
        self.press(&number.to_string())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}
