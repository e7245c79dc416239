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

mod count;
mod lang;

pub use count::{Noun, count};
pub use lang::{Lang, in_language, is_hangul, language, set_language};
