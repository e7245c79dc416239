//! Edits to other programs' settings that leave everything else as it was.

pub mod json;
pub mod toml;
