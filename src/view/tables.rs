//! The tabs of a work that are no document.

use super::{
    comments::{self, Setting},
    layout::{self, inline_code},
};
use crate::{
    base::Result,
    evidence::Evidence,
    messages as msg,
    project::Project,
    work::{Work, plan::Check, spec::RequirementId},
};
use maud::{Markup, html};
use serde_json::json;

pub fn requirements(project: &Project, work: &Work) -> Result<Markup> {
    let evidence =
        if project.in_git { Evidence::current(project, Some(work))? } else { Evidence::default() };
    let proofs =
        evidence.verification.iter().flat_map(|it| &it.checks).filter(|it| it.folder.is_empty());
    let results: std::collections::HashMap<&Check, _> =
        proofs.map(|proof| (&proof.check, proof.problem())).collect();
    let row = |id: RequirementId| {
        let verdict = evidence.verdict_of(id);
        html! {
            section.card.requirement {
                .meta { b { (id) } span.badge.(verdict.name()) { (verdict.title()) } }
                p { (inline_code(work.spec.text_of(id))) }
                @if let Some(word) = evidence.attested.get(&id) { blockquote { (inline_code(&word.seen)) } }
                @if work.plan.tasks_for(id).next().is_none() { p.faint { (msg::no_task()) } }
                @for task in work.plan.tasks_for(id) {
                    .task {
                        @let is_ticked = work.plan.is_ticked(task);
                        span.box.ticked[is_ticked] role="img" aria-label=(if is_ticked { msg::box_ticked() } else { msg::box_open() }) {}
                        (inline_code(task.name()))
                        @for check in work.lasting_checks(task) {
                            .check {
                                (inline_code(&check.to_string())) " "
                                @match results.get(check) {
                                    Some(None) => span.good { (msg::passed()) },
                                    Some(Some(problem)) => span.error { (inline_code(&problem.to_string())) },
                                    None => span.faint { (msg::not_run_on_this_source()) },
                                }
                            }
                        }
                    }
                }
            }
        }
    };
    Ok(html! { @for id in work.spec.requirements.keys() { (row(*id)) } })
}

pub fn comments(project: &Project, work: &Work) -> Markup {
    let all = work.comments(project);
    html! {
        (layout::findings(&all.unreadable))
        @for comment in &all.all { (comments::card(comment, Setting::InItsWork)) }
        @if all.all.is_empty() { p.faint { (msg::no_comments()) } }
        p { button #comment-on-all data-write=(json!({"action": "comment", "work": work.name()})) { (msg::comment_button()) } }
    }
}

pub fn log(work: &Work) -> Result<Markup> {
    work.log.unreadable.clone().map_or(Ok(()), Err)?;
    // A record without a comment has no number, so here the clock orders them.
    let mut records: Vec<_> = work.log.records.iter().collect();
    records.sort_by_key(|record| &record.time);
    Ok(html! {
        ol.log {
            @for record in records.into_iter().rev() {
                li {
                    span.place { (record.time) }
                    span { @if let Some(stage) = record.stage { span.badge { (stage) } } }
                    span { (inline_code(&record.text)) @if let Some(by) = record.word().and_then(|it| it.by.as_ref()) { " " span.faint { (by) } } }
                }
            }
        }
    })
}
