//! How to start each host without a person: allowed to edit and to run the given commands, and no more.

use super::Host;
use serde_json::json;

impl Host {
    /// The arguments for one session. `extra` are the person's own.
    pub fn headless(self, prompt: &str, commands: &[String], extra: &[String]) -> Vec<String> {
        let own = |words: &[&str]| words.iter().map(|word| (*word).to_owned()).collect::<Vec<_>>();
        match self {
            Self::Claude => {
                // As settings, since a comma or a bracket in a command would split `--allowedTools`.
                let allow: Vec<_> =
                    commands.iter().map(|command| format!("Bash({command})")).collect();
                [
                    own(&[
                        "-p",
                        prompt,
                        "--permission-mode",
                        "acceptEdits",
                        "--settings",
                        &json!({"permissions": {"allow": allow}}).to_string(),
                    ]),
                    extra.to_vec(),
                ]
                .concat()
            }
            // Codex has no list of commands; its sandbox keeps them in the project and off the network.
            Self::Codex => [
                own(&["exec", "--sandbox", "workspace-write"]),
                extra.to_vec(),
                own(&["--", prompt]),
            ]
            .concat(),
            Self::Copilot => {
                // Copilot allows by program, so the pre-tool hook narrows this to the commands.
                let programs = commands
                    .iter()
                    .filter_map(|command| command.split(' ').next())
                    .filter(|program| !program.contains([',', '(', ')', '*']));
                let allowed = programs.map(|program| format!("--allow-tool=shell({program}:*)"));
                [
                    own(&["-p", prompt, "--no-ask-user", "--allow-tool=write"]),
                    allowed.collect(),
                    extra.to_vec(),
                ]
                .concat()
            }
        }
    }

    pub fn how_to_trust(self) -> &'static str {
        match self {
            Self::Claude => {
                "run `loop init --host claude`, and see that `disableAllHooks` is not set"
            }
            Self::Codex => {
                "run `loop init --host codex`, start `codex` here, trust the folder and accept \"Hooks need review\""
            }
            Self::Copilot => {
                "run `loop init --host copilot`, start `copilot` here and trust the folder"
            }
        }
    }
}
