//! What every other layer stands on: errors, findings, the environment, text and safe writes.

pub mod clock;
pub mod dir;
pub mod env;
pub mod error;
pub mod finding;
pub mod hash;
pub mod lang;
pub mod parallel;
pub mod paths;
mod patterns;
pub mod process;
pub mod secret;
pub mod text;
pub mod words;

pub use dir::Dir;
pub use env::{Env, SessionId};
pub use error::{Error, Result};
pub use finding::{Finding, Severity};
pub use hash::Digest;
pub use lang::{Label, Lang};
pub use patterns::Patterns;
pub use text::Text;
