//! A comment as a card.

use super::{
    address::{Query, Tab},
    layout::inline_code,
};
use crate::{
    messages as msg,
    work::comment::{Comment, State},
};
use maud::{Markup, html};
use serde_json::json;

/// How much a card must say of where its comment is.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    UnderItsLine,
    InItsWork,
    AmongAllWork,
}

pub fn card(comment: &Comment, setting: Setting) -> Markup {
    let (id, on) = (&comment.id, comment.on.as_ref());
    let is_in_place = setting == Setting::UnderItsLine && on.is_none_or(|on| !on.outdated);
    let quote =
        on.and_then(|on| on.selected.as_ref().or(on.quote.as_ref().filter(|_| !is_in_place)));
    let place = on.filter(|_| setting != Setting::UnderItsLine);
    html! {
        aside.comment.(comment.state.name()) id={ "comment-" (id) } tabindex="-1" {
            .meta {
                span.badge.(comment.state.name()) { (comment.state.title()) }
                b { (comment.author()) }
                span { (comment.added.day()) }
                @if setting == Setting::AmongAllWork { span { (comment.work.topic()) } }
                @if let Some(on) = place {
                    @if let Some(doc) = on.doc.filter(|_| setting == Setting::InItsWork) {
                        a href={ (Query::of_work(&comment.work, Some(Tab::Document(doc))).at("")) "#comment-" (id) } { (on) }
                    } @else { span.place { (on) } }
                }
                span.place { (id) }
            }
            @if let Some(quote) = quote {
                blockquote { (inline_code(quote)) @if let Some(fate) = on.and_then(|on| on.fate()) { " " i { "(" (fate) ")" } } }
            }
            p.said { (inline_code(&comment.text)) }
            @for line in comment.history() { p.faint { (inline_code(&line)) } }
            @if comment.state != State::Resolved {
                .buttons {
                    @if comment.state == State::Deferred { code { "loop new --from " (id) } }
                    button id={ "resolve-" (id) } data-write=(json!({"action": "resolve", "id": id})) { (msg::resolve_button()) }
                    @if comment.is_open() {
                        button id={ "defer-" (id) } data-act=(json!({"action": "defer", "id": id})) { (msg::defer_button()) }
                    }
                }
            }
        }
    }
}
