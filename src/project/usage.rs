//! When each skill and agent was last used in this worktree.

use super::Project;
use crate::base::{Result, clock::Moment};
use std::collections::BTreeMap;

const NAME: &str = "usage";

pub fn load(project: &Project) -> BTreeMap<String, Moment> {
    project.state().load(NAME).unwrap_or_default()
}

pub fn record(project: &Project, name: &str) -> Result<()> {
    let (name, now) = (
        crate::text::words::shorten(name, 100).into_owned(),
        Moment::from_seconds(project.env.clock.now().as_second()),
    );
    project.state().update(NAME, |used: &mut BTreeMap<String, Moment>| _ = used.insert(name, now))
}
