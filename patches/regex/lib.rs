//! Gives the diagrams' parser `regex-lite` in place of `regex`. Its patterns need no Unicode
//! classes, and the loader would relocate the tables of those at every start of a hook.

pub use regex_lite::{Match, Regex};
