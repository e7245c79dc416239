//! Front matter as agents write it, which is not always YAML: `description: fix: see PR #44` means
//! the whole line. So keys are found by line, which also lets one be changed in place, and YAML
//! decodes only the values that are quoted, folded or in braces.

use crate::{base::Text, text::words};
use gray_matter::{
    Pod,
    engine::{Engine, YAML},
};
use std::borrow::Cow;

/// The front matter without its fences, and the body.
pub fn split(text: &str) -> Option<(&str, &str)> {
    let inside = text
        .trim_start()
        .strip_prefix("---")?
        .trim_start_matches([' ', '\t'])
        .strip_prefix('\n')?;
    let mut length = 0;
    for line in inside.split_inclusive('\n') {
        if line.trim_end() == "---" {
            // Between two rules there may be steps or prose, which must not be skipped.
            let first = inside[..length]
                .lines()
                .find(|line| !line.trim().is_empty() && !line.starts_with('#'));
            let keyed = first.is_none_or(|line| key_of(line).is_some())
                && !inside[..length].lines().any(super::damage::looks_like_step);
            return keyed.then(|| (&inside[..length], &inside[length + line.len()..]));
        }
        length += line.len();
    }
    None
}

fn key_of(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.trim_start().split_once(':')?;
    let key = key.trim_end().trim_matches(['"', '\'']);
    let named = key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    named.then_some((key, value))
}

#[derive(Debug)]
struct Key<'a> {
    name: &'a str,
    /// Under `metadata:`.
    nested: bool,
    indent: usize,
    /// From the colon to the end of the value's last line.
    source: &'a str,
    line: usize,
    last_line: usize,
}

#[derive(Debug, Default)]
pub struct FrontMatter<'a> {
    keys: Vec<Key<'a>>,
    /// The line of the closing fence, or 0 without front matter.
    end: usize,
    pub body: &'a str,
}

impl<'a> FrontMatter<'a> {
    /// `text` is clean text.
    pub fn parse(text: &'a str) -> Self {
        let Some((matter, body)) = split(text) else {
            return Self { body: text, ..Self::default() };
        };
        let mut number = text[..text.len() - text.trim_start().len()].matches('\n').count() + 1;
        let (mut keys, mut in_metadata, mut end, mut value_start) =
            (Vec::<Key>::new(), false, 0, 0);
        for line in matter.split_inclusive('\n') {
            number += 1;
            end += line.len();
            let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
            let sibling = in_metadata
                && keys.last().is_some_and(|last| !last.nested || indent <= last.indent);
            match key_of(line).filter(|_| indent == 0 || sibling) {
                Some((name, source)) => {
                    if indent == 0 {
                        in_metadata =
                            name.eq_ignore_ascii_case("metadata") && !source.contains('{');
                    }
                    value_start = end - source.len();
                    keys.push(Key {
                        name,
                        nested: indent > 0,
                        indent,
                        source,
                        line: number,
                        last_line: number,
                    });
                }
                None if line.trim().is_empty() || line.starts_with('#') => {}
                None => {
                    if let Some(last) = keys.last_mut() {
                        last.source = &matter[value_start..end];
                        last.last_line = number;
                    }
                }
            }
        }
        Self { keys, end: number + 1, body }
    }

    fn key(&self, name: &str, nested: bool) -> Option<&Key<'a>> {
        self.keys.iter().find(|key| key.nested == nested && key.name.eq_ignore_ascii_case(name))
    }

    /// The pairs of `metadata: {…}`.
    fn braces(&self) -> Option<(&Key<'a>, Vec<(String, String)>)> {
        let key =
            self.key("metadata", false).filter(|key| key.source.trim_start().starts_with('{'))?;
        let pairs = decode(key.source)?.as_hashmap().ok()?;
        let mut pairs: Vec<_> =
            pairs.into_iter().filter_map(|(name, value)| Some((name, scalar(value)?))).collect();
        pairs.sort();
        Some((key, pairs))
    }

    /// A value under `metadata:`, else at the top level.
    pub fn get(&self, name: &str) -> Option<Cow<'a, str>> {
        let in_braces = || {
            self.braces()?.1.into_iter().find(|(key, _)| key == name).map(|(_, value)| value.into())
        };
        let value = self
            .key(name, true)
            .map(Key::value)
            .or_else(in_braces)
            .or_else(|| self.key(name, false).map(Key::value));
        value.filter(|value| !value.is_empty())
    }

    /// A list, or a value with commas.
    pub fn list(&self, name: &str) -> Vec<String> {
        let items = self
            .key(name, true)
            .or(self.key(name, false))
            .and_then(|key| decode(key.source)?.as_vec().ok());
        match items {
            Some(items) => items.into_iter().filter_map(scalar).collect(),
            None => split_commas(&self.get(name).unwrap_or_default()),
        }
    }

    pub fn line_of(&self, name: &str) -> Option<usize> {
        self.key(name, false).map(|key| key.line)
    }
}

