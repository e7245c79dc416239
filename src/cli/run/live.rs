//! Shows a run while it goes on: a line for each event and, on a terminal, one for each job below them.

use crate::{
    cli::ui::{Page, Ui},
    run::board::{Board, Watcher},
    text::{secret, words},
};
use console::Term;
use std::cell::RefCell;
use unicode_width::UnicodeWidthChar;

/// What the other columns take at most, but for the phase.
const BESIDE_TITLE: usize = 44;

pub struct Live<'a> {
    ui: &'a Ui,
    terminal: Option<Term>,
    /// The lines that are on the screen, and will be drawn over.
    drawn: RefCell<Vec<String>>,
}

/// A line that wraps cannot be drawn over.
fn cut(text: &str, columns: usize) -> String {
    let mut width = 0;
    let fits = |c: &char| {
        width += c.width().unwrap_or(0);
        width <= columns
    };
    text.chars().take_while(fits).collect()
}

impl<'a> Live<'a> {
    pub fn new(ui: &'a Ui) -> Self {
        let terminal =
            Some(Term::buffered_stderr()).filter(|it| !ui.json && it.features().is_attended());
        Self { ui, terminal, drawn: RefCell::default() }
    }

    /// A terminal that is gone does not stop the run.
    fn draw(&self, lines: Vec<String>) {
        let Some(terminal) = self.terminal.as_ref().filter(|_| *self.drawn.borrow() != lines)
        else {
            return;
        };
        let _ = terminal.clear_last_lines(self.drawn.borrow().len());
        lines.iter().for_each(|line| _ = terminal.write_line(line));
        let _ = terminal.flush();
        self.drawn.replace(lines);
    }
}

impl Watcher for Live<'_> {
    fn show(&self, board: &Board) {
        let Some((rows, columns)) = self.terminal.as_ref().map(Term::size) else { return };
        let (mut page, columns) = (Page::default(), usize::from(columns).saturating_sub(1));
        let room = columns.saturating_sub(BESIDE_TITLE).max(12);
        let cells = board.cells().take(usize::from(rows).saturating_sub(3));
        page.table(cells.map(|[title, attempt, time, cost, phase]| {
            [cut(&title, room), attempt, time, cost, phase]
        }));
        page.lines((!board.rows.is_empty()).then(|| board.summary()));
        self.draw(page.rows().iter().map(|row| cut(row, columns)).collect());
    }

    fn note(&self, line: &str) {
        if !self.ui.json {
            let drawn = self.drawn.borrow().clone();
            self.draw(Vec::new());
            self.ui.aside(|page| page.line(words::one_line(&secret::hide(line))));
            self.draw(drawn);
        }
    }
}
