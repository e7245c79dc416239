//! The one error type: a kind, a message and hints. The CLI prints it in one place.

use crate::messages as msg;
use std::io;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The request was understood and may not be carried out.
    Refused,
    /// The arguments make no sense.
    Usage,
    /// A sandbox, a mode or a read-only disk forbids the access.
    Forbidden,
    /// The disk, git or another program failed.
    Failed,
}

#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub kind: Kind,
    pub message: String,
    pub hints: Vec<String>,
}

impl Error {
    fn new(kind: Kind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), hints: Vec::new() }
    }

    pub fn refused(message: impl Into<String>) -> Self {
        Self::new(Kind::Refused, message)
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(Kind::Usage, message)
    }

    pub fn failed(message: impl Into<String>) -> Self {
        Self::new(Kind::Failed, message)
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    pub fn hints(mut self, hints: impl IntoIterator<Item = String>) -> Self {
        self.hints.extend(hints);
        self
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let kind = match error.kind() {
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => Kind::Forbidden,
            _ => Kind::Failed,
        };
        Self::new(kind, error.to_string())
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::failed(msg::invalid_json(&error))
    }
}

impl From<git2::Error> for Error {
    fn from(error: git2::Error) -> Self {
        Self::failed(msg::repository_unreadable(error.message()))
    }
}

/// What a word should have been. It is worded only if it is shown, since most callers try the next reading.
#[derive(Debug, Clone, Copy)]
pub struct Expected(pub msg::Message);

impl std::fmt::Display for Expected {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.0())
    }
}

impl std::error::Error for Expected {}
