//! Mermaid diagrams, as pictures. Any branch can write one, so each is drawn by a process of its
//! own, under a time limit, and is shown as an image, in which nothing runs and nothing is fetched.

use super::server::respond;
use crate::{
    base::{
        Digest, Error, Result,
        process::{self, Ending, Line},
    },
    messages as msg,
};
use maud::html;
use mermaid_rs_renderer::RenderOptions;
use std::{
    collections::HashMap,
    io::{Seek, Write},
    process::Command,
    sync::mpsc,
    time::Duration,
};
use tiny_http::Request;

pub const LARGEST_SOURCE: usize = 16 << 10;
const TIME_LIMIT: Duration = Duration::from_secs(5);
const MOST_BYTES_KEPT: usize = 4 << 20;
/// No font has this name, so the renderer goes by its own table of widths, and copies no font into a cache.
const NO_FONT: &str = "loop-no-font";
const FONTS: &str =
    "system-ui, Segoe UI, Apple SD Gothic Neo, Malgun Gothic, Noto Sans CJK KR, sans-serif";

/// The SVG, on many short lines.
pub fn draw(source: &str) -> Result<String> {
    let mut options = RenderOptions::modern();
    (options.theme.font_family, options.layout.fast_text_metrics) = (NO_FONT.into(), true);
    options.theme.background = "transparent".into();
    let svg = mermaid_rs_renderer::render_with_options(source, options)
        .map_err(|it| Error::refused(it.to_string()))?;
    Ok(svg
        .replace(NO_FONT, FONTS)
        .replace("<path", "\n<path")
        .replace("<text", "\n<text")
        .replace("<rect", "\n<rect"))
}

fn draw_apart(source: &str) -> Result<String> {
    let mut input = tempfile::tempfile()?;
    input.write_all(source.as_bytes())?;
    input.rewind()?;
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["view", "--draw"]);
    let mut svg = String::new();
    let finished = process::run(command, input.into(), TIME_LIMIT, |line| {
        if svg.len() < MOST_BYTES_KEPT {
            svg.extend([line, "\n"]);
        }
        Line::Keep
    })?;
    match finished.ending {
        Ending::Exit(0) if svg.len() < MOST_BYTES_KEPT => Ok(svg),
        _ => Err(Error::refused(msg::diagram_not_drawn())),
    }
}

fn notice(text: &str) -> String {
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" width="520" height="40" {
            text x="260" y="25" text-anchor="middle" font-family=(FONTS) font-size="14" fill="#666" { (text) }
        }
    };
    svg.into_string()
}

/// Draws one at a time, beside the server.
pub struct Queue(mpsc::Sender<(Request, String)>);

impl Queue {
    pub fn start() -> Self {
        let (sender, wanted) = mpsc::channel::<(Request, String)>();
        std::thread::spawn(move || {
            let mut drawn = HashMap::<Digest, String>::new();
            for (request, source) in wanted {
                if drawn.values().map(String::len).sum::<usize>() > MOST_BYTES_KEPT {
                    drawn.clear();
                }
                let draw = || draw_apart(&source).unwrap_or_else(|error| notice(&error.message));
                respond(
                    request,
                    200,
                    "image/svg+xml",
                    drawn.entry(Digest::of(&source)).or_insert_with(draw).as_str(),
                );
            }
        });
        Self(sender)
    }

    pub fn answer(&self, request: Request, source: String) {
        // A request that is dropped gets an error.
        let _ = self.0.send((request, source));
    }
}
