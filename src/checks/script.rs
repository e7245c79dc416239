//! Turns a check into the script that bash runs, so that no failure in it goes unseen.

use crate::{
    base::{Error, Result},
    messages as msg,
    shell::{self, Enclosure, Seam},
};

/// Names the file that gets a copy of what a test runner writes into a pipe.
pub const COPY_VARIABLE: &str = "LOOP_TEST_OUTPUT";
/// Printed between two lines of the check, to tell their output apart.
pub const LINE_MARK: &str = "[loop: next line]";
const RUNNERS: [&str; 6] = ["test", "jest", "mocha", "rspec", "phpunit", "bats"];

pub struct Script {
    pub text: String,
    /// Whether it needs `COPY_VARIABLE`.
    pub copies: bool,
}

/// All on one line with the check's first, so that bash's line numbers are the check's.
fn prelude(several_lines: bool, copies: bool) -> String {
    let copy = format!("echo '{LINE_MARK}' >>\"${COPY_VARIABLE}\"; ");
    [
        if several_lines { "set -e; " } else { "" },
        "loop_status() { return $?; }; ",
        // 141 is death by SIGPIPE: the reader had seen enough.
        "loop_cut_off() { [ $1 = 141 ] || return $1; }; ",
        &format!("loop_mark() {{ echo '{LINE_MARK}' >&2; {}}}; ", if copies { &copy } else { "" }),
    ]
    .concat()
}

impl Script {
    pub fn new(check: &str) -> Result<Self> {
        let seams = shell::seams(check).map_err(|why| Error::refused(msg::check_not_run(why)))?;
        let (mut text, mut copied, mut copies) = (String::new(), 0, false);
        for (offset, seam) in seams {
            text += &check[copied..offset];
            copied = offset;
            match seam {
                // `set -e` passes over an `&&` list and a `!`.
                Seam::Line(Enclosure::Script) => text += "loop_status || exit; loop_mark; ",
                Seam::Line(Enclosure::Block) => text += "loop_status || exit; ",
                Seam::Line(Enclosure::Function) => text += "loop_status || return; ",
                Seam::Line(Enclosure::Writer) => text += "loop_cut_off $? || exit; ",
                // A shell of its own, because SIGPIPE ends the whole shell of a built-in writer.
                Seam::WriterStarts => text += " { ( ",
                Seam::WriterEnds(writer) => {
                    text += " )";
                    // `| tail` hides a runner's summaries, and all are needed to count its tests.
                    if RUNNERS.iter().any(|runner| check[writer.clone()].contains(runner)) {
                        text += &format!(" | tee -a \"${COPY_VARIABLE}\"");
                        copies = true;
                    }
                    text += " || loop_cut_off ${PIPESTATUS[0]}; } ";
                }
            }
        }
        Ok(Self { text: prelude(check.contains('\n'), copies) + &text + &check[copied..], copies })
    }
}
