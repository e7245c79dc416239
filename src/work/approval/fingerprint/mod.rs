//! What a document says, apart from how it is laid out.
//!
//! These digests are stored in users' approval lines and logs. Changing what goes into one makes
//! every approval stale, so it needs a new format that still reads the old ones.

pub mod loop1;
mod loop2;
mod meaning;

pub use loop2::{of_checks, of_line, of_lines, of_shape, of_text};
