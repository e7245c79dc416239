//! `--help`: the commands in groups, each with an example. It is built only when it is asked for.

use super::Cli;
use clap::{Command, CommandFactory};
use std::fmt::Write;

/// Each example starts with the name of its command.
const GROUPS: [(&str, &[&str]); 5] = [
    (
        "Work",
        &[
            "new \"login lockout\"",
            "status",
            "list",
            "use lockout",
            "approve spec",
            "resume",
            "done",
            "handoff --next \"wire up the form\"",
        ],
    ),
    (
        "Ship",
        &[
            "verify",
            "review --passed",
            "pr | gh pr create --title Lockout --body-file -",
            "finish",
            "archive --before 2027-01-01",
            "check --base origin/main",
        ],
    ),
    ("Memory", &["memory add \"Use pnpm, not npm\""]),
    ("Workers", &["brief 2 --for reviewer", "box claim --as coder-1", "run --host claude"]),
    (
        "Set-up",
        &[
            "init --host claude,codex",
            "doctor --fix",
            "guide sizing",
            "context",
            "guard 'git push -f'",
            "statusline",
            "completions zsh",
            "hook claude pre-tool < input.json",
        ],
    ),
];

pub fn with_examples() -> Command {
    let (mut command, mut listing) = (Cli::command(), String::new());
    for (group, examples) in GROUPS {
        let _ = writeln!(listing, "{group}:");
        for example in examples {
            let name = example.split(' ').next().unwrap_or(example);
            let about = command
                .find_subcommand(name)
                .and_then(Command::get_about)
                .map(ToString::to_string)
                .unwrap_or_default();
            let _ = writeln!(listing, "  {name:<12} {about}\n{:17}loop {example}", "");
            command = command
                .mut_subcommand(name, |inner| inner.after_help(format!("Example: loop {example}")));
        }
        listing.push('\n');
    }
    command.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{listing}Options:\n{{options}}{{after-help}}\n"
    ))
}
