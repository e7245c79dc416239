//! The requirements of a spec, and the R numbers that cite them.

use crate::{
    base::Expected,
    markdown::{Block, Outline},
    messages as msg,
    text::{Label, words},
};
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    str::FromStr,
};

/// `R1-R500` is more likely a product's name than a range.
const LONGEST_RANGE: u32 = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct RequirementId(u32);

impl RequirementId {
    /// Reads `R12` at the start of `text`, and returns the rest.
    fn split(text: &str) -> Option<(Self, &str)> {
        let (number, rest) = leading_number(text.strip_prefix(['R', 'r'])?)?;
        Some((Self(number), rest))
    }

    /// The R numbers in a block, outside code. `R1-R3` and `R1~3` are ranges.
    pub fn cited(block: &Block, found: &mut BTreeSet<Self>) {
        let text = &block.text;
        for at in memchr::memchr_iter(b'R', text.as_bytes()).filter(|_| !block.is_code()) {
            let joined = || text[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || c == '_');
            let in_longer_code = |rest: &str| {
                block.in_code(at) && !(text[..at].ends_with('`') && rest.starts_with('`'))
            };
            let Some((first, rest)) =
                Self::split(&text[at..]).filter(|(_, rest)| !joined() && !in_longer_code(rest))
            else {
                continue;
            };
            let end = rest
                .strip_prefix(['-', '–', '~'])
                .or_else(|| rest.strip_prefix(".."))
                .or_else(|| rest.trim_start().strip_prefix('~').map(str::trim_start));
            let last = end
                .and_then(|end| leading_number(end.strip_prefix('R').unwrap_or(end)))
                .map(|(last, _)| last);
            found.extend(
                (first.0
                    ..=last
                        .filter(|last| (first.0..first.0 + LONGEST_RANGE).contains(last))
                        .unwrap_or(first.0))
                    .map(Self),
            );
        }
    }
}

fn leading_number(text: &str) -> Option<(u32, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let number: u16 = text[..text.len() - rest.len()].parse().ok()?;
    (!rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_'))
        .then_some((number.into(), rest))
}

impl fmt::Display for RequirementId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "R{}", self.0)
    }
}

impl FromStr for RequirementId {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::split(text)
            .filter(|(_, rest)| rest.is_empty())
            .map(|(id, _)| id)
            .ok_or(Expected(msg::expected_requirement))
    }
}

impl From<RequirementId> for String {
    fn from(id: RequirementId) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for RequirementId {
    type Error = Expected;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

#[derive(Debug, Clone)]
pub struct Requirement {
    pub text: String,
    pub line: usize,
    /// It takes in what is nested under it, and the code that follows it.
    pub last_line: usize,
}

#[derive(Debug, Default)]
pub struct Spec {
    pub requirements: BTreeMap<RequirementId, Requirement>,
}

impl Spec {
    pub fn read(outline: &Outline) -> Self {
        let blocks =
            outline.section(Label::CRITERIA).map_or(&outline.blocks[..], |(_, blocks)| blocks);
        let mut requirements = BTreeMap::<_, Requirement>::new();
        // The requirement that text still belongs to, and the block that opened it.
        let mut open: Option<(RequirementId, &Block)> = None;
        for block in blocks {
            if block.is_code() {
                if let Some(requirement) = open.and_then(|(id, _)| requirements.get_mut(&id)) {
                    requirement.last_line = block.last_line;
                }
                continue;
            }
            let belongs = |opener: &Block| match (opener.heading_level(), block.heading_level()) {
                (Some(outer), Some(level)) => level > outer,
                (Some(_), None) => true,
                _ => {
                    block.depth > opener.depth
                        || (block.depth == opener.depth && block.depth > 0 && !block.opens_item)
                }
            };
            open = open.filter(|(_, opener)| belongs(opener));
            let mut offset = 0;
            for (index, line) in block.text.split('\n').enumerate() {
                let number = block.line_at(offset);
                offset += line.len() + 1;
                let defined =
                    RequirementId::split(line.trim_start_matches(['[', '(', '`', '*', ' ']));
                // A wrapped line may happen to start with a mention of another requirement.
                let defined = defined.filter(|(id, rest)| {
                    !requirements.contains_key(id)
                        && (index == 0 || rest.starts_with([':', '：', '.']) || block.depth == 0)
                });
                if let Some((id, rest)) = defined {
                    let text = rest
                        .trim_start_matches(|c: char| {
                            "])`*:：.|-–— ".contains(c) && (c != '`' || rest.starts_with('`'))
                        })
                        .trim_end_matches([' ', '|']);
                    requirements.insert(
                        id,
                        Requirement {
                            text: words::one_line(text),
                            line: number,
                            last_line: number,
                        },
                    );
                    open = Some((id, block));
                } else if let Some(requirement) = open.and_then(|(id, _)| requirements.get_mut(&id))
                {
                    requirement.last_line = number;
                    requirement.text.extend([
                        if requirement.text.is_empty() { "" } else { " " },
                        &words::one_line(line),
                    ]);
                }
            }
        }
        Self { requirements }
    }

    pub fn text_of(&self, id: RequirementId) -> &str {
        self.requirements.get(&id).map_or("", |requirement| &requirement.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn requirements_are_the_numbered_criteria() {
        for (criteria, expected) in [
            ("- R1: a\n- R2: b", "R1=a R2=b"),
            ("- **R1**: a", "R1=a"),
            ("- r3. a", "R3=a"),
            ("- Rust 2: a", ""),
            ("```\n- R1: a\n```", ""),
        ] {
            let spec = Spec::read(&Outline::parse(&format!("## 수용 기준\n\n{criteria}\n")));
            let read = spec.requirements.iter().map(|(id, it)| format!("{id}={}", it.text));
            assert_eq!(read.collect::<Vec<_>>().join(" "), expected, "{criteria}");
        }
    }
}
