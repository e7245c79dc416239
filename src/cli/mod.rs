//! Arguments, one file a command, and rendering.

mod approve;
mod archive;
mod brief;
mod check;
mod checks;
mod completions;
mod context;
mod doctor;
mod done;
mod finish;
mod guard;
mod guide;
mod handoff;
pub mod help;
mod hook;
mod init;
mod list;
mod memory;
mod memory_box;
mod new;
mod pr;
mod resume;
mod review;
mod run;
mod spinner;
mod status;
mod statusline;
mod ui;
mod use_work;
mod verify;

use crate::{
    base::{Env, Result},
    project::Project,
};
use clap::Parser;
use std::{ffi::OsString, path::PathBuf, process::ExitCode};
use ui::{Exit, Ui};

/// Approval gates, resumable plans and shared memory for coding agents
#[derive(Parser)]
#[command(
    name = "loop",
    bin_name = "loop",
    version,
    after_help = "Start with `loop init`, then `loop new <topic>`. `loop guide` explains the process."
)]
struct Cli {
    /// Run as if started in DIR
    #[arg(short = 'C', value_name = "DIR", global = true)]
    directory: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Args, Default)]
struct Which {
    /// Act on this work: any unique part of its folder's name
    #[arg(long, value_name = "NAME")]
    work: Option<String>,
}

impl Which {
    fn name(&self) -> Option<&str> {
        self.work.as_deref()
    }
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Command {
    /// Start a piece of work and make it the active one
    New(new::Args),
    /// Show the stage, the approvals, the progress and the next command
    Status(status::Args),
    /// List the work folders
    List,
    /// Choose the active work
    Use(use_work::Args),
    /// Approve the next waiting document (for people)
    Approve(approve::Args),
    /// Print the next step, and whatever contradicts the ticks
    Resume(resume::Args),
    /// Run a step's check, and tick its box if the result is the expected one
    Done(done::Args),
    /// Write or print the note for the next session
    Handoff(handoff::Args),
    /// Run the checks, and give each requirement a verdict
    Verify(verify::Args),
    /// Rate the change's risk, and print a reviewer's brief
    Review(review::Args),
    /// Print a pull request body from the documents and the evidence
    Pr(pr::Args),
    /// End the work, once it is ticked and verified
    Finish(finish::Args),
    /// Move finished work to docs/work/archive
    Archive(archive::Args),
    /// The gate for CI; it runs none of the project's commands
    Check(check::Args),
    /// Keep lessons, and promote the repeated ones to AGENTS.md
    #[command(subcommand)]
    Memory(memory::Command),
    /// Print a brief that stands alone, for a subagent
    Brief(brief::Args),
    /// Share items of work among many workers
    #[command(subcommand)]
    Box(memory_box::Command),
    /// Work through the plan unattended, one fresh session a task
    Run(run::Args),
    /// Install the hooks, skills and AGENTS.md sections (for people)
    Init(init::Args),
    /// Find what makes the harness fail silently
    Doctor(doctor::Args),
    /// Print shell completions or the manual page
    Completions(completions::Args),
    /// Explain the process, one screen a topic
    Guide(guide::Args),
    /// Print what a session is told when it starts
    Context(context::Args),
    /// Explain what the guard makes of a shell command
    Guard(guard::Args),
    /// Print one line for Claude Code's status line
    Statusline,
    /// Answer a host's hook: JSON on stdin, JSON on stdout
    Hook(hook::Args),
}

pub fn main(args: Vec<OsString>) -> ExitCode {
    // A hook runs on every tool call, and a host reads exit 2 as "block": it goes around clap.
    if let Some(code) = hook::intercept(&args) {
        return code;
    }
    let for_host = args.windows(2).any(|pair| {
        pair[0] == "hook" && crate::host::Host::ALL.iter().any(|host| pair[1] == host.name())
    });
    let exit = match Cli::try_parse_from(&args) {
        Ok(cli) => {
            let ui = Ui { json: cli.json };
            run(cli, &ui).unwrap_or_else(|error| ui.fail(&error))
        }
        Err(error) => {
            let _ = help::with_examples()
                .try_get_matches_from(&args)
                .err()
                .as_ref()
                .unwrap_or(&error)
                .print();
            if error.use_stderr() && !for_host { Exit::Usage } else { Exit::Done }
        }
    };
    ExitCode::from(exit as u8)
}

fn run(cli: Cli, ui: &Ui) -> Result<Exit> {
    let env = Env::read(crate::host::Host::all_session_variables())?;
    let project = &Project::open(match &cli.directory {
        Some(directory) => env.in_folder(directory)?,
        None => env,
    });
    match cli.command.unwrap_or(Command::Status(status::Args::default())) {
        Command::Guide(args) => args.run(ui),
        Command::Hook(args) => Ok(args.run(Ok(project.env.clone()))),
        Command::Doctor(args) => args.run(project, ui),
        Command::Completions(args) => args.run(ui),
        Command::Statusline => statusline::run(project, ui),
        _ if let Some(error) = crate::guard::rules::config_error(project) => Err(error),
        Command::Verify(args) => args.run(project, ui),
        Command::Review(args) => args.run(project, ui),
        Command::Pr(args) => args.run(project, ui),
        Command::Finish(args) => args.run(project, ui),
        Command::Archive(args) => args.run(project, ui),
        Command::Check(args) => args.run(project, ui),
        Command::Guard(args) => args.run(project, ui),

        Command::Brief(args) => args.run(project, ui),
        Command::Box(args) => args.run(project, ui),
        Command::Run(args) => args.run(project, ui),
        Command::New(args) => args.run(project, ui),
        Command::Status(args) => args.run(project, ui),
        Command::List => list::run(project, ui),
        Command::Use(args) => args.run(project, ui),
        Command::Approve(args) => args.run(project, ui),
        Command::Resume(args) => args.run(project, ui),
        Command::Done(args) => args.run(project, ui),
        Command::Handoff(args) => args.run(project, ui),
        Command::Memory(command) => command.run(project, ui),
        Command::Init(args) => args.run(project, ui),
        Command::Context(args) => args.run(project, ui),
    }
}
