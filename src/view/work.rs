//! The page of one work: its stages, and a tab for each document and table.

use super::{
    address::{Query, Tab},
    document, layout,
    readings::Readings,
    tables,
};
use crate::{
    base::{Digest, Error, Result, clock::Moment, paths},
    flow::{self, Gate, Position},
    messages as msg,
    project::Project,
    work::{Doc, Folder, ROOT, Stage, Work, WorkName, template::RESEARCH},
};
use maud::{Markup, html};

/// A branch can commit a link to any file of the project, `.env` too, and the commands follow it.
pub fn folder(project: &Project, name: &WorkName) -> Result<Folder> {
    let folder =
        Folder::named(project, name)?.ok_or_else(|| Error::refused(msg::no_work_matches(name)))?;
    let place = paths::resolve(folder.dir.path());
    let leaves = |file: &String| !paths::resolve(&folder.dir.join(file)).starts_with(&place);
    let names = folder.dir.entries()?.into_iter().map(|entry| entry.name);
    let is_in_its_place = place.parent() == Some(&paths::resolve(&project.root.join(ROOT)));
    match names.filter(|name| name.to_lowercase().ends_with(".md")).find(leaves) {
        Some(file) => Err(Error::refused(msg::link_is_not_served(folder.path_of(&file)))),
        None if !is_in_its_place => Err(Error::refused(msg::link_is_not_served(&folder.path))),
        None => Ok(folder),
    }
}

/// Changes when a file of the work does. One that is missed is seen at the next refresh.
pub fn files_version(project: &Project, name: &WorkName) -> Digest {
    let entries = Folder::named(project, name).ok().flatten().and_then(|it| it.dir.entries().ok());
    let times = entries
        .iter()
        .flatten()
        .map(|it| it.metadata().ok().map(|it| (Moment::changed(&it), it.len())));
    Digest::of(format!("{:?}", times.collect::<Vec<_>>()))
}

pub fn main(
    project: &Project,
    name: &WorkName,
    tab: Option<Tab>,
    readings: &mut Readings,
) -> Result<Markup> {
    let work = &Work::load(project, folder(project, name)?)?;
    let position = flow::position(project, work);
    let first = work.waiting().and_then(|doc| work.document(doc)).or(work.documents.last());
    let tab = tab.or(first.map(|it| Tab::Document(it.doc))).unwrap_or(Tab::Log);
    let content = match tab {
        Tab::Document(doc) => document::approvable(project, work, doc, readings),
        Tab::Research => document::research(project, work, readings),
        Tab::Requirements => tables::requirements(project, work),
        Tab::Comments => Ok(tables::comments(project, work)),
        Tab::Log => tables::log(work),
    };
    Ok(html! {
        .heading data-tab=(tab.name()) {
            h1 { (layout::inline_code(&work.title())) }
            span.badge.approved[position.gate == Gate::Open].waits[position.gate != Gate::Open] #gate { (msg::gate_is(position.gate.title())) }
            (layout::progress(work.plan.progress()))
        }
        (stages(work, &position))
        (super::jobs::section(project, Some(name)))
        (tabs(project, work, tab))
        (content.unwrap_or_else(|error| layout::trouble(&error)))
    })
}

fn stages(work: &Work, position: &Position) -> Markup {
    let has = |stage: &Stage| match Doc::ALL.into_iter().find(|doc| Stage::from(*doc) == *stage) {
        Some(doc) => work.document(doc).is_some() || *stage == position.stage,
        None => true,
    };
    html! {
        ol.stages aria-label=(msg::stages_title()) {
            @for stage in Stage::ALL.into_iter().filter(has) {
                li.past[stage < position.stage] aria-current=[(stage == position.stage).then_some("step")] { (stage) }
            }
        }
    }
}

fn tabs(project: &Project, work: &Work, shown: Tab) -> Markup {
    let documents = work.documents.iter().map(|it| (Tab::Document(it.doc), it.doc.title()));
    let others = [
        (Tab::Research, msg::research_title(), work.folder.dir.has(RESEARCH)),
        (Tab::Requirements, msg::pr_requirements(), !work.spec.requirements.is_empty()),
        (Tab::Comments, msg::pr_comments(), true),
        (Tab::Log, msg::log_title(), true),
    ];
    let others =
        others.into_iter().filter(|(.., is_there)| *is_there).map(|(tab, title, _)| (tab, title));
    let open = work.comments(project).open_count();
    html! {
        nav.tabs {
            @for (tab, title) in documents.chain(others) {
                a id={ "tab-" (tab.name()) } href=(Query::of_work(work.name(), Some(tab)).at("")) aria-current=[(tab == shown).then_some("page")] {
                    @if let Tab::Document(doc) = tab { span.dot.(work.state(doc).name()) role="img" aria-label=(layout::state_title(work.state(doc))) {} }
                    span.title { (title) }
                    @if tab == Tab::Comments && open > 0 { span.count { (open) } }
                }
            }
        }
    }
}
