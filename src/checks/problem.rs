//! Why a check did not give the expected result. It is kept as a value, so that it can be told in
//! either language later.

use serde::{Deserialize, Serialize, ser::SerializeMap};
use std::fmt;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Problem {
    TimedOut {
        seconds: u64,
    },
    Signal,
    CannotRun {
        exit: i32,
    },
    Failed {
        exit: i32,
    },
    RanNoTest,
    Passed,
    /// `sign` is the line of its output that shows it.
    Unstarted {
        sign: Option<String>,
    },
    TestNotWritten {
        path: String,
    },
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TimedOut { seconds } => {
                write!(f, "timed out after {seconds} s (`timeout_seconds` under [checks])")
            }
            Self::Signal => write!(f, "was ended by a signal"),
            Self::CannotRun { exit } => {
                write!(f, "could not run: command not found or not executable (exit {exit})")
            }
            Self::Failed { exit } => write!(f, "failed with exit {exit}"),
            Self::RanNoTest => write!(f, "ran no test"),
            Self::Passed => write!(f, "passed, and was expected to fail"),
            Self::Unstarted { sign: Some(sign) } => {
                write!(f, "ran no test, since none could start: {sign}")
            }
            Self::Unstarted { sign: None } => {
                write!(f, "ran no test, since none could start: pytest found none to run")
            }
            Self::TestNotWritten { path } => {
                write!(f, "failed only because {path} is not written yet")
            }
        }
    }
}

/// In JSON, `problem` says it in words and `cause` as a value.
#[derive(Debug, Clone, Deserialize)]
pub(super) struct Outcome {
    pub cause: Option<Problem>,
}

impl Serialize for Outcome {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_map(None)?;
        keys.serialize_entry("problem", &self.cause.as_ref().map(Problem::to_string))?;
        keys.serialize_entry("cause", &self.cause)?;
        keys.end()
    }
}
