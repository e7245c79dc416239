//! An agent may add to a full check. Taking a command out, or altering one, is a person's decision.

use super::{Guard, RuleId, human, preview};
use crate::{
    base::{Result, paths},
    host::FileChange,
    markdown::escape,
    messages as msg,
    project::{
        agents_md::{self, AgentsMd},
        config::Action,
        full_check::FullCheck,
    },
    text::{Label, words},
};
use std::path::Path;

impl Guard<'_> {
    /// Whether this is an AGENTS.md, or what the one beside it or at the root is a link to.
    pub(super) fn is_instructions(&self, relative: &str) -> bool {
        let path = self.project.root.join(relative);
        let leads_here = |link: &Path| link.is_symlink() && paths::resolve(link) == path;
        paths::file_name(relative).eq_ignore_ascii_case(agents_md::PATH)
            || (paths::extension(relative) == "md"
                && (leads_here(&path.with_file_name(agents_md::PATH))
                    || leads_here(&self.project.root.join(agents_md::PATH))))
    }

    pub(super) fn full_check_edit(&mut self, relative: &str, change: &FileChange, cwd: &Path) {
        if !self.is_instructions(relative) {
            return;
        }
        let loss = self
            .loss_to_full_check(relative, change, cwd)
            .unwrap_or_else(|error| Some(msg::change_unreadable_full_check(relative, &error)));
        if let Some(loss) = loss {
            self.say(
                Action::Ask,
                RuleId::HumanOnly,
                human::question(&loss),
                Some(relative.to_owned()),
            );
        }
    }

    fn loss_to_full_check(
        &self,
        relative: &str,
        change: &FileChange,
        cwd: &Path,
    ) -> Result<Option<String>> {
        let text = self.project.root.read(relative)?.unwrap_or_default();
        let (after, before) =
            (preview::after(&text, change, cwd), AgentsMd::new(text).full_check());
        if let Some(after) = after {
            let dropped = before.dropped_in(&AgentsMd::new(after).full_check());
            let named = words::join(
                dropped.iter().take(5).map(|it| escape::code(&words::shorten(it, 80))),
                ", ",
            );
            return Ok((!dropped.is_empty()).then(|| msg::take_out_of_full_check(&named, relative)));
        }
        let commands = before.dropped_in(&FullCheck::default());
        let may_touch_it = match change {
            FileChange::AppendUnknown => false,
            // The host matches more loosely than we do.
            FileChange::Replace(hunks) => hunks.iter().any(|hunk| {
                let mut parts = commands.iter().chain(Label::FULL_CHECK.0);
                parts.any(|part| hunk.old.contains(part) && !hunk.new.contains(part))
            }),
            _ => true,
        };
        Ok((may_touch_it && before.exists()).then(|| msg::may_alter_full_check(relative)))
    }
}
