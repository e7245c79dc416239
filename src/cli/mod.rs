//! Arguments, one file a command, and rendering.

mod approve;
mod archive;
mod brief;
mod check;
mod checks;
mod comment;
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
mod reading;
mod resume;
mod review;
mod run;
mod spinner;
mod status;
mod statusline;
mod ui;
mod usage;
mod use_work;
mod verify;
mod view;

use crate::{
    base::{Env, Result},
    messages as msg,
    project::Project,
};
use clap::Parser;
use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    process::ExitCode,
};
use ui::{Exit, Ui};

#[derive(Parser)]
#[command(
    name = "loop",
    bin_name = "loop",
    version,
    about = msg::about_loop(),
    after_help = msg::where_to_start()
)]
struct Cli {
    #[arg(short = 'C', value_name = "DIR", global = true, help = msg::help_directory())]
    directory: Option<PathBuf>,
    #[arg(long, global = true, help = msg::help_json())]
    json: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Args, Default)]
pub struct Which {
    #[arg(long, value_name = "NAME", help = msg::help_work())]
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
    #[command(about = msg::about_new())]
    New(new::Args),
    #[command(about = msg::about_status())]
    Status(status::Args),
    #[command(about = msg::about_list())]
    List(list::Args),
    #[command(about = msg::about_use())]
    Use(use_work::Args),
    #[command(about = msg::about_approve())]
    Approve(approve::Args),
    #[command(about = msg::about_view())]
    View(view::Args),
    #[command(subcommand, about = msg::about_comment())]
    Comment(comment::Command),
    #[command(about = msg::about_resume())]
    Resume(resume::Args),
    #[command(about = msg::about_done())]
    Done(done::Args),
    #[command(about = msg::about_handoff())]
    Handoff(handoff::Args),
    #[command(about = msg::about_verify())]
    Verify(verify::Args),
    #[command(about = msg::about_review())]
    Review(review::Args),
    #[command(about = msg::about_pr())]
    Pr(pr::Args),
    #[command(about = msg::about_finish())]
    Finish(finish::Args),
    #[command(about = msg::about_archive())]
    Archive(archive::Args),
    #[command(about = msg::about_check())]
    Check(check::Args),
    #[command(subcommand, about = msg::about_memory())]
    Memory(memory::Command),
    #[command(about = msg::about_brief())]
    Brief(brief::Args),
    #[command(subcommand, about = msg::about_box())]
    Box(memory_box::Command),
    #[command(about = msg::about_run())]
    Run(run::Args),
    #[command(about = msg::about_init())]
    Init(init::Args),
    #[command(about = msg::about_doctor())]
    Doctor(doctor::Args),
    #[command(about = msg::about_completions())]
    Completions(completions::Args),
    #[command(about = msg::about_guide())]
    Guide(guide::Args),
    #[command(about = msg::about_context())]
    Context(context::Args),
    #[command(about = msg::about_guard())]
    Guard(guard::Args),
    #[command(about = msg::about_statusline())]
    Statusline,
    #[command(about = msg::about_hook())]
    Hook(hook::Args),
}

pub fn main(args: Vec<OsString>) -> ExitCode {
    // For what goes wrong before a project is open.
    msg::set_language(Env::reader_lang(None));
    // A hook runs on every tool call, and a host reads exit 2 as "block": it goes around clap.
    if let Some(code) = hook::intercept(&args).or_else(|| run::intercept(&args)) {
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
            usage::explain(&args, &error);
            if error.use_stderr() && !for_host { Exit::Usage } else { Exit::Done }
        }
    };
    ExitCode::from(exit as u8)
}

fn open_project(directory: Option<&Path>) -> Result<Project> {
    let env = Env::read(crate::host::Host::all_session_variables())?;
    let project = Project::open(match directory {
        Some(directory) => env.in_folder(directory)?,
        None => env,
    });
    project.set_language();
    Ok(project)
}

fn run(cli: Cli, ui: &Ui) -> Result<Exit> {
    let project = &open_project(cli.directory.as_deref())?;
    crate::work::active::shelf::follow_branch(project);
    if let Err(error) = crate::run::recover::after_a_kill(project) {
        ui.aside(|page| page.styled(ui::WARN, msg::killed_run_not_cleared(error)));
    }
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
        Command::List(args) => args.run(project, ui),
        Command::Use(args) => args.run(project, ui),
        Command::Approve(args) => args.run(project, ui),
        Command::Comment(command) => command.run(project, ui),
        Command::View(args) => args.run(project, ui),
        Command::Resume(args) => args.run(project, ui),
        Command::Done(args) => args.run(project, ui),
        Command::Handoff(args) => args.run(project, ui),
        Command::Memory(command) => command.run(project, ui),
        Command::Init(args) => args.run(project, ui),
        Command::Context(args) => args.run(project, ui),
    }
}
