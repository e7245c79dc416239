//! Why a check did not give the expected result. It is kept as a value, so that it can be told in
//! either language later.

use crate::{messages as msg, work::plan::Printed};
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
    NotPrinted {
        wanted: Printed,
    },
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
                write!(f, "{}", msg::check_timed_out(seconds))
            }
            Self::Signal => write!(f, "{}", msg::check_signalled()),
            Self::CannotRun { exit } => {
                write!(f, "{}", msg::check_not_found(exit))
            }
            Self::Failed { exit } => write!(f, "{}", msg::check_failed(exit)),
            Self::NotPrinted { wanted: Printed::Nothing } => {
                write!(f, "{}", msg::check_printed_something())
            }
            Self::NotPrinted { wanted } => write!(f, "{}", msg::check_did_not_print(wanted)),
            Self::RanNoTest => write!(f, "{}", msg::check_ran_no_test()),
            Self::Passed => write!(f, "{}", msg::check_passed_unexpectedly()),
            Self::Unstarted { sign: Some(sign) } => {
                write!(f, "{}", msg::check_did_not_start(sign))
            }
            Self::Unstarted { sign: None } => {
                write!(f, "{}", msg::check_collected_nothing())
            }
            Self::TestNotWritten { path } => {
                write!(f, "{}", msg::check_lacks_file(path))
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
