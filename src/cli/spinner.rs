//! One line on a terminal that shows what is being waited for, until it is dropped.

use crate::text::words;
use std::{
    io::Write,
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

const FRAMES: &str = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
/// Even in Hangul, the line then fits 80 columns. One that wraps cannot be drawn over.
const LONGEST: usize = 38;

pub struct Spinner(Option<(Sender<()>, JoinHandle<()>)>);

fn draw(line: &str) {
    let _ = write!(std::io::stderr(), "\r{line}");
}

impl Spinner {
    pub fn start(text: &str) -> Self {
        let limit = if text.is_ascii() { LONGEST * 2 } else { LONGEST };
        let text = words::shorten(&words::one_line(text), limit).into_owned();
        let (stop, stopped) = mpsc::channel();
        let drawer = thread::spawn(move || {
            for frame in FRAMES.chars().cycle() {
                draw(&format!("{frame} {text}"));
                if stopped.recv_timeout(Duration::from_millis(100))
                    != Err(RecvTimeoutError::Timeout)
                {
                    break;
                }
            }
            let width = unicode_width::UnicodeWidthStr::width(text.as_str()) + 2;
            draw(&format!("{}\r", " ".repeat(width)));
        });
        Self(Some((stop, drawer)))
    }
}

impl Drop for Spinner {
    fn drop(&mut self) {
        if let Some((stop, drawer)) = self.0.take() {
            drop(stop);
            let _ = drawer.join();
        }
    }
}
