//! A command that a step is judged by, and what must come of it.

use crate::{markdown::escape, messages as msg, text::words};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Expect {
    Pass,
    Fail,
}

/// What a check must print. Then exit 1 is no failure: `grep -c` prints 0 and ends with 1.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Printed {
    Nothing,
    /// This, and nothing else but white space.
    Number(String),
    /// Each of these, somewhere.
    Texts(Vec<String>),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Check {
    pub command: String,
    pub expect: Expect,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prints: Option<Printed>,
}

impl Check {
    /// Whether what it prints says more than its status. Of silence that holds only for a search.
    pub fn may_end_with_1(&self) -> bool {
        let is_search =
            words::has_word(&self.command, "grep") || words::has_word(&self.command, "rg");
        self.prints.as_ref().is_some_and(|printed| *printed != Printed::Nothing || is_search)
    }

    /// One that must end with 0.
    pub fn passing(command: String) -> Self {
        Self { command, expect: Expect::Pass, prints: None }
    }
}

impl fmt::Display for Printed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&match self {
            Self::Nothing => msg::expected_no_output().into(),
            Self::Number(number) => number.clone(),
            Self::Texts(texts) => words::join(texts.iter().map(|it| escape::code(it)), ", "),
        })
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&escape::code(&self.command))?;
        match (&self.prints, self.expect) {
            (Some(Printed::Nothing), _) => f.write_str(msg::must_print_nothing()),
            (Some(printed), _) => f.write_str(&msg::must_print(printed)),
            (None, Expect::Fail) => f.write_str(msg::must_fail()),
            (None, Expect::Pass) => Ok(()),
        }
    }
}
