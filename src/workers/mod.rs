//! Many agents on one piece of work: the brief that each gets, and the box that they share.

pub mod brief;
pub mod claim;
pub mod memory_box;
