//! Text as search terms: English stems and 4-grams of identifier parts, Hangul pairs and first syllables.
//! Pairs find 배포 in 운영배포는 without a dictionary; 4-grams find `auth` in `authentication`.

use super::glossary;
use crate::text::words;
use rust_stemmers::{Algorithm, Stemmer};
use std::collections::HashMap;

const STOP_WORDS: &str = "a about after all also always an and any are as at be because been before but by can could did do does for from had has have how if in into is it its just me must my never no not of on once only or our should so than that the their them then there these they this those to up us use was we were what when where which while who why will with would you your";
/// Particles and endings, longest first. One is taken off a Korean word that is longer than it.
const ENDINGS: [&str; 30] = [
    "했습니다",
    "합니다",
    "입니다",
    "에서는",
    "으로는",
    "했더니",
    "해야",
    "한다",
    "된다",
    "했다",
    "됐다",
    "하면",
    "하고",
    "해서",
    "하지",
    "하는",
    "에서",
    "으로",
    "에는",
    "부터",
    "까지",
    "은",
    "는",
    "이",
    "가",
    "을",
    "를",
    "에",
    "의",
    "로",
];
const QUERY_BYTES: usize = 2000;
const FILTER_BITS: usize = 1 << 14;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Kind {
    Stem,
    Gram,
    Pair,
    Syllable,
}

impl Kind {
    fn weight(self) -> f32 {
        match self {
            Self::Stem | Self::Pair => 1.0,
            Self::Gram => 0.2,
            Self::Syllable => 0.4,
        }
    }

