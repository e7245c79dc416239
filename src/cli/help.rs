//! `--help`: the commands in groups, each with an example. It is built only when it is asked for.

use super::Cli;
use crate::messages as msg;
use clap::{Command, CommandFactory};
use std::fmt::Write;

/// Each example starts with the name of its command. `{name}` stands for a text of `SAMPLES`.
const GROUPS: [(msg::Message, &[&str]); 5] = [
    (
        msg::group_work,
        &[
            "new \"{topic}\"",
            "status",
            "list",
            "use {part}",
            "view",
            "approve spec",
            "comment add \"{comment}\" --on R2",
            "resume",
            "done",
            "handoff --next \"{next}\"",
        ],
    ),
    (
        msg::group_ship,
        &[
            "verify",
            "review --passed",
            "finish",
            "pr | gh pr create --title {title} --body-file -",
            "archive --before 2027-01-01",
            "check --base origin/main",
        ],
    ),
    (msg::group_memory, &["memory add \"{note}\""]),
    (
        msg::group_workers,
        &["brief 2 --for reviewer", "box claim --as coder-1", "run --host claude"],
    ),
    (
        msg::group_setup,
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

const SAMPLES: [(&str, msg::Message); 6] = [
    ("{comment}", msg::example_comment),
    ("{topic}", msg::example_topic),
    ("{part}", msg::example_part),
    ("{next}", msg::example_next),
    ("{title}", msg::example_title),
    ("{note}", msg::example_note),
];

pub fn with_examples() -> Command {
    let (mut command, mut listing) = (Cli::command(), String::new());
    for (group, examples) in GROUPS {
        let _ = writeln!(listing, "{}:", group());
        for example in examples {
            let example = SAMPLES
                .iter()
                .fold(example.to_string(), |text, (name, sample)| text.replace(name, sample()));
            let name = example.split(' ').next().unwrap_or(&example);
            let about = command
                .find_subcommand(name)
                .and_then(Command::get_about)
                .map(ToString::to_string)
                .unwrap_or_default();
            let _ = writeln!(listing, "  {name:<12} {about}\n{:17}loop {example}", "");
            command =
                command.mut_subcommand(name, |inner| inner.after_help(msg::example(&example)));
        }
        listing.push('\n');
    }
    command.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{listing}Options:\n{{options}}{{after-help}}\n"
    ))
}
