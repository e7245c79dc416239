use super::ui::{Exit, Ui};
use crate::{
    base::{Error, Result},
    messages as msg,
};
use clap::ValueEnum;
use clap_complete::Shell;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_parser = ["bash", "zsh", "fish", "elvish", "powershell", "man"], help = msg::help_completions_kind())]
    kind: String,
}

impl Args {
    pub fn run(self, ui: &Ui) -> Result<Exit> {
        let mut text = Vec::new();
        match self.kind.as_str() {
            "man" => clap_mangen::Man::new(super::help::with_examples()).render(&mut text)?,
            shell => clap_complete::generate(
                Shell::from_str(shell, true).map_err(Error::usage)?,
                &mut super::help::with_examples(),
                "loop",
                &mut text,
            ),
        }
        ui.raw(&text);
        Ok(Exit::Done)
    }
}
