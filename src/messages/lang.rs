//! The two languages, and which one is being spoken.

use serde::{Deserialize, Serialize};
use std::{
    cell::Cell,
    sync::atomic::{AtomicBool, Ordering},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    #[serde(alias = "KO", alias = "Ko")]
    Ko,
    #[serde(alias = "EN", alias = "En")]
    En,
}

impl Lang {
    /// Korean if the text holds any Hangul.
    pub fn of(text: &str) -> Self {
        if text.chars().any(is_hangul) { Self::Ko } else { Self::En }
    }

    /// The language of `ko`, `EN`, `ko_KR.UTF-8` or `en-US`.
    pub fn of_tag(tag: &str) -> Option<Self> {
        match tag.trim().split(['_', '-', '.', '@']).next()?.to_lowercase().as_str() {
            "ko" | "korean" => Some(Self::Ko),
            "en" | "english" => Some(Self::En),
            _ => None,
        }
    }

    pub fn pick<T>(self, korean: T, english: T) -> T {
        match self {
            Self::Ko => korean,
            Self::En => english,
        }
    }
}

pub fn is_hangul(c: char) -> bool {
    matches!(c, '가'..='힣' | '\u{1100}'..='\u{11ff}' | '\u{3130}'..='\u{318f}')
}

static READER_IS_KOREAN: AtomicBool = AtomicBool::new(false);

thread_local! {
    static FOR_THE_TEAM: Cell<Option<Lang>> = const { Cell::new(None) };
}

/// The language of whoever reads this process's output.
pub fn set_language(lang: Lang) {
    READER_IS_KOREAN.store(lang == Lang::Ko, Ordering::Relaxed);
}

pub fn language() -> Lang {
    let of_reader = if READER_IS_KOREAN.load(Ordering::Relaxed) { Lang::Ko } else { Lang::En };
    FOR_THE_TEAM.get().unwrap_or(of_reader)
}

/// Words what `write` says in another language than the reader's: what is committed or published.
pub fn in_language<T>(lang: Lang, write: impl FnOnce() -> T) -> T {
    let outer = FOR_THE_TEAM.replace(Some(lang));
    let written = write();
    FOR_THE_TEAM.set(outer);
    written
}

/// A text in both languages, made before it is known who will read it.
#[derive(Debug, Clone, Default)]
pub struct Worded {
    english: String,
    korean: String,
}

impl Worded {
    pub fn new<T: Into<String>>(write: impl Fn() -> T) -> Self {
        let text = |lang| in_language(lang, &write).into();
        Self { english: text(Lang::En), korean: text(Lang::Ko) }
    }

    pub fn text(&self, lang: Lang) -> &str {
        lang.pick(&self.korean, &self.english)
    }

    pub fn both(&self) -> [&str; 2] {
        [&self.english, &self.korean]
    }
}
