//! `loop view`: a page on which a person reads, questions and approves. Like `cli`, it holds no
//! policy: what it shows and does comes from the same functions as the commands'.

mod action;
mod address;
mod browser;
mod changes;
mod comments;
pub mod diagram;
mod document;
mod jobs;
mod layout;
mod markdown;
mod overview;
mod picture;
mod readings;
mod server;
mod tables;
mod work;

pub use browser::open;
pub use server::Server;
