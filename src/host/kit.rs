//! What `init` hands to each host, to be put where that host wants it.

use super::Profile;
use crate::{
    project::{Project, content::Content},
    settings::json::{Addition, Kind},
};

/// A skill or a subagent: Markdown with front matter, as Claude Code reads it.
#[derive(Clone, Copy)]
pub struct Piece {
    pub name: &'static str,
    pub text: &'static str,
}

pub struct Kit<'a> {
    pub project: &'a Project,
    /// All of it is being taken out.
    pub is_removal: bool,
    pub skills: [Piece; 2],
    pub agents: [Piece; 2],
}

impl<'a> Kit<'a> {
    pub fn new(project: &'a Project, is_removal: bool) -> Self {
        let piece = |name, text| Piece { name, text };
        Self {
            project,
            is_removal,
            skills: [
                piece("loop-work", include_str!("../../templates/skills/loop-work.md")),
                piece("loop-memory", include_str!("../../templates/skills/loop-memory.md")),
            ],
            agents: [
                piece("evaluator", include_str!("../../templates/agents/evaluator.md")),
                piece(
                    "security-reviewer",
                    include_str!("../../templates/agents/security-reviewer.md"),
                ),
            ],
        }
    }

    /// A host's entries, under the key `hooks`.
    pub fn hooks(&self, host: &dyn Profile) -> Vec<Addition> {
        let entries = host.entries().into_iter();
        entries
            .map(|(event, entry)| {
                Addition::new(&["hooks", host.event_name(event)], entry, Kind::Element)
            })
            .collect()
    }

    pub fn skills_in(&self, folder: &str) -> Vec<(String, Content)> {
        let file = |skill: Piece| {
            (format!("{folder}/{}/SKILL.md", skill.name), Content::markdown(skill.text))
        };
        self.skills.map(file).into()
    }
}
