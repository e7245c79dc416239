use super::ui::{Exit, Said, Ui};
use crate::{
    base::{Error, Result},
    messages as msg,
    project::Project,
    view::{self, Server, diagram},
};
use serde_json::json;
use std::{
    io::{BufRead, BufReader, Read},
    process::{Command, Stdio},
    time::Duration,
};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, help = msg::help_view_no_open())]
    no_open: bool,
    #[arg(long, value_name = "SECONDS", default_value = "600", help = msg::help_view_idle())]
    idle: u64,
    /// This is the process that stays behind when the command has returned.
    #[arg(long, hide = true, conflicts_with = "no_open")]
    detached: bool,
    /// Turns the Mermaid text on stdin into SVG, for the server.
    #[arg(long, hide = true, exclusive = true)]
    draw: bool,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        if self.draw {
            let source =
                std::io::read_to_string(std::io::stdin().take(diagram::LARGEST_SOURCE as u64))?;
            ui.raw(diagram::draw(&source)?.as_bytes());
            return Ok(Exit::Done);
        } else if !self.no_open && !self.detached && !ui.is_interactive() {
            self.detach(project)?;
            return ui.show(&Said::new(msg::page_is_open(self.idle), json!({})));
        }
        let server = Server::bind(project)?;
        let address = server.address();
        if self.no_open {
            ui.show(&Said::new(&address, json!({"address": address})))?;
        } else {
            view::open(&project.env, &address)?;
            ui.show(&Said::new(msg::page_is_open(self.idle), json!({})))?;
        }
        server.run(Duration::from_secs(self.idle)).map(|()| Exit::Done)
    }

    /// An agent waits for its command to end, so the server is another process.
    fn detach(&self, project: &Project) -> Result<()> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["--json", "view", "--detached", "--idle", &self.idle.to_string()]);
        command
            .current_dir(project.root.path())
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        // A host may end the whole group of a command that has returned.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut said = String::new();
        command
            .spawn()?
            .stdout
            .take()
            .map(|pipe| BufReader::new(pipe).read_line(&mut said))
            .transpose()?;
        match serde_json::from_str::<serde_json::Value>(&said)?["error"].as_str() {
            Some(error) => Err(Error::failed(error).hint(msg::view_without_opening())),
            None => Ok(()),
        }
    }
}
