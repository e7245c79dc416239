use crate::{
    base::Result,
    cli::ui::{Exit, Page, Report, Ui, WARN},
    memory::{
        Memory,
        promote::{self, Edit, Request},
    },
    messages as msg,
    project::{Project, agents_md::Section},
    text::words,
};
use serde::Serialize;

#[derive(clap::Args)]
pub struct Promote {
    pub note: String,
    #[arg(long = "as", value_name = "WORDING", allow_hyphen_values = true, help = msg::help_memory_wording())]
    pub wording: Option<String>,
    #[arg(long, default_value = "mistakes")]
    pub section: Section,
    #[arg(long, help = msg::help_memory_personal())]
    pub personal: bool,
}

#[derive(clap::Args)]
pub struct Replace {
    old: String,
    new: String,
    #[arg(long, help = msg::help_memory_withdraw())]
    withdraw: bool,
}

#[derive(Serialize)]
struct Changed {
    message: String,
    path: Option<String>,
    diff: String,
    warning: Option<String>,
}

impl Changed {
    fn new(message: String, edit: Option<&Edit>) -> Self {
        Self {
            message,
            path: edit.map(|edit| edit.path.clone()),
            diff: edit.map(Edit::diff).unwrap_or_default(),
            warning: edit.and_then(Edit::warning),
        }
    }
}

impl Promote {
    pub fn run(self, project: &Project, memory: &Memory, ui: &Ui) -> Result<Exit> {
        let note = promote::find(memory, &self.note)?;
        let request = Request {
            wording: self.wording.as_deref(),
            section: self.section,
            personal: self.personal,
        };
        let proposal = promote::propose(project, &note, &request)?;
        if !proposal.diff().is_empty() {
            ui.confirm(&msg::ask_add_rule(&proposal.path), |page| page.diff(&proposal.diff()))?;
        }
        let edit = promote::apply(project, memory, &self.note, &request)?;
        let did = if edit.diff().is_empty() {
            msg::rule_is_there(&edit.path)
        } else {
            msg::rule_added(&edit.path)
        };
        let mut report = Changed::new(msg::note_promoted(&did, &note.file), Some(&edit));
        // The question has shown it already.
        if ui.is_interactive() {
            report.diff.clear();
        }
        ui.show(&report)
    }
}

impl Replace {
    pub fn run(self, project: &Project, memory: &Memory, ui: &Ui) -> Result<Exit> {
        let (old, new) = memory.replace(&self.old, &self.new, project.env.session)?;
        let mut message = msg::note_replaced(&old.file, &new.file);
        let mut edit = promote::withdrawal(project, &old)?;
        if let Some(offer) = &edit {
            let agreed = || {
                ui.is_interactive()
                    && ui
                        .confirm(&msg::ask_withdraw(&offer.path), |page| page.diff(&offer.diff()))
                        .is_ok()
            };
            if self.withdraw || agreed() {
                edit = promote::withdraw(project, memory, &old)?;
            } else {
                message += &msg::old_rule_remains(
                    &offer.path,
                    words::quote(old.name()),
                    words::quote(new.name()),
                );
                edit = None;
            }
        }
        ui.show(&Changed::new(message, edit.as_ref()))
    }
}

impl Report for Changed {
    fn render(&self, page: &mut Page) {
        page.diff(&self.diff);
        page.line(&self.message);
        self.warning.iter().for_each(|warning| page.styled(WARN, format_args!("! {warning}")));
    }
}
