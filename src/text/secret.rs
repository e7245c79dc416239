//! Recognises credentials in text. A result names the kind and never holds the value.

use crate::messages as msg;
use std::borrow::Cow;

/// Prefix, least length of what follows, and the name of the kind.
const TOKENS: &[(&str, usize, msg::Message)] = &[
    ("AKIA", 16, msg::aws_key),
    ("ASIA", 16, msg::aws_key),
    ("AIza", 30, msg::google_key),
    ("ghp_", 30, msg::github_token),
    ("gho_", 30, msg::github_token),
    ("ghs_", 30, msg::github_token),
    ("ghu_", 30, msg::github_token),
    ("ghr_", 30, msg::github_token),
    ("github_pat_", 30, msg::github_token),
    ("glpat-", 20, msg::gitlab_token),
    ("sk-", 20, msg::api_key),
    ("sk_live_", 16, msg::stripe_key),
    ("rk_live_", 16, msg::stripe_key),
    ("live_sk_", 16, msg::payment_key),
    ("xoxb-", 16, msg::slack_token),
    ("xoxp-", 16, msg::slack_token),
    ("xapp-", 16, msg::slack_token),
    ("npm_", 36, msg::npm_token),
    ("pypi-AgE", 30, msg::pypi_token),
    ("hf_", 34, msg::hugging_face_token),
    ("SG.", 60, msg::sendgrid_key),
    ("eyJ", 80, msg::signed_token),
];
const NAME_ENDINGS: &[&str] = &[
    "password",
    "passwd",
    "secret",
    "token",
    "apikey",
    "secretkey",
    "accesskey",
    "privatekey",
    "비밀번호",
    "암호",
    "토큰",
];
const PLACEHOLDERS: &[&str] = &[
    "xxxx",
    "your",
    "changeme",
    "placeholder",
    "dummy",
    "redacted",
    "****",
    "...",
    "password",
    "fake",
    "sample",
];

fn token_char(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.')
}

fn known_token(word: &str) -> Option<&'static str> {
    TOKENS.iter().find_map(|(prefix, length, kind)| {
        let rest = word.strip_prefix(prefix).filter(|rest| rest.len() >= *length)?;
        // `sk-learn-is-a-long-name` has no long unbroken run, and no digit or capital in it.
        let random = rest.split(['-', '_']).any(|run| {
            run.len() >= 10 && run.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase())
        });
        (random && !rest.to_ascii_lowercase().contains("xxxxxx")).then(kind)
    })
}

/// Whether a variable or key of this name holds a secret.
pub fn is_secret_name(name: &str) -> bool {
    let joined: String =
        name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    let is_cursor = ["pagetoken", "nexttoken", "continuationtoken"]
        .iter()
        .any(|ending| joined.ends_with(ending));
    !is_cursor && NAME_ENDINGS.iter().any(|ending| joined.ends_with(ending))
}

fn is_literal(value: &str) -> bool {
    let lower = value.to_ascii_lowercase();
    value.is_ascii()
        && !value.starts_with(['$', '<', '{', '%', '/', '~'])
        && !PLACEHOLDERS.iter().any(|word| lower.contains(word))
}

/// `password = "…"` with a value that is neither a word, code nor a placeholder.
fn assigned(before: &str, after: &str) -> bool {
    let after = after.trim_start_matches([' ', '=', '>']);
    let value = after.trim_start_matches(['"', '\'', '`']);
    let quoted = after.starts_with(['"', '\'']);
    let value = &value[..value.floor_char_boundary(200)];
    let value = value
        .split([' ', '"', '\'', '`', ',', ';', '\t'])
        .next()
        .unwrap_or("")
        .trim_end_matches('.');
    let code = value.contains(['(', '[', '<', '{'])
        || value.contains("::")
        || value.contains("://")
        || (!quoted && value.contains('.'));
    let constant = value.contains('_')
        && (value == value.to_ascii_uppercase()
            || (!quoted && value == value.to_ascii_lowercase()));
    let mixed = value.contains(|c: char| c.is_ascii_digit())
        && value.contains(|c: char| c.is_ascii_alphabetic());
    if value.len() < 8
        || !mixed
        || code
        || constant
        || !is_literal(value)
        || value.starts_with("test")
    {
        return false;
    }
    let name = before.trim_end_matches([' ', '"', '\'', '`', '*']);
    let name = &name[name.ceil_char_boundary(name.len().saturating_sub(40))..];
    is_secret_name(name.rsplit(' ').next().unwrap_or(name))
}

/// `scheme://user:password@host`, unless it is a local or stock pair.
fn password_in_url(after_scheme: &str) -> bool {
    let authority = after_scheme.split(['/', ' ', '"', '\'', '`']).next().unwrap_or("");
    let Some(((user, password), host)) =
        authority.rsplit_once('@').and_then(|(login, host)| Some((login.split_once(':')?, host)))
    else {
        return false;
    };
    let stock =
        password == user || ["pass", "secret", "postgres", "test", "root"].contains(&password);
    let local =
        ["localhost", "127.0.0.1"].iter().any(|name| host.starts_with(name)) && password.len() < 12;
    password.len() >= 4 && is_literal(password) && !stock && !local
}

/// Code that looks for a key's header has the header alone: `starts_with("-----BEGIN …-----")`.
fn closes_call(after_header: &str) -> bool {
    after_header.strip_prefix(['"', '\'', '`']).is_some_and(|rest| rest.starts_with(')'))
}

fn in_line(line: &str) -> Option<&'static str> {
    if line.len() < 14 {
        return None;
    }
    let (mut start, mut previous) = (0, "");
    for end in line
        .bytes()
        .enumerate()
        .filter(|(_, byte)| !token_char(*byte))
        .map(|(at, _)| at)
        .chain([line.len()])
    {
        if end > start {
            let word = &line[start..end];
            if word.len() >= 20 {
                let bearer = previous == "Bearer"
                    && is_literal(word)
                    && word.contains(|c: char| c.is_ascii_digit());
                if let Some(kind) = known_token(word).or(bearer.then(msg::bearer_token)) {
                    return Some(kind);
                }
            } else if word == "-----BEGIN"
                && line[end..].split_once("-----").is_some_and(|(kind, after)| {
                    kind.contains("PRIVATE KEY") && !closes_call(after)
                })
            {
                return Some(msg::private_key());
            }
            previous = word;
        }
        start = end + 1;
    }
    memchr::memchr2_iter(b':', b'=', line.as_bytes()).find_map(|at| {
        match line[at + 1..].strip_prefix("//") {
            Some(rest) => password_in_url(rest).then(msg::password_in_url),
            None => assigned(&line[..at], &line[at + 1..]).then(msg::password_or_token),
        }
    })
}

/// The line number and the kind of the first credential.
pub fn find(text: &str) -> Option<(usize, &'static str)> {
    text.lines().zip(1..).find_map(|(line, number)| Some((number, in_line(line)?)))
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
