//! The table of rules. Ids are stable: users' configuration names them.

use crate::{
    base::Error,
    project::{
        Project,
        config::{
            self,
            Action::{self, Ask, Deny, Note, Off},
            Config,
        },
    },
    text::words,
};

pub struct Rule {
    pub id: &'static str,
    pub default: Action,
    pub what: &'static str,
    pub instead: &'static str,
}

macro_rules! rules {
    ($($name:ident $id:literal $default:ident $what:literal $instead:literal;)*) => {
        $(pub const $name: Rule = Rule { id: $id, default: $default, what: $what, instead: $instead };)*
        pub const ALL: &[Rule] = &[$($name),*];
    };
}

rules! {
    SECRET_STAGE "secret-stage" Deny "stages a secret file" "Add it to .gitignore, and commit an example without values; if it is no secret, the user can list it in `guard.not_secrets`";
    SECRET_PRINT "secret-print" Deny "prints a secret file" "Read the example file, or list only the names with `cut -d= -f1`";
    SECRET_ECHO "secret-echo" Deny "prints a secret variable" "Test it without printing: `[ -n \"$NAME\" ] && echo set`";
    SECRET_FILE "secret-file" Deny "reads or edits a secret file" "Use the example file, and ask the user to change the real one";
    SECRET_COMMIT "secret-commit" Deny "commits a credential" "Move the value to an ignored file or the environment; if it is no secret, the user can list the file in `guard.not_secrets`";
    DEBUG_COMMIT "debug-commit" Note "commits a debug print or a remove-before-commit marker" "Take it out unless it is meant to stay";
    UNVERIFIED_COMMIT "unverified-commit" Off "commits source that has no passing evidence" "Run `loop verify` first";
    SQL "sql" Ask "destroys data in a database" "Write a migration, or narrow it with WHERE";
    MIGRATION "migration" Ask "changes or deletes a committed migration" "Add a new migration";
    PUSH_DEFAULT "push-default" Ask "pushes to the default branch" "Push a branch and open a pull request";
    FORCE_PUSH "force-push" Deny "force-pushes over commits that others may have" "Use `--force-with-lease` on a branch of your own";
    DELETE_REMOTE "delete-remote" Ask "deletes a remote branch that is not merged" "Merge it first";
    RM_OUTSIDE "rm-outside" Deny "deletes recursively outside the project and the temp folder" "Ask the user to delete it";
    RM_PROJECT "rm-project" Deny "deletes the project itself or its history" "Name the folders to delete";
    DISCARD "discard" Ask "discards work that is not committed" "Keep it with `git stash -u`";
    DELETE_BRANCH "delete-branch" Ask "deletes a branch that is neither pushed nor merged" "Use `git branch -d`, or push it first";
    MERGE "merge-pr" Ask "merges a pull request" "Leave the merge to a person";
    CLOUD "cloud" Ask "deletes cloud or cluster resources" "Show a dry run first";
    GLOBAL_INSTALL "global-install" Note "installs a package for the whole machine" "Prefer a dependency of the project";
    PROTECTED "protected" Ask "changes a protected file" "Let the user make this change";
    UNREADABLE "unreadable" Ask "cannot be checked" "Split it into simpler commands";
}

impl Rule {
    pub fn action_in(&self, config: &Config) -> Action {
        config.guard.rules.get(self.id).copied().unwrap_or(self.default)
    }

    pub fn explain(&self, action: Action, detail: &str) -> String {
        let switch = if action == Ask {
            format!(
                " To stop this question, put `{} = \"off\"` under [guard.rules] in {}.",
                self.id,
                config::PATH
            )
        } else {
            String::new()
        };
        format!("this {} ({detail}). {}.{switch}", self.what, self.instead)
    }
}

/// What is wrong with the configuration. A mistyped id would leave its rule as it was, without a word.
pub fn config_error(project: &Project) -> Option<Error> {
    let guard = &project.config.guard;
    let ids =
        || ALL.iter().map(|rule| rule.id).chain(guard.custom.iter().map(|rule| rule.id.as_str()));
    let unknown = guard.rules.keys().find(|id| !ids().any(|known| known == *id)).map(|id| {
        Error::refused(format!("{}: there is no guard rule `{id}`", config::PATH))
            .hints(words::closest(id, ids()).map(|meant| format!("did you mean `{meant}`?")))
    });
    project.config_error.clone().or(unknown)
}
