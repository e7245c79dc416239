//! Done means proven: evidence that is tied to the source, and what is built on it.

pub mod archive;
pub mod base;
pub mod ci;
pub mod content;
pub mod evidence;
pub mod finish;
pub mod pull_request;
pub mod review;
pub mod risk;
pub mod run;
pub mod weakened;
