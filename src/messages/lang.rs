//! The two languages.

use serde::{Deserialize, Serialize};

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
