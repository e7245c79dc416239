//! The catalogue of wording.

mod lang;

pub use lang::{Lang, is_hangul};
