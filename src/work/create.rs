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
    let slug = words::slug(&topic, SLUG_BYTES);
    if slug.is_empty() {
        return Err(Error::usage(msg::topic_is_empty()));
    }
    let name = WorkName::new(&format!("{}-{slug}", project.env.clock.today()));
    let files = contents(project, request, &topic)?;

    let _lock = project.state().lock("new")?;
    let root = project.root.sub(ROOT)?;
    if Folder::named(project, &name)?.is_some() || root.has(name.as_str()) {
        return Err(Error::refused(msg::work_exists(ROOT, &name)).hint(msg::go_on_with_it(&name)));
    }
    // Filled under another name, so that a crash leaves no half-made work.
    fs_err::create_dir_all(root.path())?;
    let draft = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).tempdir_in(root.path())?;
    let filled = Dir::fenced(draft.path().join("work"));
    for (file, text) in &files {
        filled.write(file, text)?;
    }
    active::put_handoff_aside(project, &name);
    fs_err::rename(filled.path(), root.join(name.as_str()))?;
    let folder = Folder::find(project, name.as_str())?;
    active::choose(project, Some(&Work::load(project, folder.clone())?))?;
    Ok((folder, files.iter().map(|(file, _)| *file).collect()))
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
    // Neither an imported plan nor a project's template may bring an approval along.
    for (file, text) in &mut files {
        let Some(doc) = Doc::of_file(file) else { continue };
        let mut document = Document::of_text(doc, text.clone());
        for _ in 0..16 {
            *text = approval::write::blank(&document, lang);
            document = Document::of_text(doc, text.clone());
            if document.dated_line().is_none() {
                break;
            }
        }
        if document.dated_line().is_some() {
            return Err(
                Error::refused(msg::approvals_not_emptied(&file)).hint(msg::remove_them_first())
            );
        }
    }
    let stage =
        files.iter().find_map(|(file, _)| Doc::of_file(file)).map_or(Stage::Intent, Stage::from);
    let team_lang = project.config.lang.unwrap_or(lang);
    let started = log::Entry::new(stage, msg::log_started, stage).of(log::Event::Started).line(
        project.env.clock,
        team_lang,
        0,
        project.own_branch().cloned(),
    );
    files.push((log::FILE, format!("{started}\n").into()));
    Ok(files)
}
