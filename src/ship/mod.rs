//! From proved work to merged work: review, the pull request, finishing, the archive and the gate in CI.

pub mod angle;
pub mod archive;
pub mod ci;
pub mod finish;
pub mod pull_request;
pub mod review;
pub mod risk;
