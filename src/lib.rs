//! The library behind the `loop` command. `docs/architecture.md` describes its layers.

pub mod base;
pub mod checks;
pub mod cli;
pub mod context;
pub mod doctor;
pub mod evidence;
pub mod finding;
pub mod flow;
pub mod git;
pub mod guard;
pub mod hook;
pub mod host;
pub mod markdown;
pub mod memory;
pub mod messages;
pub mod project;
pub mod run;
pub mod settings;
pub mod setup;
pub mod shell;
pub mod ship;
pub mod text;
pub mod view;
pub mod work;
pub mod workers;
