//! Links from a document to other files.

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};
use std::ops::Range;

#[derive(Debug)]
pub struct Link {
    /// The path as written, without its fragment.
    pub written: String,
    /// Where `written` is in the source.
    pub range: Range<usize>,
    pub line: usize,
}

impl Link {
    pub fn path(&self) -> String {
        percent_encoding::percent_decode_str(&self.written).decode_utf8_lossy().into_owned()
    }
}

/// The path of a link's target without its fragment, if it is a relative one.
pub fn relative_part(target: &str) -> Option<&str> {
    let path = target.split(['#', '?']).next()?;
    (!path.is_empty() && !path.starts_with('/') && !path.contains(':')).then_some(path)
}

/// Where `link` leads from the file `from`. Both that file and the result are paths from the root.
pub fn resolve(from: &str, link: &str) -> String {
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in link.split('/').filter(|part| !part.is_empty() && *part != ".") {
        if part == ".." && parts.last().is_some_and(|last| *last != "..") {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// The links, images and link definitions that name a relative path, in order.
pub fn relative(source: &str) -> Vec<Link> {
    let events = Parser::new_ext(source, Options::ENABLE_TABLES).into_offset_iter();
    let mut targets: Vec<_> = events
        .reference_definitions()
        .iter()
        .map(|(_, definition)| (definition.dest.to_string(), definition.span.clone()))
        .collect();
    targets.extend(events.filter_map(|(event, range)| match event {
        Event::Start(
            Tag::Link { link_type: LinkType::Inline, dest_url, .. }
            | Tag::Image { link_type: LinkType::Inline, dest_url, .. },
        ) => Some((dest_url.to_string(), range)),
        _ => None,
    }));
    let line_ends: Vec<_> = memchr::memchr_iter(b'\n', source.as_bytes()).collect();
    let mut links: Vec<_> = targets
        .into_iter()
        .filter_map(|(target, range)| {
            let written = relative_part(&target)?;
            // The link's own text may repeat its target, so search after the text.
            let whole = &source[range.clone()];
            let after_text = whole.rfind("](").or_else(|| whole.find("]:"))?;
            let start = range.start + after_text + whole[after_text..].find(written)?;
            Some(Link {
                written: written.to_owned(),
                range: start..start + written.len(),
                line: line_ends.partition_point(|end| *end < start) + 1,
            })
        })
        .collect();
    links.sort_by_key(|link| link.range.start);
    links
}

/// The inline code that looks like the path of a file in the project.
pub fn cited_paths(text: &str) -> impl Iterator<Item = &str> {
    use crate::base::paths;
    let is_path = |path: &&str| {
        path.contains('/')
            && path.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c))
            && paths::stays_inside(path)
    };
    // `github.com/a/b.git` and `origin/v1.2` look like paths too.
    let plausible = |path: &&str| {
        path.split('/').next().is_some_and(|top| !top.trim_start_matches('.').contains('.'))
            && paths::extension(path).starts_with(char::is_alphabetic)
    };
    text.split('`')
        .skip(1)
        .step_by(2)
        .filter_map(|span| span.split(':').next())
        .filter(is_path)
        .filter(plausible)
}
