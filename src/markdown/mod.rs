//! Markdown as a flat list of blocks with line numbers, and what is read from such blocks.

mod block;
mod damage;
pub mod escape;
pub mod front_matter;
pub mod links;
mod outline;

pub use block::{Block, Field, Inline, Kind, Mark};
pub use damage::Damage;
pub use outline::{Markup, Outline};