/// Commas inside braces belong to a glob.
fn split_commas(value: &str) -> Vec<String> {
    let mut depth = 0;
    let parts = value.split(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ',' && depth == 0
    });
    parts.map(|part| part.trim().to_owned()).filter(|part| !part.is_empty()).collect()
}

impl<'a> Key<'a> {
    fn value(&self) -> Cow<'a, str> {
        let source = self.source.trim();
        let simple = source
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
            .filter(|inner| !inner.contains(['"', '\\', '\n']));
        if let Some(inner) = simple {
            return inner.into();
        }
        let decoded = source
            .starts_with(['"', '\'', '|', '>'])
            .then(|| decode(self.source).and_then(scalar))
            .flatten();
        match decoded {
            Some(text) => text.trim().to_owned().into(),
            None if source.contains('\n') => words::one_line(source).into(),
            None => source.into(),
        }
    }
}

fn decode(source: &str) -> Option<Pod> {
    // Aliases can multiply a small document without bound, and nesting can exhaust the stack.
    let aliased = source.contains('&')
        && source.contains('*')
        && !source.trim_start().starts_with(['"', '\'', '|', '>']);
    if aliased || source.matches("- ").count() > 500 {
        return None;
    }
    YAML::parse(&format!("value:{source}")).ok()?.as_hashmap().ok()?.remove("value")
}

fn scalar(value: Pod) -> Option<String> {
    match value {
        Pod::String(text) => Some(text),
        Pod::Integer(number) => Some(number.to_string()),
        Pod::Boolean(flag) => Some(flag.to_string()),
        _ => None,
    }
}

/// A string as a YAML value. A JSON string of printable text is one.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(words::printable(text).as_ref()).to_string()
}

/// Sets a key where it stands, or adds it under `metadata:`. `value` is YAML, on one line.
pub fn set(text: &mut Text, name: &str, value: &str) {
    let clean = text.clean().into_owned();
    let matter = FrontMatter::parse(&clean);
    let braces =
        matter.key("metadata", false).filter(|key| key.source.trim_start().starts_with('{'));
    if let Some(key) = braces
        .filter(|key| key.source.contains(&format!("{name}:")) || matter.key(name, false).is_none())
    {
        return set_in_braces(text, key, name, value);
    }
    match (matter.key(name, true).or(matter.key(name, false)), matter.key("metadata", false)) {
        (Some(key), _) => {
            let old = text.line(key.line);
            let (head, old_value) = old.split_once(':').unwrap_or((old, ""));
            let comment = old_value
                .find(" #")
                .filter(|_| !old_value.contains(['"', '\'']))
                .map_or("", |at| &old_value[at..]);
            let line = format!("{head}: {value}{comment}");
            text.remove_lines(|line| line > key.line && line <= key.last_line);
            text.replace_line(key.line, &line);
        }
        (None, Some(metadata)) => {
            let last = matter.keys.iter().rfind(|key| key.nested);
            let indent = " ".repeat(last.map_or(2, |key| key.indent));
            text.insert_after(
                last.unwrap_or(metadata).last_line,
                &format!("{indent}{name}: {value}"),
            );
        }
        (None, None) if matter.end == 0 => {
            text.insert_after(0, &format!("---\nmetadata:\n  {name}: {value}\n---"))
        }
        (None, None) => text.insert_after(matter.end - 1, &format!("{name}: {value}")),
    }
}

fn set_in_braces(text: &mut Text, key: &Key, name: &str, value: &str) {
    let label = format!("{name}:");
    let number = (key.line..=key.last_line)
        .find(|number| text.line(*number).contains(&label))
        .unwrap_or(key.line);
    let line = text.line(number);
    let changed = match line.split_once(&label) {
        Some((head, rest)) => {
            format!("{head}{label} {value}{}", rest.find([',', '}']).map_or("", |end| &rest[end..]))
        }
        None => line.replacen('{', &format!("{{{label} {value}, "), 1),
    };
    text.replace_line(number, &changed);
}

/// Whether a merge has left its marks between the two fences.
pub fn is_in_conflict(text: &str) -> bool {
    text.lines()
        .skip(1)
        .take_while(|line| line.trim_end() != "---")
        .any(|line| line.starts_with("<<<<<<< "))
}
