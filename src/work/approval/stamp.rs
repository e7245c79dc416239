//! The fingerprints on an approval line:
//! `<!-- loop:2 by=… text=… line=… intent=… shape=… steps=2.3 read=2 -->`.

use super::fingerprint;
use crate::{
    base::Digest,
    markdown::escape,
    text::words,
    work::{
        Doc, Document,
        plan::{Plan, Reading},
    },
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt, str::FromStr};

pub(super) const OPENING: &str = "<!-- loop:";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    /// Read, and no longer written.
    Loop1 = 1,
    #[default]
    Loop2 = 2,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    pub format: Format,
    /// The approver's e-mail address.
    pub by: Option<String>,
    pub text: Digest,
    /// The words of the approval line itself.
    pub line: Option<Digest>,
    /// The text of each earlier document.
    pub earlier: BTreeMap<Doc, Digest>,
    /// Of a plan: its tasks, their requirements and their checks.
    pub shape: Option<Digest>,
    /// Of a plan: how many steps each task has.
    pub steps: Vec<usize>,
    /// Of a plan: how its checks were read.
    #[serde(default)]
    pub reading: Reading,
}

#[derive(Debug, PartialEq)]
pub enum BadStamp {
    Damaged,
    NewerFormat,
}

pub(super) fn is_stamp(comment: &str) -> bool {
    comment.strip_prefix(OPENING).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

impl Stamp {
    /// The fingerprints of a document among the others of its folder, without its approval line.
    pub fn of<'a>(
        format: Format,
        document: &Document,
        others: impl IntoIterator<Item = &'a Document>,
        plan: &Plan,
    ) -> Self {
        let earlier = others.into_iter().filter(|other| other.doc < document.doc);
        let plan = (document.doc == Doc::Plan).then_some(plan);
        Self {
            format,
            by: None,
            text: document.fingerprint(format),
            line: None,
            earlier: earlier.map(|other| (other.doc, other.fingerprint(format))).collect(),
            shape: plan.map(match format {
                Format::Loop1 => fingerprint::loop1::of_shape,
                Format::Loop2 => fingerprint::of_shape,
            }),
            steps: plan.iter().flat_map(|plan| &plan.tasks).map(|task| task.steps.len()).collect(),
            reading: plan.map(|plan| plan.reading).unwrap_or_default(),
        }
    }

    fn set(&mut self, key: &str, value: &str) -> Option<()> {
        match key {
            "by" => self.by = Some(escape::from_field(value)),
            "text" => self.text = value.parse().ok()?,
            "line" => self.line = Some(value.parse().ok()?),
            "shape" => self.shape = Some(value.parse().ok()?),
            "read" => self.reading = (value == "2").then_some(Reading::Wide)?,
            "steps" => {
                let counts = value.split_terminator('.').map(|count| count.parse().ok());
                self.steps = counts.collect::<Option<_>>()?
            }
            doc => _ = self.earlier.insert(doc.parse().ok()?, value.parse().ok()?),
        }
        Some(())
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{OPENING}{}", self.format as u8)?;
        if let Some(by) = &self.by {
            write!(f, " by={}", escape::field(by))?;
        }
        write!(f, " text={}", self.text)?;
        if let Some(line) = self.line {
            write!(f, " line={line}")?;
        }
        for (doc, text) in &self.earlier {
            write!(f, " {doc}={text}")?;
        }
        if let Some(shape) = self.shape {
            write!(f, " shape={shape} steps={}", words::join(&self.steps, "."))?;
        }
        if self.reading != Reading::Narrow {
            write!(f, " read={}", self.reading as u8)?;
        }
        f.write_str(" -->")
    }
}

impl FromStr for Stamp {
    type Err = BadStamp;

    fn from_str(comment: &str) -> Result<Self, BadStamp> {
        let inside = comment.strip_prefix(OPENING).and_then(|rest| rest.strip_suffix("-->"));
        let mut parts = inside.ok_or(BadStamp::Damaged)?.split_whitespace();
        let format = match parts.next().and_then(|version| version.parse::<u32>().ok()) {
            Some(1) => Format::Loop1,
            Some(2) => Format::Loop2,
            Some(3..) => return Err(BadStamp::NewerFormat),
            _ => return Err(BadStamp::Damaged),
        };
        let mut stamp = Self { format, ..Self::default() };
        for part in parts {
            let set = part.split_once('=').and_then(|(key, value)| stamp.set(key, value));
            set.ok_or(BadStamp::Damaged)?;
        }
        Ok(stamp)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stamp_reads_as_it_was_written_or_says_what_is_wrong() {
        let text = Digest::of("text");
        for written in [
            format!("<!-- loop:1 text={text} -->"),
            format!(
                "<!-- loop:2 by=a@b.c text={text} line={text} intent={text} shape={text} steps=2.1 read=2 -->"
            ),
        ] {
            assert_eq!(written.parse::<Stamp>().map(|it| it.to_string()), Ok(written));
        }
        for (written, fault) in [
            ("<!-- loop:3 new=1 -->", BadStamp::NewerFormat),
            ("<!-- loop:0 -->", BadStamp::Damaged),
            ("<!-- loop:2 text=? -->", BadStamp::Damaged),
            ("<!-- loop:2 text -->", BadStamp::Damaged),
            ("<!-- loop:2", BadStamp::Damaged),
        ] {
            assert_eq!(written.parse::<Stamp>(), Err(fault), "{written}");
        }
    }
}