    fn term(self, units: impl IntoIterator<Item = u32>) -> u64 {
        units.into_iter().fold(self as u64 + 1, |hash, unit| {
            (hash.rotate_left(23) ^ u64::from(unit)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    }
}

/// The words of a text: runs of Hangul, and lower-case parts of identifiers. Returns how many.
fn each_word(text: &str, mut visit: impl FnMut(&str, bool)) -> usize {
    let (mut rest, mut lowered, mut count) = (text, String::new(), 0);
    // Hangul is tried first, since that spares a search of the Unicode tables.
    let is_hangul = |c: char| !c.is_ascii() && words::is_hangul(c);
    while let Some(start) = rest.find(|c: char| is_hangul(c) || c.is_alphanumeric()) {
        rest = &rest[start..];
        let (hangul, mut capitals, mut lower) = (rest.starts_with(is_hangul), false, false);
        let ends_part = |c: char| {
            let hump = lower && c.is_ascii_uppercase();
            (capitals, lower) = (capitals || c.is_ascii_uppercase(), c.is_ascii_lowercase());
            hump || is_hangul(c) || !c.is_alphanumeric()
        };
        let end = if hangul { rest.find(|c| !is_hangul(c)) } else { rest.find(ends_part) };
        let mut word;
        (word, rest) = rest.split_at(end.unwrap_or(rest.len()));
        if capitals {
            word.clone_into(&mut lowered);
            lowered.make_ascii_lowercase();
            word = &lowered;
        }
        visit(word, hangul);
        count += 1;
    }
    count
}

fn stem(word: &str) -> u64 {
    Kind::Stem.term(Stemmer::create(Algorithm::English).stem(word).bytes().map(u32::from))
}

/// Stemming is the dear part, so `worth_stemming` may turn a word down first.
fn each_term(
    word: &str,
    hangul: bool,
    worth_stemming: impl Fn(&str) -> bool,
    mut visit: impl FnMut(Kind, u64),
) {
    if hangul {
        let mut previous = None;
        for syllable in word.chars().map(u32::from) {
            match previous.replace(syllable) {
                Some(first) => visit(Kind::Pair, Kind::Pair.term([first, syllable])),
                // The first syllable survives conjugation; the later ones are mostly endings.
                None => visit(Kind::Syllable, Kind::Syllable.term([syllable])),
            }
        }
        return;
    }
    if worth_stemming(word) {
        visit(Kind::Stem, stem(word));
    }
    for gram in word.as_bytes().windows(4) {
        visit(
            Kind::Gram,
            Kind::Gram.term([u32::from_le_bytes([gram[0], gram[1], gram[2], gram[3]])]),
        );
    }
}

/// The word without its particle, unless it says nothing.
fn content(word: &str, hangul: bool) -> Option<&str> {
    if !hangul {
        return (!STOP_WORDS.split(' ').any(|stop| stop == word)).then_some(word);
    }
    let bare = ENDINGS.iter().find_map(|ending| {
        word.strip_suffix(ending).filter(|rest| {
            rest.chars().count() >= 2 || (!rest.is_empty() && "은는을를".contains(ending))
        })
    });
    (!ENDINGS.contains(&word)).then(|| bare.unwrap_or(word))
}

fn opening(word: &str) -> u64 {
    Kind::Stem.term(word.bytes().take(3).map(u32::from))
}

pub struct Query {
    index: HashMap<u64, usize>,
    pub weights: Vec<f32>,
    /// How many of the terms are the text's own, and not from the glossary.
    pub own: usize,
    /// Says quickly that a term, or a word's first letters, is not in the query.
    filter: Vec<bool>,
}

impl Query {
    pub fn new(text: &str) -> Self {
        let mut query = Self {
            index: HashMap::new(),
            weights: Vec::new(),
            own: 0,
            filter: vec![false; FILTER_BITS],
        };
        let mut related = Vec::new();
        each_word(&text[..text.floor_char_boundary(QUERY_BYTES)], |word, hangul| {
            let Some(word) = content(word, hangul) else { return };
            query.add(word, hangul, 1.0);
            related.extend(glossary::related(word, hangul));
        });
        query.own = query.weights.len();
        for (word, weight) in related {
            query.add(word, !word.is_ascii(), weight);
        }
        query
    }

    fn add(&mut self, word: &str, hangul: bool, weight: f32) {
        let short = &word[..word.floor_char_boundary(2)];
        for start in [word, short].into_iter().filter(|_| !hangul) {
            self.filter[Self::slot(opening(start))] = true;
        }
        each_term(
            word,
            hangul,
            |_| true,
            |kind, term| {
                if !self.index.contains_key(&term)
                    && (weight == 1.0 || matches!(kind, Kind::Stem | Kind::Pair))
                {
                    self.filter[Self::slot(term)] = true;
                    self.index.insert(term, self.weights.len());
                    self.weights.push(kind.weight() * weight);
                }
            },
        );
    }

    fn slot(term: u64) -> usize {
        (term >> 50) as usize
    }

    /// Calls `found` for each occurrence of a term of the query, and returns the text's length.
    pub fn scan(&self, text: &str, mut found: impl FnMut(usize)) -> usize {
        each_word(text, |word, hangul| {
            each_term(
                word,
                hangul,
                |word| self.filter[Self::slot(opening(word))],
                |_, term| {
                    if let Some(index) =
                        self.filter[Self::slot(term)].then(|| self.index.get(&term)).flatten()
                    {
                        found(*index);
                    }
                },
            );
        })
    }
}

/// The distinct stems and pairs of a short text, for comparing many with each other.
pub struct Terms(pub Vec<u64>);

impl Terms {
    pub fn of(text: &str) -> Self {
        let mut terms = Vec::new();
        each_word(&text[..text.floor_char_boundary(QUERY_BYTES)], |word, hangul| {
            let Some(word) = content(word, hangul) else { return };
            each_term(
                word,
                hangul,
                |_| true,
                |kind, term| terms.extend(matches!(kind, Kind::Stem | Kind::Pair).then_some(term)),
            );
        });
        terms.sort_unstable();
        terms.dedup();
        Self(terms)
    }

    /// Whether at least half of the terms of the two, on average, are shared.
    pub fn resembles(&self, other: &Self) -> bool {
        let shared = self.0.iter().filter(|term| other.0.binary_search(term).is_ok()).count();
        shared >= 2 && shared * 4 >= self.0.len() + other.0.len()
    }
}
