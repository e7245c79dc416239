use super::ui::{Exit, Page, Report, Ui};
use crate::{
    base::Result,
    host::Host,
    messages::Lang,
    project::Project,
    setup::{self, Setup},
    text::words,
};

#[derive(clap::Args)]
pub struct Args {
    /// The hosts to set up; by default those that the project or PATH shows
    #[arg(long, value_delimiter = ',')]
    host: Vec<Host>,
    /// The language of the templates and of new AGENTS.md sections
    #[arg(long)]
    lang: Option<Lang>,
    /// Show the changes and make none
    #[arg(long)]
    dry_run: bool,
    /// Take out what `init` added
    #[arg(long)]
    remove: bool,
}

#[derive(serde::Serialize)]
struct Initialised {
    #[serde(flatten)]
    setup: Setup,
    dry_run: bool,
    removed: bool,
}

impl Args {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        let _lock = (!self.dry_run).then(|| setup::lock(project)).transpose()?;
        let setup = setup::plan(
            project,
            &setup::Request { hosts: self.host, lang: self.lang, remove: self.remove },
        )?;
        if !self.dry_run {
            if !setup.accepts.is_empty() {
                ui.confirm("Let the hooks run these, outside the host's sandbox?", |page| {
                    page.lines(setup.accepts.iter().map(|command| command.join(" ")))
                })?;
            }
            setup::apply(project, &setup)?;
        }
        let complete = setup.findings.is_empty();
        ui.verdict(&Initialised { setup, dry_run: self.dry_run, removed: self.remove }, complete)
    }
}

impl Report for Initialised {
    fn render(&self, page: &mut Page) {
        let setup = &self.setup;
        for change in &setup.changes {
            page.line(change.sentence(!self.dry_run));
            if self.dry_run && change.action == setup::ChangeKind::Update {
                page.diff(&change.diff);
            }
        }
        page.lines(setup.changes.is_empty().then(|| {
            format!(
                "Nothing to change for {}.",
                words::join(setup.hosts.iter().map(|host| host.name()), ", ")
            )
        }));
        for command in setup.accepts.iter().map(|command| command.join(" ")) {
            page.line(if self.dry_run {
                format!("hooks would run: {command}")
            } else {
                format!("hooks may run: {command}")
            });
        }
        page.findings(&setup.findings);
        page.lines(&setup.notes);
        if !self.dry_run && !self.removed && !setup.changes.is_empty() {
            page.next("commit the new files, then `loop new <topic>`");
        }
    }
}
