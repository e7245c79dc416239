//! The jobs of a `loop run` that is at work, as its terminal shows them.

use super::{
    address::{Query, Tab},
    layout::inline_code,
};
use crate::{
    messages as msg,
    project::Project,
    run::{board::Board, recover},
    work::{Doc, WorkName},
};
use maud::{Markup, html};

/// Nothing unless a run is at work, on `only` if that is given. It only informs, so an error shows nothing.
pub fn section(project: &Project, only: Option<&WorkName>) -> Markup {
    let board =
        Board::load(project).ok().flatten().filter(|it| only.is_none_or(|work| *work == it.work));
    html! {
        @if let Some(board) = board.filter(|_| recover::is_alive(project).unwrap_or(false)) {
            section #jobs {
                h2 { (inline_code(msg::run_in_progress())) span.count { (board.summary()) } }
                .rows {
                    @for [title, attempt, time, cost, phase] in board.cells() {
                        a.row href=(Query::of_work(&board.work, Some(Tab::Document(Doc::Plan))).at("")) {
                            span.what { b { (inline_code(&title)) } span.faint { (attempt) " · " (time) @if !cost.is_empty() { " · " (cost) } } }
                            span.badge.waits { (phase) }
                        }
                    }
                }
            }
        }
    }
}
