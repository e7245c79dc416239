//! A comment's file. A forge shows its front matter as a table, and its text below that.

use super::{Anchor, Comment, CommentId, Signed, State};
use crate::{
    base::{Error, Result, Text},
    markdown::{
        escape,
        front_matter::{self, FrontMatter},
    },
    messages as msg,
    text::words,
    work::Folder,
};

pub fn parse(id: CommentId, folder: &Folder, text: &Text) -> Result<Comment> {
    let clean = text.clean();
    let matter = FrontMatter::parse(&clean);
    let get = |key: &str| matter.get(key).map(String::from);
    let state = get("state")
        .and_then(|name| State::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(&name)));
    let is_in_conflict = front_matter::is_in_conflict(&clean);
    let state = state.filter(|_| !is_in_conflict).ok_or_else(|| {
        Error::refused(if is_in_conflict {
            msg::merge_conflict()
        } else {
            msg::comment_has_no_state()
        })
    })?;
    let signed = |prefix: &str| {
        Some(Signed {
            by: get(&format!("{prefix}by"))?,
            at: get(&format!("{prefix}at")).unwrap_or_default(),
        })
    };
    let on = get("file").map(|path| {
        let near = get("near").unwrap_or_default();
        let digest = |index| near.split(' ').nth(index).and_then(|it| it.parse().ok());
        Anchor {
            line: get("line").and_then(|line| line.parse().ok()),
            quote: get("quote"),
            selected: get("selected"),
            neighbours: [0, 1].map(|index| digest(index).unwrap_or_default()),
            version: get("version").and_then(|it| it.parse().ok()),
            ..Anchor::of_stored_path(folder, &path)
        }
    });
    Ok(Comment {
        id,
        work: folder.name.clone(),
        text: escape::from_paragraphs(matter.body.trim()),
        state,
        added: signed("").unwrap_or_default(),
        role: get("as"),
        on,
        deferred: signed("deferred_"),
        resolved: signed("resolved_"),
        resolution: get("resolution"),
    })
}

/// That of a comment which has just been made.
pub fn text(comment: &Comment, folder: &Folder) -> Text {
    let on = comment.on.as_ref();
    let placed = on.filter(|on| on.quote.is_some());
    let keys = [
        ("by", Some(comment.added.by.clone())),
        ("as", comment.role.clone()),
        ("at", Some(comment.added.at.clone())),
        ("file", on.map(|on| on.stored_path(folder))),
        ("line", on.and_then(|on| Some(on.line?.to_string()))),
        ("quote", on.and_then(|on| on.quote.clone())),
        ("selected", on.and_then(|on| on.selected.clone())),
        ("near", placed.map(|on| words::join(on.neighbours, " "))),
        ("version", on.and_then(|on| Some(on.version?.to_string()))),
    ];
    let line = |(key, value): (&str, Option<String>)| {
        Some(format!("{key}: {}\n", front_matter::quoted(&value?)))
    };
    let matter: String = keys.into_iter().filter_map(line).collect();
    format!(
        "---\nstate: {}\n{matter}---\n\n{}\n",
        comment.state.name(),
        escape::paragraphs(&comment.text)
    )
    .into()
}

/// Whatever else a person has put into the file stays.
pub fn settle(text: &mut Text, state: State, signed: &Signed, resolution: Option<&str>) {
    front_matter::set(text, "state", state.name());
    front_matter::set(text, &format!("{}_by", state.name()), &front_matter::quoted(&signed.by));
    front_matter::set(text, &format!("{}_at", state.name()), &front_matter::quoted(&signed.at));
    if let Some(resolution) = resolution {
        front_matter::set(text, "resolution", &front_matter::quoted(resolution));
    }
}
