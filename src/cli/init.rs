use super::checks::{self, Watcher};
use super::ui::{Exit, Page, Report, Ui, WARN};
use crate::{
    base::{Env, Result},
    host::Host,
    messages::{self as msg, Lang},
    project::Project,
    setup::{self, Setup},
    text::words,
    work::plan::Check,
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
        let request = setup::Request { hosts: self.host, lang: self.lang, remove: self.remove };
        // Before the lock, which is a file too.
        setup::require_a_project(project, &request)?;
        let lock = (!self.dry_run).then(|| setup::lock(project)).transpose()?;
        let mut setup = setup::plan(project, &request)?;
        if !self.dry_run {
            if !setup.accepts.is_empty() {
                ui.confirm(msg::ask_accept_commands(), |page| {
                    page.lines(setup.accepts.iter().map(|command| command.join(" ")))
                })?;
            }
            setup::apply(project, &setup)?;
        }
        drop(lock);
        let pushes_directly = !self.remove && setup::push_habit::is_shown(project);
        let can_ask = !self.dry_run && ui.is_interactive();
        setup.notes.extend((pushes_directly && !can_ask).then(|| msg::push_habit_note().into()));
        let report = Initialised { setup, dry_run: self.dry_run, removed: self.remove };
        let exit = ui.verdict(&report, report.setup.findings.is_empty())?;
        if let Some(answer) =
            (pushes_directly && can_ask).then(|| ui.ask(msg::ask_push_habit())).flatten()
        {
            setup::push_habit::settle(project, answer)?;
        }
        let commands = report.setup.full_check.map(|it| it.commands).unwrap_or_default();
        let can_try = can_ask && !commands.is_empty();
        if can_try && ui.ask(msg::ask_try_full_check()) == Some(true) {
            try_once(project, ui, commands)?;
        }
        Ok(exit)
    }
}

/// A suite that fails already should be known on the first day, and not at the first stop.
fn try_once(project: &Project, ui: &Ui, commands: Vec<String>) -> Result<()> {
    let mut has_failed = false;
    for command in commands {
        let check = Check::passing(command);
        let proof = crate::checks::run(project, &check, &Watcher::new(project, ui))?;
        has_failed |= !proof.passed();
        ui.aside(|page| checks::render(&[proof], page));
    }
    if has_failed {
        ui.aside(|page| page.styled(WARN, msg::full_check_fails_today()));
    }
    Ok(())
}

impl Report for Initialised {
    fn render(&self, page: &mut Page) {
        let setup = &self.setup;
        page.line(msg::project_root(setup.root.display()));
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
