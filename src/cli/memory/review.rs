use super::promote::Promote;
use crate::{
    base::Result,
    cli::ui::{Exit, Page, Report, Ui},
    finding::Finding,
    memory::{
        Memory,
        review::{self, Action, Item},
    },
    messages::{self as msg, Noun},
    project::{Project, agents_md::Section},
    text::words,
};

#[derive(serde::Serialize)]
struct Review {
    findings: Vec<Finding>,
    index_lines_fixed: usize,
}

pub fn run(project: &Project, memory: &Memory, fix: bool, ui: &Ui) -> Result<Exit> {
    let index_lines_fixed = if fix { review::fix_index(memory)? } else { 0 };
    let items = review::review(project, memory)?;
    if !ui.is_interactive() || fix || items.is_empty() {
        return ui.show(&Review {
            findings: items.into_iter().map(|item| item.finding).collect(),
            index_lines_fixed,
        });
    }
    let mut index_offered = false;
    for Item { finding, action } in items {
        ui.aside(|page| page.findings(&[Finding { fix: None, ..finding }]));
        let Some(action) = action.filter(|action| {
            *action != Action::FixIndex || !std::mem::replace(&mut index_offered, true)
        }) else {
            continue;
        };
        match decide(project, memory, action, ui) {
            Ok(true) => {}
            Ok(false) => break,
            // An earlier answer may have archived the note.
            Err(error) => ui.aside(|page| page.line(format_args!("  {error}"))),
        }
    }
    Ok(Exit::Done)
}

/// Returns whether to go on.
fn decide(project: &Project, memory: &Memory, action: Action, ui: &Ui) -> Result<bool> {
    let said = |name: &str| {
        memory.note(name).map(|note| {
            words::join([note.description.clone()].into_iter().chain(note.reason()), "\n") + "\n"
        })
    };
    let diff = match &action {
        Action::Promote { note, personal } => {
            return Promote {
                note: note.clone(),
                wording: None,
                section: Section::Mistakes,
                personal: *personal,
            }
            .run(project, memory, ui)
            .map(|_| true);
        }
        Action::Merge { new, old } => words::diff(&said(old)?, &said(new)?),
        Action::Forget(note) => words::diff(&said(note)?, ""),
        Action::FixIndex => String::new(),
    };
    ui.aside(|page| page.diff(&diff));
    let answer = ui.ask(&msg::ask_action(&action));
    match action {
        Action::Merge { new, old } if answer == Some(false) => {
            let answer = ui.ask(&msg::ask_overrules(&new, &old));
            if answer == Some(true) {
                memory.replace(&old, &new, project.env.session)?;
            }
            return Ok(answer.is_some());
        }
        _ if answer != Some(true) => {}
        Action::Merge { new, old } => drop(memory.merge(&new, &old, project.env.session)?),
        Action::Forget(note) => drop(memory.forget(&note)?),
        Action::FixIndex | Action::Promote { .. } => drop(review::fix_index(memory)?),
    }
    Ok(answer.is_some())
}

impl Report for Review {
    fn render(&self, page: &mut Page) {
        page.lines(
            (self.index_lines_fixed > 0)
                .then(|| msg::index_repaired(msg::count(self.index_lines_fixed, Noun::Line))),
        );
        page.findings(&self.findings);
        page.lines(self.findings.is_empty().then(msg::nothing_to_review));
    }
}
