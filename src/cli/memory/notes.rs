use crate::{
    base::Result,
    cli::ui::{Exit, Page, Report, Ui},
    finding::Finding,
    memory::{
        Memory, Note, NoteType,
        record::{Effect, Lesson},
        review::Action,
        search::{self, Found},
    },
    messages::{self as msg, Noun},
    project::Project,
};
use serde::Serialize;

#[derive(clap::Args)]
pub struct Add {
    #[arg(help = msg::help_memory_text())]
    text: String,
    #[arg(long, default_value = "", hide_default_value = true, allow_hyphen_values = true, help = msg::help_memory_body())]
    body: String,
    #[arg(long = "type", value_name = "TYPE", default_value = "feedback")]
    kind: NoteType,
    #[arg(long, help = msg::help_memory_always())]
    always: bool,
}

#[derive(Serialize)]
pub struct Recorded {
    #[serde(flatten)]
    note: Note,
    effect: Effect,
    due: bool,
    similar: Found,
}

impl Recorded {
    pub fn new((note, effect): (Note, Effect)) -> Self {
        Self { due: note.is_due(), note: note.for_display(), effect, similar: Found::default() }
    }
}

impl Add {
    pub fn run(self, project: &Project, memory: &Memory, ui: &Ui) -> Result<Exit> {
        let mut report = Recorded::new(memory.add(
            &Lesson { text: &self.text, body: &self.body, kind: self.kind, always: self.always },
            project.env.session,
        )?);
        if report.effect == Effect::Created {
            report.similar = search::lookalikes(project, memory, &report.note)?;
        }
        ui.show(&report)
    }
}

impl Report for Recorded {
    fn render(&self, page: &mut Page) {
        let (file, hits) = (&self.note.file, msg::count(self.note.hits as usize, Noun::Hit));
        page.line(match self.effect {
            Effect::Created => msg::note_saved(file),
            Effect::Counted => msg::note_hit(file, &hits),
            Effect::AlreadyCounted => msg::note_hit_already(file, &hits),
        });
        page.lines(self.similar.advice(&self.note));
        if self.due {
            page.next(msg::note_is_due(Action::Promote {
                note: self.note.name().into(),
                personal: self.note.kind == NoteType::User,
            }));
        }
    }
}

#[derive(Serialize)]
struct List {
    notes: Vec<Note>,
    findings: Vec<Finding>,
}

pub fn list(memory: &Memory, ui: &Ui) -> Result<Exit> {
    let (mut notes, findings) = memory.map_notes(Note::for_display)?;
    notes.sort_by_key(|note| std::cmp::Reverse(note.hits));
    ui.show(&List { notes, findings })
}

fn table(notes: &[Note], page: &mut Page) {
    page.table(notes.iter().map(|note| {
        [
            note.file.clone(),
            format!("{}×", note.hits),
            note.kind.name().into(),
            note.description.clone(),
        ]
    }));
}

impl Report for List {
    fn render(&self, page: &mut Page) {
        table(&self.notes, page);
        page.findings(&self.findings);
        page.lines(self.notes.is_empty().then(msg::no_notes_yet));
    }
}

impl Report for Found {
    fn render(&self, page: &mut Page) {
        table(&self.notes, page);
        page.lines(self.rules.iter().map(|rule| format!("AGENTS.md:{}  {}", rule.line, rule.text)));
        page.lines((self.notes.is_empty() && self.rules.is_empty()).then(msg::nothing_matches));
        page.findings(&self.findings);
    }
}
