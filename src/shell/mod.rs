//! Shell commands as the shell would read them. Nothing here runs one, and nothing outside this
//! module knows which parser is used.

mod call;
mod effect;
pub mod inline;
mod invocation;
mod launchers;
mod options;
mod seams;
mod status;
mod syntax;
mod walk;
mod windows;
mod word;
mod wrappers;

pub use call::{Call, Output, Script};
pub use effect::{Effect, effect, looks_like_command};
pub use invocation::Invocations;
pub use options::Options;
pub use seams::{Enclosure, Seam, seams};
pub use status::{cannot_fail, conjunction};
pub use syntax::{Unreadable, is_readable, parts};
pub use walk::{Language, Start, read, read_in};
pub use word::{UNKNOWN, Word};
