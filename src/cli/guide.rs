use super::ui::{Exit, Said, Ui};
use crate::{
    base::{Error, Result},
    context::guide,
    messages as msg,
    text::words,
};

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = msg::help_guide_topic())]
    topic: Option<String>,
}

impl Args {
    pub fn run(self, ui: &Ui) -> Result<Exit> {
        let names =
            msg::guide_topics(words::join(guide::topics().skip(1).map(|(name, _)| name), ", "));
        let found = guide::topics().find(|(name, _)| {
            self.topic.as_ref().is_none_or(|topic| name.starts_with(&topic.to_lowercase()))
        });
        let (topic, text) = found.ok_or_else(|| Error::usage(msg::no_such_topic()).hint(&names))?;
        ui.show(&Said::new(
            if self.topic.is_none() { format!("{text}\n\n{names}") } else { text.to_owned() },
            serde_json::json!({ "topic": topic }),
        ))
    }
}
