//! The fingerprints on an approval line: `<!-- loop:1 text=… intent=… shape=… steps=2.3 -->`.

use super::fingerprint;
use crate::{
    base::{Digest, words},
    work::{Doc, Document, Work, plan::Plan},
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt, str::FromStr};

pub(super) const OPENING: &str = "<!-- loop:";
const VERSION: &str = "1";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    pub text: Digest,
    /// The text of each earlier document.
    pub earlier: BTreeMap<Doc, Digest>,
    /// Of a plan: its tasks, their requirements and their checks.
    pub shape: Option<Digest>,
    /// Of a plan: how many steps each task has.
    pub steps: Vec<usize>,
}

pub(super) fn is_stamp(comment: &str) -> bool {
    comment.strip_prefix(OPENING).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

impl Stamp {
    /// The stamp that approving the document now would give it.
    pub fn of(work: &Work, document: &Document) -> Self {
        Self::new(document, &work.documents, &work.plan)
    }

    pub(super) fn new(document: &Document, others: &[Document], plan: &Plan) -> Self {
        let earlier = others
            .iter()
            .filter(|other| other.doc < document.doc)
            .map(|other| (other.doc, other.fingerprint()))
            .collect();
        let plan = Some(plan).filter(|_| document.doc == Doc::Plan);
        let steps = plan.iter().flat_map(|plan| &plan.tasks).map(|task| task.steps.len()).collect();
        Self {
            text: document.fingerprint(),
            earlier,
            shape: plan.map(fingerprint::of_shape),
            steps,
        }
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{OPENING}{VERSION} text={}", self.text)?;
        for (doc, text) in &self.earlier {
            write!(f, " {doc}={text}")?;
        }
        if let Some(shape) = self.shape {
            write!(f, " shape={shape} steps={}", words::join(&self.steps, "."))?;
        }
        f.write_str(" -->")
    }
}

impl FromStr for Stamp {
    type Err = ();

    fn from_str(comment: &str) -> Result<Self, ()> {
        let mut parts = comment
            .strip_prefix(OPENING)
            .and_then(|rest| rest.strip_suffix("-->"))
            .ok_or(())?
            .split_whitespace();
        parts.next().filter(|version| *version == VERSION).ok_or(())?;
        let mut stamp = Self::default();
        for part in parts {
            match part.split_once('=').ok_or(())? {
                ("text", value) => stamp.text = value.parse().map_err(drop)?,
                ("shape", value) => stamp.shape = Some(value.parse().map_err(drop)?),
                ("steps", value) => {
                    stamp.steps = value
                        .split_terminator('.')
                        .map(str::parse)
                        .collect::<Result<_, _>>()
                        .map_err(drop)?
                }
                (doc, value) => drop(
                    stamp.earlier.insert(doc.parse().map_err(drop)?, value.parse().map_err(drop)?),
                ),
            }
        }
        Ok(stamp)
    }
}
