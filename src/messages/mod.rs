//! The catalogue: everything that `loop` says, in English and Korean. Import it as `msg`.
//!
//! A message is a function. Its row needs both texts, and each must use exactly the row's
//! arguments, or the build fails. Nothing is loaded: a text is touched only when it is said.
//!
//! Korean is written in 합니다체, with requests in 하세요체, and in the documents' own terms. No
//! particle whose form depends on the word before it (이/가, 을/를, 은/는, 와/과, 으로/로) may
//! follow an argument: put a noun in between, or the argument after a colon.

macro_rules! messages {
    ($($name:ident $(($($argument:ident),+))? $english:literal $korean:literal;)*) => {
        $(messages!(@one $name $(($($argument),+))? $english $korean);)*
    };
    (@one $name:ident $english:literal $korean:literal) => {
        pub fn $name() -> &'static str {
            super::language().pick($korean, $english)
        }
    };
    (@one $name:ident ($($argument:ident),+) $english:literal $korean:literal) => {
        pub fn $name($($argument: impl std::fmt::Display),+) -> String {
            match super::language() {
                super::Lang::En => format!($english, $($argument = $argument),+),
                super::Lang::Ko => format!($korean, $($argument = $argument),+),
            }
        }
    };
}

mod approval;
mod base;
mod checks;
mod commands;
mod comments;
mod context;
mod count;
mod doctor;
mod evidence;
mod flow;
mod guard;
mod help;
mod hook;
mod host;
mod lang;
mod memory;
mod names;
mod project;
mod pull_request;
mod rules;
mod run;
mod secrets;
mod setup;
mod ship;
mod texts;
mod view;
mod work;
mod workers;

pub use approval::*;
pub use base::*;
pub use checks::*;
pub use commands::*;
pub use comments::*;
pub use context::*;
pub use count::{Noun, count};
pub use doctor::*;
pub use evidence::*;
pub use flow::*;
pub use guard::*;
pub use help::*;
pub use hook::*;
pub use host::*;
pub use lang::{Lang, Worded, in_language, is_hangul, language, set_language};
pub use memory::*;
pub use names::*;
pub use project::*;
pub use pull_request::*;
pub use rules::*;
pub use run::*;
pub use secrets::*;
pub use setup::*;
pub use ship::*;
pub use texts::*;
pub use view::*;
pub use work::*;
pub use workers::*;

/// A message without arguments, as a table names it.
pub type Message = fn() -> &'static str;
