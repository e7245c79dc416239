//! The process, one screen a topic.

const GUIDE: &str = include_str!("../../templates/guide.md");

/// Each topic's name and text. The first is the overview.
pub fn topics() -> impl Iterator<Item = (&'static str, &'static str)> {
    GUIDE
        .split("\n# ")
        .filter_map(|topic| topic.trim_start_matches("# ").split_once('\n'))
        .map(|(name, text)| (name, text.trim()))
}
