//! Every command and hook, through the real binary and real git.

mod approval;
mod backstop;
mod branches;
mod catalogue;
mod checks;
mod comments;
mod context;
mod cycle;
mod detection;
mod dialects;
mod docs;
mod doctor;
mod folders;
mod fortnight;
mod gate;
mod guard;
mod hardening;
mod init;
mod korean;
mod log;
mod loss;
mod machine;
mod meaning;
mod memory;
mod plan_mode;
mod plans;
mod proof;
mod properties;
mod reading;
mod released;
mod reopening;
#[cfg(unix)]
mod run;
mod ship;
mod stop;
#[path = "../support/mod.rs"]
mod support;
mod teams;
mod unreadable;
mod view;
mod weakened;
mod week;
mod words;
mod workers;
