//! Users' text on its way into Markdown, where it must stay text.

use crate::text::words;

/// One line that can open no comment, tag, heading, list, box or fence.
pub fn inline(text: &str) -> String {
    let line = words::one_line(text).replace("<!--", "&lt;!--").replace("-->", "--&gt;");
    // Tags are harmless inside inline code, where an escape would show.
    let balanced = line.matches('`').count().is_multiple_of(2);
    let parts = line.split('`').enumerate().map(|(index, part)| {
        if balanced && index % 2 == 1 { part.to_owned() } else { escape_tags(part) }
    });
    let line = words::join(parts, "`");
    let digits = line.len() - line.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    if digits > 0 && [". ", ") "].iter().any(|marker| line[digits..].starts_with(marker)) {
        format!("{}\\{}", &line[..digits], &line[digits..])
    } else if line.starts_with(['#', '>', '[', '='])
        || ["- ", "+ ", "* ", "---", "***", "___", "```", "~~~"]
            .iter()
            .any(|marker| line.starts_with(marker))
    {
        format!("\\{line}")
    } else {
        line
    }
}

fn escape_tags(text: &str) -> String {
    let mut parts = text.split('<');
    let head = parts.next().unwrap_or("").to_owned();
    parts.fold(head, |text, part| {
        text + if part.starts_with(|c: char| c.is_ascii_alphabetic() || "/?!".contains(c)) {
            "&lt;"
        } else {
            "<"
        } + part
    })
}

pub fn cell(text: &str) -> String {
    inline(text).replace('|', "\\|")
}

pub fn link_text(text: &str) -> String {
    inline(&text.replace('[', "(").replace(']', ")"))
}

/// A path as the target of a link.
pub fn link_target(path: &str) -> String {
    let each = |c: char| {
        if "% ()#?".contains(c) { format!("%{:02X}", u32::from(c)) } else { c.to_string() }
    };
    path.chars().map(each).collect()
}

/// The inside of an HTML comment, on one line and without a table's bar.
pub fn comment(text: &str) -> String {
    words::one_line(text)
        .replace("-->", "--&gt;")
        .replace("--!>", "--!&gt;")
        .replace("<!--", "&lt;!--")
        .replace('|', "¦")
}

/// Inline code, with a fence longer than any run of backticks inside.
pub fn code(text: &str) -> String {
    let text = words::printable(text.trim()).replace('\n', "; ");
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, pad) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}

/// The value of a `key=value` field in a comment: one word that cannot end the comment.
pub fn field(text: &str) -> String {
    let each = |c: char| match c {
        _ if c.is_alphanumeric() || "@._+-/".contains(c) => c.to_string(),
        _ => c.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect(),
    };
    words::nfc(text).chars().map(each).collect::<String>().replace("--", "-%2D")
}

pub fn from_field(value: &str) -> String {
    percent_encoding::percent_decode_str(value).decode_utf8_lossy().into_owned()
}

/// A name in the middle of a line, where no sign in it may start markup or end a label.
pub fn name(text: &str) -> String {
    let each = |c: char| match c {
        ':' | '：' | '|' => " ".to_owned(),
        _ if "\\`*_[]<>~&".contains(c) => format!("\\{c}"),
        _ => c.to_string(),
    };
    words::one_line(&text.chars().map(each).collect::<String>())
}

/// Text of several lines, which keeps its Markdown and can open no tag, comment or picture.
pub fn paragraphs(text: &str) -> String {
    outside_code(text, |prose| {
        prose.replace('&', "&amp;").replace('<', "&lt;").replace("![", "&#33;[")
    })
}

pub fn from_paragraphs(text: &str) -> String {
    outside_code(text, |prose| {
        prose.replace("&#33;[", "![").replace("&lt;", "<").replace("&amp;", "&")
    })
}

/// In code an entity would show as it is written. Only spans on one line, and plain fences, count
/// as code, which errs towards escaping.
fn outside_code(text: &str, change: impl Fn(&str) -> String) -> String {
    let mut is_fenced = false;
    let line = |line: &str| {
        let is_fence = line
            .strip_prefix("```")
            .is_some_and(|info| info.chars().all(|c| !is_fenced && c.is_ascii_alphanumeric()));
        is_fenced ^= is_fence;
        let has_spans = line.matches('`').count().is_multiple_of(2)
            && !line.contains("``")
            && !line.contains("\\`");
        let part = |(index, part): (usize, &str)| {
            if has_spans && index % 2 == 1 { part.to_owned() } else { change(part) }
        };
        if is_fenced {
            line.to_owned()
        } else {
            words::join(line.split('`').enumerate().map(part), "`")
        }
    };
    words::join(text.split('\n').map(line), "\n")
}
