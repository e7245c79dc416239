//! What stands around every page, and the small parts that several share.

use super::address::Query;
use crate::{
    base::{Digest, Error},
    finding::Finding,
    messages::{self as msg, Lang},
    project::Project,
    text::{secret, words},
    work::approval,
    work::plan::Progress,
};
use maud::{DOCTYPE, Markup, html};

const FINDINGS_SHOWN: usize = 30;

/// The script replaces `main` as the files change. What a person is typing or deciding stands outside it.
pub fn page(project: &Project, query: &Query, main: &Markup) -> Markup {
    let name = project.root.path().file_name().unwrap_or_default().to_string_lossy();
    let lang = msg::language();
    let tag = |lang: Lang| lang.pick("ko", "en");
    let other = lang.pick(Lang::En, Lang::Ko);
    html! {
        (DOCTYPE)
        html lang=(tag(lang)) data-project=(Digest::of(project.root.path().as_os_str().as_encoded_bytes())) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { @if let Some(work) = query.work() { (work.topic()) " · " } (name) " · loop" }
                link rel="icon" href="data:,";
                link rel="stylesheet" href="page.css";
                script type="module" src="page.js" {}
            }
            body {
                header {
                    a.home href="./" { b { "loop" } (name) }
                    a.quiet href=(query.clone().with("lang", tag(other)).at("")) lang=(tag(other)) { (other.pick("한국어", "English")) }
                    button #theme.quiet { (msg::switch_theme()) }
                }
                p #ended.banner role="alert" hidden { (inline_code(msg::page_has_ended())) }
                p #moved.banner role="status" hidden { (msg::changed_under_you()) }
                main data-version=(Digest::of(&main.0)) { (main) }
                footer { (inline_code(msg::page_keys())) }
                button #offer.primary hidden { (msg::comment_button()) }
                (composer())
                dialog #question {
                    #question-text {}
                    p.error role="alert" {}
                    .buttons { button #no autofocus { (msg::cancel_button()) } button #yes.primary {} }
                }
                p #toast role="status" {}
            }
        }
    }
}

fn composer() -> Markup {
    html! {
        form #composer hidden data-unfinished=(msg::finish_this_first()) {
            label for="words" data-comment=(msg::your_comment()) data-resolve=(msg::how_was_it_settled()) {}
            blockquote {}
            textarea #words rows="4" required {}
            p.error role="alert" {}
            .buttons {
                button #discard type="button" { (msg::discard_button()) }
                button.primary { (msg::save_button()) }
            }
        }
    }
}

pub fn trouble(error: &Error) -> Markup {
    html! { section.card.warning { p { (inline_code(&error.message)) } @for hint in &error.hints { p.faint { (inline_code(hint)) } } } }
}

/// One of our sentences or a person's, with what is in backticks as code.
pub fn inline_code(text: &str) -> Markup {
    let text = words::printable(&secret::hide_text(text)).into_owned();
    let is_paired = text.matches('`').count().is_multiple_of(2);
    html! {
        @if is_paired { @for (index, part) in text.split('`').enumerate() { @if index % 2 == 1 { code { (part) } } @else { (part) } } }
        @else { (text) }
    }
}

pub fn findings<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Markup {
    let all: Vec<_> = findings.into_iter().collect();
    html! {
        @if !all.is_empty() {
            ul.findings {
                @for finding in all.iter().take(FINDINGS_SHOWN) {
                    li.bad[finding.is_error()] {
                        span.place { (crate::base::paths::file_name(&finding.path)) @if let Some(line) = finding.line { ":" (line) } }
                        " " (inline_code(&finding.message))
                    }
                }
                @if all.len() > FINDINGS_SHOWN { li { (msg::more_findings(all.len() - FINDINGS_SHOWN)) } }
            }
        }
    }
}

pub fn progress(steps: Progress) -> Markup {
    html! { @if steps.total > 0 { span.steps { progress max=(steps.total) value=(steps.done) {} (steps) } } }
}

/// A button whose action a person confirms in a dialog, which shows `question`.
pub fn decision(id: &str, label: &str, action: &serde_json::Value, question: Markup) -> Markup {
    html! {
        button.primary id=(id) data-act=(action) { (label) }
        template { (question) }
    }
}

/// On a badge, "none" would not say of what.
pub fn state_title(state: approval::State) -> &'static str {
    if state == approval::State::None { msg::not_approved_yet() } else { state.title() }
}
