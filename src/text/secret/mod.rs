//! Recognises credentials in text. A result names the kind and never holds the value.

mod spoken;
mod tokens;
mod values;

use crate::messages as msg;
use std::borrow::Cow;

pub use values::is_secret_name;

/// What kind of file a line is in. That decides how much a word beside `password` has to show.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Place {
    /// A note, a message or output, where a doubt is settled for hiding.
    Anywhere,
    Settings,
    /// A value without quotes is a name there.
    Code,
    /// Its passwords are examples, unless they are random.
    Documentation,
    /// Only what a provider has issued is real there.
    Test,
}

fn in_line(line: &str, place: Place) -> Option<&'static str> {
    if line.len() < 8 {
        return None;
    }
    let of_context = || {
        memchr::memchr2_iter(b':', b'=', line.as_bytes()).find_map(|at| {
            match line[at + 1..].strip_prefix("//") {
                Some(rest) => values::is_in_url(rest).then(msg::password_in_url),
                None => values::is_assigned(&line[..at], &line[at..], place)
                    .then(msg::password_or_token),
            }
        })
    };
    let is_told = || {
        (place != Place::Test
            && line.contains(['"', '\'', '<'])
            && values::is_given_otherwise(line, place))
            || (place == Place::Anywhere && spoken::tells_one(line))
    };
    tokens::find(line, place)
        .or_else(|| (place != Place::Test).then(of_context).flatten())
        .or_else(|| is_told().then(msg::password_or_token))
}

/// The kind of credential in a line that is about to be committed. `next` is the line after it.
pub fn in_file(line: &str, next: &str, place: Place) -> Option<&'static str> {
    // Code and documents name a key's header without having a key.
    let has_body = || {
        base64_runs(line).chain(base64_runs(next)).any(|run| run.len() >= 32)
            || next.starts_with("Proc-Type")
    };
    in_line(line, place).filter(|kind| *kind != msg::private_key() || has_body())
}

/// The line number and the kind of the first credential.
pub fn find(text: &str) -> Option<(usize, &'static str)> {
    text.lines().zip(1..).find_map(|(line, number)| Some((number, in_line(line, Place::Anywhere)?)))
}

/// The line, or a notice in its place if it holds a credential.
pub fn hide(line: &str) -> Cow<'_, str> {
    let kind = find(line).map(|(_, kind)| kind);
    match kind.or_else(|| is_full_line_of_key(line).then(msg::private_key)) {
        Some(kind) => notice(kind).into(),
        None => line.into(),
    }
}

/// The text with a notice for each credential, and for each line of a private key.
pub fn hide_lines(text: &str) -> String {
    let mut hider = Hider::default();
    text.lines().map(|line| hider.line(line).into_owned() + "\n").collect()
}

/// Like `hide_lines`, but a text without a credential stays as it is.
pub fn hide_text(text: &str) -> Cow<'_, str> {
    if text.lines().all(|line| matches!(hide(line), Cow::Borrowed(_))) {
        return text.into();
    }
    hide_lines(text).trim_end().to_owned().into()
}

pub fn hide_in_json(value: &mut serde_json::Value) {
    match value {
        serde_json::Value::String(text) => *text = hide_text(text).into_owned(),
        serde_json::Value::Array(values) => values.iter_mut().for_each(hide_in_json),
        serde_json::Value::Object(values) => values.values_mut().for_each(hide_in_json),
        _ => {}
    }
}

fn notice(kind: &str) -> String {
    msg::line_is_hidden(kind)
}

fn base64_runs(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_ascii_alphanumeric() && !"+/=".contains(c))
}

/// Keys are wrapped at these widths, which gives a line away when `tail` or a diff has cut off the
/// header. A diff's own `+` is a base64 digit too.
fn is_full_line_of_key(line: &str) -> bool {
    let is_random = |run: &str| {
        let count = |class: fn(&u8) -> bool| run.bytes().filter(class).count();
        count(u8::is_ascii_uppercase) >= 14 && count(u8::is_ascii_lowercase) >= 10
    };
    let is_full = |run: &str| [64, 70, 76].contains(&run.len()) && is_random(run);
    base64_runs(line).any(|run| is_full(run) || run.strip_prefix('+').is_some_and(is_full))
}

/// Hides credentials in lines that come one by one. A private key spans many, and most of them
/// do not say what they are.
#[derive(Default)]
pub struct Hider {
    /// A key's header has come, and its footer has not.
    in_key: bool,
    /// The line before was the header or a long line of a key. The next may be its short last one.
    after_key_line: bool,
}

impl Hider {
    pub fn line<'a>(&mut self, line: &'a str) -> Cow<'a, str> {
        let (header, footer) = (line.rfind("-----BEGIN"), line.rfind("-----END"));
        let opens =
            header > footer && find(line).is_some_and(|(_, kind)| kind == msg::private_key());
        let is_alone = base64_runs(line).filter(|run| !run.is_empty()).count() == 1;
        let is_no_word =
            |run: &str| run.len() >= 8 && run[1..].contains(|c: char| !c.is_ascii_lowercase());
        // A header can come without a footer, so other output is let through meanwhile.
        let is_long =
            (self.in_key && base64_runs(line).any(is_no_word)) || is_full_line_of_key(line);
        let is_short = match self.in_key {
            true => self.after_key_line || is_alone || footer.is_some(),
            false => self.after_key_line && is_alone,
        };
        self.in_key = opens || (self.in_key && footer.is_none());
        self.after_key_line = (opens || is_long) && footer.is_none();
        if is_long || is_short { notice(msg::private_key()).into() } else { hide(line) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_a_secret_and_a_placeholder_is_not() {
        // In two parts, so that no scanner takes this file for a leak.
        for (start, rest, kind) in [
            ("ghp_", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8", Some(msg::github_token())),
            ("password = ", "\"h4nt3r9zq1\"", Some(msg::password_or_token())),
            ("비밀번호: ", "h4nt3r9zq1", Some(msg::password_or_token())),
            ("postgres://app:", "h4nt3r9zq1@db.internal/app", Some(msg::password_in_url())),
            ("ghp_", "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx", None),
            ("sk-", "learn-is-a-long-name-for-a-library", None),
            ("password = ", "${DB_PASSWORD}", None),
            ("token = ", "read_token2(path)", None),
            ("next_page_token = ", "\"h4nt3r9zq1\"", None),
        ] {
            assert_eq!(
                find(&format!("{start}{rest}")).map(|(_, kind)| kind),
                kind,
                "{start}{rest}"
            );
        }
    }
}
