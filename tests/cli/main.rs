//! Every command and hook, through the real binary and real git.

mod approval;
mod checks;
mod context;
mod cycle;
mod docs;
mod doctor;
mod folders;
mod gate;
mod guard;
mod hardening;
mod init;
mod memory;
mod plans;
mod properties;
mod ship;
mod stop;
#[path = "../support/mod.rs"]
mod support;
mod workers;
