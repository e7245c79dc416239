//! What `init` hands to each host, to be put where that host wants it.

use super::Profile;
use crate::{
    messages as msg,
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
    pub const WORK_SKILL: &'static str = "loop-work";

    pub fn skill_path(folder: &str, name: &str) -> String {
        format!("{folder}/{name}/SKILL.md")
    }

    pub fn new(project: &'a Project, is_removal: bool) -> Self {
        let piece = |name, text| Piece { name, text };
        Self {
            project,
            is_removal,
            skills: [
                piece(Self::WORK_SKILL, msg::work_skill()),
                piece("loop-memory", msg::memory_skill()),
            ],
            agents: [
                piece("evaluator", msg::evaluator()),
                piece("security-reviewer", msg::security_reviewer()),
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
        let file =
            |skill: Piece| (Self::skill_path(folder, skill.name), Content::markdown(skill.text));
        self.skills.map(file).into()
    }
}
