//! The table of rules. Ids are stable: users' configuration names them.

use crate::{
    base::Error,
    project::{
        Project,
        config::{self, Action, Config},
    },
    text::words,
};

macro_rules! rules {
    ($($name:ident $id:literal $default:ident $what:literal $instead:literal;)*) => {
        /// A rule that the configuration can change.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Rule {
            $($name),*
        }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn id(self) -> &'static str {
                match self { $(Self::$name => $id),* }
            }

            pub fn default_action(self) -> Action {
                match self { $(Self::$name => Action::$default),* }
            }

            /// What a call does that meets the rule.
            pub fn what(self) -> &'static str {
                match self { $(Self::$name => $what),* }
            }

            /// The safer way.
            pub fn instead(self) -> &'static str {
                match self { $(Self::$name => $instead),* }
            }
        }
    };
}

rules! {
    SecretStage "secret-stage" Deny "stages a secret file" "Add it to .gitignore, and commit an example without values; if it is no secret, the user can list it in `guard.not_secrets`";
    SecretPrint "secret-print" Deny "prints a secret file" "Read the example file, or list only the names with `cut -d= -f1`";
    SecretEcho "secret-echo" Deny "prints a secret variable" "Test it without printing: `[ -n \"$NAME\" ] && echo set`";
    SecretFile "secret-file" Deny "reads or edits a secret file" "Use the example file, and ask the user to change the real one";
    SecretCommit "secret-commit" Deny "commits a credential" "Move the value to an ignored file or the environment; if it is no secret, the user can list the file in `guard.not_secrets`";
    DebugCommit "debug-commit" Note "commits a debug print or a remove-before-commit marker" "Take it out unless it is meant to stay";
    UnverifiedCommit "unverified-commit" Off "commits source that has no passing evidence" "Run `loop verify` first";
    Sql "sql" Ask "destroys data in a database" "Write a migration, or narrow it with WHERE";
    Migration "migration" Ask "changes or deletes a committed migration" "Add a new migration";
    PushDefault "push-default" Ask "pushes to the default branch" "Push a branch and open a pull request";
    ForcePush "force-push" Deny "force-pushes over commits that others may have" "Use `--force-with-lease` on a branch of your own";
    DeleteRemote "delete-remote" Ask "deletes a remote branch that is not merged" "Merge it first";
    RmOutside "rm-outside" Deny "deletes recursively outside the project and the temp folder" "Ask the user to delete it";
    RmProject "rm-project" Deny "deletes the project itself or its history" "Name the folders to delete";
    Discard "discard" Ask "discards work that is not committed" "Keep it with `git stash -u`";
    DeleteBranch "delete-branch" Ask "deletes a branch that is neither pushed nor merged" "Use `git branch -d`, or push it first";
    MergePr "merge-pr" Ask "merges a pull request" "Leave the merge to a person";
    Cloud "cloud" Ask "deletes cloud or cluster resources" "Show a dry run first";
    GlobalInstall "global-install" Note "installs a package for the whole machine" "Prefer a dependency of the project";
    Protected "protected" Ask "changes a protected file" "Let the user make this change";
    Unreadable "unreadable" Ask "cannot be checked" "Split it into simpler commands";
}

/// What an objection rests on. Only a `Rule` and a project's own can be turned off.
#[derive(Debug, Clone, PartialEq)]
pub enum RuleId {
    Gate,
    HumanOnly,
    Approval,
    Tick,
    Log,
    BuiltIn(Rule),
    Custom(String),
}

impl RuleId {
    pub fn name(&self) -> &str {
        match self {
            Self::Gate => "gate",
            Self::HumanOnly => "human-only",
            Self::Approval => "approval",
            Self::Tick => "tick",
            Self::Log => "log",
            Self::BuiltIn(rule) => rule.id(),
            Self::Custom(id) => id,
        }
    }
}

impl serde::Serialize for RuleId {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl Rule {
    pub fn action_in(self, config: &Config) -> Action {
        config.guard.rules.get(self.id()).copied().unwrap_or(self.default_action())
    }

    pub fn explain(self, action: Action, detail: &str) -> String {
        let switch = if action == Action::Ask {
            format!(
                " To stop this question, put `{} = \"off\"` under [guard.rules] in {}.",
                self.id(),
                config::PATH
            )
        } else {
            String::new()
        };
        format!("this {} ({detail}). {}.{switch}", self.what(), self.instead())
    }
}

/// What is wrong with the configuration. A mistyped id would leave its rule as it was, without a word.
pub fn config_error(project: &Project) -> Option<Error> {
    let guard = &project.config.guard;
    let ids = || {
        let built_in = Rule::ALL.iter().map(|rule| rule.id());
        built_in.chain(guard.custom.iter().map(|rule| rule.id.as_str()))
    };
    let unknown = guard.rules.keys().find(|id| !ids().any(|known| known == *id)).map(|id| {
        Error::refused(format!("{}: there is no guard rule `{id}`", config::PATH))
            .hints(words::closest(id, ids()).map(|meant| format!("did you mean `{meant}`?")))
    });
    project.config_error.clone().or(unknown)
}
