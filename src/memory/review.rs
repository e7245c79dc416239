//! What in memory wants a decision, each with the command that makes it.

use super::{Memory, Note, NoteType, index, promote, search::Terms};
use crate::{
    base::{Result, clock::Moment, parallel},
    finding::{Code, Finding},
    messages as msg,
    project::{
        Project,
        agents_md::{self, AgentsMd},
    },
    text::words,
};
use std::collections::{BTreeSet, HashMap, HashSet};

const OLD_DAYS: i64 = 90;
/// A term that more notes than this share does not point to a duplicate. It also keeps the search linear.
const COMMON: usize = 24;

#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    Promote { note: String, personal: bool },
    Merge { new: String, old: String },
    Forget(String),
    FixIndex,
}

impl std::fmt::Display for Action {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Promote { note, personal } => write!(
                f,
                "loop memory promote {}{}",
                words::quote(note),
                if *personal { " --personal" } else { "" }
            ),
            Self::Merge { new, old } => {
                write!(f, "loop memory merge {} {}", words::quote(new), words::quote(old))
            }
            Self::Forget(note) => write!(f, "loop memory forget {}", words::quote(note)),
            Self::FixIndex => f.write_str("loop memory review --fix"),
        }
    }
}

pub struct Item {
    pub finding: Finding,
    pub action: Option<Action>,
}

fn item(code: Code, file: &str, message: String, action: Action) -> Item {
    Item {
        finding: Finding::warning(code, file, message).fix(action.to_string()),
        action: Some(action),
    }
}

pub fn review(project: &Project, memory: &Memory) -> Result<Vec<Item>> {
    let (notes, unreadable) = memory.notes()?;
    let agents = AgentsMd::load(&project.root)?;
    let mut items: Vec<_> =
        unreadable.into_iter().map(|finding| Item { finding, action: None }).collect();
    let promoted: Vec<_> = memory
        .archived()?
        .into_iter()
        .filter(|note| {
            note.property("withdrawn").is_none()
                && note.property(promote::PROMOTED_TO).as_deref() == Some(agents_md::PATH)
        })
        .collect();
    let rules: Vec<_> = agents.rules().map(|rule| (rule.line, Terms::of(&rule.text))).collect();
    let terms = parallel::map(&notes, |note| Terms::of(&note.description));

    for (note, terms) in notes.iter().zip(&terms) {
        let (name, said) = (note.name().to_owned(), words::shorten(&note.description, 120));
        let age = Moment::of_file(&memory.dir.join(&note.file))
            .map_or(0, |written| project.env.clock.days_since(written));
        if note.holds_secret() {
            items.push(Item {
                finding: Finding::error(Code::Secret, &note.file, msg::review_credential()),
                action: None,
            });
        } else if let Some((line, _)) = rules
            .iter()
            .find(|(_, rule)| rule.resembles(terms))
            .filter(|_| note.property("replaces").is_none())
        {
            let message = msg::review_rule_repeated(line, &said);
            items.push(item(Code::RecordedAgain, &note.file, message, Action::Forget(name)));
        } else if note.is_due() {
            let cause = if note.always {
                msg::said_as_always().into()
            } else {
                msg::due_by_hits(note.hits)
            };
            items.push(item(
                Code::PromotionDue,
                &note.file,
                msg::review_due(&cause, &said),
                Action::Promote { note: name, personal: note.kind == NoteType::User },
            ));
        } else if age >= OLD_DAYS {
            items.push(item(
                Code::OldNote,
                &note.file,
                msg::review_stale(age, &said),
                Action::Forget(name),
            ));
        }
        let gone = missing_files(project, note);
        if !gone.is_empty() {
            items.push(item(
                Code::MissingFile,
                &note.file,
                msg::review_dead_paths(words::join(gone, ", ")),
                Action::Forget(note.name().into()),
            ));
        }
    }
    for (one, other) in duplicates(&terms) {
        let mut pair = [&notes[one], &notes[other]];
        pair.sort_by_key(|note| {
            (std::cmp::Reverse(note.hits), Moment::of_file(&memory.dir.join(&note.file)))
        });
        let [old, new] = pair;
        let message = msg::review_similar(&old.file);
        items.push(item(
            Code::LikelyDuplicate,
            &new.file,
            message,
            Action::Merge { new: new.name().into(), old: old.name().into() },
        ));
    }
    for note in promoted.iter().filter(|note| {
        note.property(promote::PROMOTED_AS)
            .is_some_and(|rule| promote::find_rule(&agents, &rule).is_none())
    }) {
        let message = msg::review_promotion_lost().to_owned();
        items.push(item(
            Code::PromotionLost,
            &format!("{}/{}", super::ARCHIVE, note.file),
            message,
            Action::Promote { note: note.name().into(), personal: false },
        ));
    }
    items.extend(index_items(memory, &notes)?);
    items.sort_by_key(|item| item.finding.code != Code::PromotionDue);
    Ok(items)
}

