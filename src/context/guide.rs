//! The process, one screen a topic.

use crate::messages as msg;

/// Each topic's name and text. The first is the overview.
pub fn topics() -> impl Iterator<Item = (&'static str, &'static str)> {
    msg::guide()
        .split("\n# ")
        .filter_map(|topic| topic.trim_start_matches("# ").split_once('\n'))
        .map(|(name, text)| (name, text.trim()))
}
