//! Starts a piece of work.

use super::{Doc, Document, Folder, ROOT, Stage, WorkName, active, approval, log, template};
use crate::{
    base::{Dir, Error, Result, Text, dir::TEMPORARY_PREFIX},
    messages::{self as msg, Lang},
    project::Project,
    text::words,
    work::Work,
};

/// Leaves room for the date, for decomposed Hangul and for Windows' paths.
const SLUG_BYTES: usize = 78;

#[derive(Default)]
pub struct Request<'a> {
    pub topic: &'a str,
    pub ui: bool,
    pub research: bool,
    pub plan: Option<Text>,
    pub lang: Option<Lang>,
}

/// Returns the folder and the files in it.
pub fn create(project: &Project, request: Request) -> Result<(Folder, Vec<&'static str>)> {
    let topic = words::one_line(&words::nfc(request.topic));
    let name = name_for(project, &topic)?;
    let files = contents(project, request, &topic)?;
    let _lock = project.state().lock("new")?;
    if is_taken(project, &name)? {
        return Err(Error::refused(msg::work_exists(ROOT, &name)).hint(msg::go_on_with_it(&name)));
    }
    let work = place(project, &name, &files)?;
    Ok((work.folder, files.iter().map(|(file, _)| *file).collect()))
}

fn name_for(project: &Project, topic: &str) -> Result<WorkName> {
    match words::slug(topic, SLUG_BYTES) {
        slug if slug.is_empty() => Err(Error::usage(msg::topic_is_empty())),
        slug => Ok(WorkName::new(&format!("{}-{slug}", project.env.clock.today()))),
    }
}

fn is_taken(project: &Project, name: &WorkName) -> Result<bool> {
    Ok(Folder::named(project, name)?.is_some() || project.root.sub(ROOT)?.has(name.as_str()))
}

/// Today's name for a topic, with a number if that is taken.
pub(super) fn free_name(project: &Project, topic: &str) -> Result<WorkName> {
    let first = name_for(project, topic)?;
    let (mut name, mut number) = (first.clone(), 1);
    while is_taken(project, &name)? {
        number += 1;
        name = WorkName::new(&format!("{first}-{number}"));
    }
    Ok(name)
}

/// Makes the folder and binds it. The caller holds the lock `new`.
pub(super) fn place(project: &Project, name: &WorkName, files: &[(&str, Text)]) -> Result<Work> {
    let root = project.root.sub(ROOT)?;
    // Filled under another name, so that a crash leaves no half-made work.
    fs_err::create_dir_all(root.path())?;
    let draft = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).tempdir_in(root.path())?;
    let filled = Dir::fenced(draft.path().join("work"));
    for (file, text) in files {
        filled.write(file, text)?;
    }
    active::put_handoff_aside(project, name);
    fs_err::rename(filled.path(), root.join(name.as_str()))?;
    let work = Work::load(project, Folder::find(project, name.as_str())?)?;
    active::choose(project, Some(&work))?;
    Ok(work)
}

/// Neither an imported plan nor a project's template may bring an approval along.
pub(super) fn without_approval(doc: Doc, text: Text, lang: Lang) -> Result<Text> {
    let mut document = Document::of_text(doc, text);
    for _ in 0..16 {
        document = Document::of_text(doc, approval::write::blank(&document, lang));
        if document.dated_line().is_none() {
            return Ok(document.text);
        }
    }
    Err(Error::refused(msg::approvals_not_emptied(doc.file())).hint(msg::remove_them_first()))
}

pub(super) fn start_entry(stage: Stage, base: Option<crate::git::Oid>) -> log::Entry {
    log::Entry::new(stage, msg::log_started, stage)
        .of(log::Event::Started { base: base.map(|it| it.to_string()) })
}

pub(super) fn first_log(
    project: &Project,
    lang: Lang,
    entries: impl IntoIterator<Item = log::Entry>,
) -> Text {
    let (lang, mut branch) = (project.config.lang.unwrap_or(lang), project.own_branch().cloned());
    let line = |(entry, order): (log::Entry, u32)| {
        entry.line(project.env.clock, lang, order, branch.take()) + "\n"
    };
    entries.into_iter().zip(0..).map(line).collect::<String>().into()
}

fn contents(project: &Project, request: Request, topic: &str) -> Result<Vec<(&'static str, Text)>> {
    let lang = request.lang.unwrap_or_else(|| project.lang(topic));
    let imported = request.plan.is_some();
    let wanted = [
        (Doc::Intent.file(), !imported),
        (Doc::Spec.file(), !imported),
        (Doc::Design.file(), request.ui),
        (template::RESEARCH, request.research),
        (Doc::Plan.file(), !imported),
    ];
    let mut files = Vec::new();
    for (file, _) in wanted.into_iter().filter(|(_, wanted)| *wanted) {
        files.push((file, template::render(project, file, lang, topic)?));
    }
    files.extend(request.plan.map(|plan| (Doc::Plan.file(), plan)));
    for (file, text) in &mut files {
        if let Some(doc) = Doc::of_file(file) {
            *text = without_approval(doc, std::mem::take(text), lang)?;
        }
    }
    let stage =
        files.iter().find_map(|(file, _)| Doc::of_file(file)).map_or(Stage::Intent, Stage::from);
    files.push((log::FILE, first_log(project, lang, [start_entry(stage, None)])));
    Ok(files)
}