fn missing_files<'a>(project: &Project, note: &'a Note) -> BTreeSet<&'a str> {
    [&note.description, &note.body]
        .into_iter()
        .flat_map(|text| crate::markdown::links::cited_paths(text))
        .filter(|path| !project.root.has(path))
        .collect()
}

/// For each text, the first earlier one that it resembles.
fn duplicates(texts: &[Terms]) -> Vec<(usize, usize)> {
    let mut holders: HashMap<u64, Vec<usize>> = HashMap::new();
    let mut pairs = Vec::new();
    for (index, terms) in texts.iter().enumerate() {
        let earlier: BTreeSet<_> = terms
            .0
            .iter()
            .filter_map(|term| holders.get(term))
            .filter(|holders| holders.len() <= COMMON)
            .flatten()
            .copied()
            .collect();
        pairs.extend(
            earlier
                .into_iter()
                .find(|other| texts[*other].resembles(terms))
                .map(|other| (other, index)),
        );
        terms.0.iter().for_each(|term| holders.entry(*term).or_default().push(index));
    }
    pairs
}

fn dead_entries(memory: &Memory, index: &crate::base::Text) -> Result<Vec<(String, usize)>> {
    let present: HashSet<_> =
        memory.dir.entries()?.iter().map(|entry| words::nfc(&entry.name).into_owned()).collect();
    Ok(index::entries(index)
        .into_iter()
        .filter(|(file, _)| !present.contains(file))
        .filter_map(|(file, line)| Some((file, line?)))
        .collect())
}

fn index_items(memory: &Memory, notes: &[Note]) -> Result<Vec<Item>> {
    let index = index::load(memory)?;
    let mut items: Vec<_> = index::unlisted(&index, notes)
        .iter()
        .map(|note| {
            item(Code::NotInIndex, &note.file, msg::review_not_indexed().into(), Action::FixIndex)
        })
        .collect();
    for (file, line) in dead_entries(memory, &index)? {
        let dead =
            item(Code::DeadIndexLine, index::FILE, msg::does_not_exist(&file), Action::FixIndex);
        items.push(Item { finding: dead.finding.at(line), ..dead });
    }
    if index.line_count() >= index::CROWDED {
        let message = msg::review_index_too_long(index.line_count());
        items.push(Item {
            finding: Finding::warning(Code::IndexCrowded, index::FILE, message)
                .fix(msg::thin_out_notes()),
            action: None,
        });
    }
    Ok(items)
}

/// Adds missing lines and archives dead ones. Returns how many lines changed.
pub fn fix_index(memory: &Memory) -> Result<usize> {
    let _lock = memory.lock()?;
    let index = index::load(memory)?;
    let dead = dead_entries(memory, &index)?;
    if !dead.is_empty() {
        let name = format!("{}/{}", super::ARCHIVE, index::FILE);
        let mut kept = memory.dir.read(&name)?.unwrap_or_default();
        let lines: Vec<_> = index.lines().collect();
        kept.append(&words::join(dead.iter().filter_map(|(_, line)| lines.get(line - 1)), "\n"));
        memory.dir.write(&name, &kept)?;
        index::remove(memory, &dead.iter().map(|(file, _)| file.as_str()).collect::<Vec<_>>())?;
    }
    Ok(dead.len() + index::add(memory, &memory.notes()?.0)?)
}
