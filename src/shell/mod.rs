//! Shell commands as the shell would read them. Nothing here runs one, and nothing outside this
//! module knows which parser is used.

mod call;
mod options;
mod syntax;
mod walk;
mod word;
mod wrappers;

pub use call::{Call, Output, Script};
pub use options::Options;
pub use syntax::{Unreadable, parts, writers};
pub use walk::{Start, read};
pub use word::{UNKNOWN, Word};
