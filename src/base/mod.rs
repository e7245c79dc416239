//! What every other layer stands on: errors, the environment, processes, and safe reads and writes.

pub mod clock;
pub mod dir;
pub mod env;
pub mod error;
pub mod hash;
pub mod keeper;
pub mod parallel;
pub mod paths;
mod pipeline;
pub mod process;
pub mod text;

pub use dir::Dir;
pub use env::{Env, SessionId};
pub use error::{Error, Expected, Result};
pub use hash::Digest;
pub use text::Text;
