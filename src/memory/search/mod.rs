//! Ranked search with no model and no index: BM25 over the terms of `terms`.

mod glossary;
mod terms;

pub use terms::Terms;

use super::{Memory, Note};
use crate::{
    base::Result,
    finding::{Code, Finding},
    messages::{self as msg, Noun},
    project::{
        Project,
        agents_md::{self, AgentsMd},
    },
    text::{secret, words},
};
use serde::Serialize;
use terms::Query;

const SATURATION: f32 = 1.2;
const LENGTH_WEIGHT: f32 = 0.6;
/// A word of the description counts as this many in the body.
const DESCRIPTION_WEIGHT: f32 = 1.5;
/// The share of a text's own weight that another must match to be shown as a lookalike.
const LOOKALIKE: f32 = 0.12;

#[derive(Debug, Serialize)]
pub struct Rule {
    pub line: usize,
    pub text: String,
}

#[derive(Debug, Default, Serialize)]
pub struct Found {
    pub notes: Vec<Note>,
    /// From AGENTS.md.
    pub rules: Vec<Rule>,
    /// What could not be read, and so was not searched.
    pub findings: Vec<Finding>,
}

/// How often one text has each term of the query.
struct Counts {
    terms: Vec<(usize, f32)>,
    length: f32,
}

fn count(query: &Query, parts: &[(&str, f32)]) -> Counts {
    let mut frequency = vec![0.0; query.weights.len()];
    let length = parts
        .iter()
        .map(|(text, weight)| query.scan(text, |term| frequency[term] += weight) as f32)
        .sum();
    Counts {
        terms: frequency.into_iter().enumerate().filter(|(_, count)| *count > 0.0).collect(),
        length,
    }
}

/// Each text's score, as a share of what a text with every term once would get.
fn scores(query: &Query, texts: &[&Counts]) -> Vec<f32> {
    let mut holders = vec![0.0f32; query.weights.len()];
    texts.iter().flat_map(|text| &text.terms).for_each(|(term, _)| holders[*term] += 1.0);
    let total = texts.len() as f32;
    let average = (texts.iter().map(|text| text.length).sum::<f32>() / total).max(1.0);
    let rarity = |holders: f32| {
        libm::logf(1.0 + (total - holders.max(1.0) + 0.5) / (holders.max(1.0) + 0.5))
    };
    let worth: Vec<_> = holders
        .iter()
        .zip(&query.weights)
        .map(|(holders, weight)| weight * rarity(*holders))
        .collect();
    let whole: f32 = worth[..query.own].iter().sum();
    let score = |text: &&Counts| {
        let damping = SATURATION * (1.0 - LENGTH_WEIGHT + LENGTH_WEIGHT * text.length / average);
        text.terms
            .iter()
            .map(|(term, count)| worth[*term] * count * (SATURATION + 1.0) / (count + damping))
            .sum::<f32>()
            / whole
    };
    texts.iter().map(score).collect()
}

fn best<T>(items: Vec<(T, Counts)>, scores: &[f32], least: f32, limit: usize) -> Vec<T> {
    let mut ranked: Vec<_> = items
        .into_iter()
        .zip(scores)
        .filter(|(_, score)| **score > least)
        .map(|((item, _), score)| (item, *score))
        .collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked.into_iter().take(limit).map(|(item, _)| item).collect()
}

fn search(
    project: &Project,
    memory: &Memory,
    text: &str,
    least: f32,
    limit: usize,
    except: Option<&str>,
) -> Result<Found> {
    let query = Query::new(&words::nfc(text));
    let (mut notes, mut findings) = memory.map_notes(|note| {
        let counts = count(&query, &[(&note.description, DESCRIPTION_WEIGHT), (&note.body, 1.0)]);
        (note.file, counts)
    })?;
    notes.retain(|(file, _)| Some(file.as_str()) != except);
    let rule = |block: &crate::markdown::Block| {
        (
            Rule {
                line: block.line,
                text: words::one_line(block.text.trim_end_matches([' ', '|'])),
            },
            count(&query, &[(&block.text, DESCRIPTION_WEIGHT)]),
        )
    };
    let agents = AgentsMd::load(&project.root);
    findings.extend(
        agents
            .as_ref()
            .err()
            .map(|error| Finding::error(Code::Unreadable, agents_md::PATH, &error.message)),
    );
    let rules: Vec<_> = agents.iter().flat_map(AgentsMd::rules).map(rule).collect();

    let all: Vec<_> = notes
        .iter()
        .map(|(_, counts)| counts)
        .chain(rules.iter().map(|(_, counts)| counts))
        .collect();
    let scores = scores(&query, &all);
    let (of_notes, of_rules) = scores.split_at(notes.len());
    let read = |file: String| Some(Note::parse(&file, memory.dir.read(&file).ok()??).for_display());
    let rules = best(rules, of_rules, least.max(LOOKALIKE), limit.min(3))
        .into_iter()
        .filter(|rule| secret::find(&rule.text).is_none());
    Ok(Found {
        notes: best(notes, of_notes, least, limit).into_iter().filter_map(read).collect(),
        rules: rules.collect(),
        findings,
    })
}

pub fn find(project: &Project, memory: &Memory, text: &str, limit: usize) -> Result<Found> {
    search(project, memory, text, 0.0, limit, None)
}

/// What a note may repeat or contradict. A score cannot tell which, so nothing is merged here.
pub fn lookalikes(project: &Project, memory: &Memory, note: &Note) -> Result<Found> {
    search(project, memory, &note.description, LOOKALIKE, 3, Some(&note.file))
}

impl Found {
    /// The lookalikes of `note`, and the commands that settle them.
    pub fn advice(&self, note: &Note) -> Vec<String> {
        let (new, mut lines) = (words::quote(note.name()), Vec::new());
        if let Some(first) = self.notes.first() {
            lines.push(msg::similar_notes().to_owned());
            lines.extend(self.notes.iter().map(|other| {
                format!(
                    "  {} ({}): {}",
                    other.name(),
                    msg::count(other.hits as usize, Noun::Hit),
                    words::shorten(&other.description, 160)
                )
            }));
            let old = words::quote(first.name());
            lines.push(msg::if_same_lesson(&new, &old));
            lines.push(msg::if_overrules(&old, &new));
        }
        for rule in &self.rules {
            lines.push(msg::similar_rule(rule.line, words::shorten(&rule.text, 160)));
        }
        lines
    }
}
