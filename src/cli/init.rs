use super::ui::{Exit, Page, Report, Ui};
use crate::{
    base::{Env, Result},
    host::Host,
    messages::{self as msg, Lang},
    project::Project,
    setup::{self, Setup},
    text::words,
};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_delimiter = ',', help = msg::help_init_host())]
    host: Vec<Host>,
    #[arg(long, help = msg::help_init_lang())]
    lang: Option<Lang>,
    #[arg(long, help = msg::help_init_dry_run())]
    dry_run: bool,
    #[arg(long, help = msg::help_init_remove())]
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
        msg::set_language(Env::reader_lang(self.lang.or(project.config.lang)));
        let _lock = (!self.dry_run).then(|| setup::lock(project)).transpose()?;
        let setup = setup::plan(
            project,
            &setup::Request { hosts: self.host, lang: self.lang, remove: self.remove },
        )?;
        if !self.dry_run {
            if !setup.accepts.is_empty() {
                ui.confirm(msg::ask_accept_commands(), |page| {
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
            msg::nothing_to_change(words::join(setup.hosts.iter().map(|host| host.name()), ", "))
        }));
        for command in setup.accepts.iter().map(|command| command.join(" ")) {
            page.line(if self.dry_run {
                msg::hooks_would_run(&command)
            } else {
                msg::hooks_may_run(&command)
            });
        }
        page.findings(&setup.findings);
        page.lines(&setup.notes);
        if !self.dry_run && !self.removed && !setup.changes.is_empty() {
            page.next(msg::commit_then_new());
        }
    }
}
