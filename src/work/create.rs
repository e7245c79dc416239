//! Starts a piece of work.

use super::{Doc, Document, Folder, ROOT, Stage, WorkName, active, approval, log, template};
use crate::{
    base::{Dir, Error, Result, Text, dir::TEMPORARY_PREFIX},
    markdown::{Outline, escape},
    messages::{self as msg, Lang},
    project::Project,
    text::words,
    work::{
        Work,
        comment::{self, Comment},
    },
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
    /// The id of a deferred comment, which becomes the intent's problem.
    pub from: Option<&'a str>,
}

/// Returns the folder and the files in it.
pub fn create(project: &Project, request: Request) -> Result<(Folder, Vec<&'static str>)> {
    let from = request.from.map(|id| deferred_comment(project, id)).transpose()?;
    let topic = match (&from, words::one_line(&words::nfc(request.topic))) {
        (Some(comment), topic) if topic.is_empty() => {
            words::shorten(&words::one_line(&comment.text), 60).into_owned()
        }
        (_, topic) => topic,
    };
    let name = name_for(project, &topic)?;
    let files = contents(project, request, &topic, from.as_ref())?;
    let _lock = project.state().lock("new")?;
    if is_taken(project, &name)? {
        return Err(Error::refused(msg::work_exists(ROOT, &name)).hint(msg::go_on_with_it(&name)));
    }
    let work = place(project, &name, &files)?;
    if let Some(from) = from {
        let how = msg::in_language(work.team_lang(project), || msg::taken_up_as(&name));
        comment::resolve(project, &from.id.to_string(), &how)?;
    }
    Ok((work.folder, files.iter().map(|(file, _)| *file).collect()))
}

fn deferred_comment(project: &Project, id: &str) -> Result<Comment> {
    match comment::find(project, id)? {
        (folder, comment) if comment.is_left_for_later(&folder) => Ok(comment),
        (_, other) => {
            Err(Error::refused(msg::only_deferred_is_taken_up(&other.id, other.state.title())))
        }
    }
}

/// Puts a comment under the first section heading of an intent, which is its problem.
fn quote_in(intent: &mut Text, comment: &Comment) {
    let outline = Outline::parse(&intent.clean());
    let heading = outline.blocks.get(outline.preamble().len());
    let quoted = comment
        .text
        .lines()
        .map(|line| format!("> {}", escape::inline(line)).trim_end().to_owned());
    let place = comment.on.as_ref().map_or(String::new(), |on| {
        let line = on.line.map_or(String::new(), |line| format!(":{line}"));
        let quote = on.quote.iter().map(|quote| format!(": {}", escape::code(quote)));
        format!(" {}{}", escape::code(&format!("{}{line}", on.path)), String::from_iter(quote))
    });
    let origin = escape::inline(&msg::from_a_comment(&comment.id, &comment.work, comment.author()));
    let under = heading.map_or(intent.line_count(), |heading| heading.last_line);
    intent.insert_block(under, &format!("{}\n\n{origin}{place}", words::join(quoted, "\n")));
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

fn contents(
    project: &Project,
    request: Request,
    topic: &str,
    from: Option<&Comment>,
) -> Result<Vec<(&'static str, Text)>> {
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
        if let Some(comment) = from.filter(|_| *file == Doc::Intent.file()) {
            msg::in_language(lang, || quote_in(text, comment));
        }
        if let Some(doc) = Doc::of_file(file) {
            *text = without_approval(doc, std::mem::take(text), lang)?;
        }
    }
    let stage =
        files.iter().find_map(|(file, _)| Doc::of_file(file)).map_or(Stage::Intent, Stage::from);
    files.push((log::FILE, first_log(project, lang, [start_entry(stage, None)])));
    Ok(files)
}
