use super::{
    Which,
    ui::{Exit, Page, Report, STRONG, Ui},
};
use crate::{
    base::Result,
    finding::Finding,
    flow::{self, Next},
    messages as msg,
    project::Project,
    work::{
        Folder, Work, active,
        comment::{self, Comment, Comments, New, Target},
    },
};
use serde::Serialize;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(about = msg::about_comment_add())]
    Add {
        #[arg(allow_hyphen_values = true)]
        text: String,
        #[arg(long, value_name = "PATH:LINE", help = msg::help_comment_on())]
        on: Option<String>,
        #[arg(long = "as", value_name = "ANGLE", help = msg::help_comment_as())]
        role: Option<String>,
        #[command(flatten)]
        which: Which,
    },
    #[command(about = msg::about_comment_list())]
    List {
        #[command(flatten)]
        which: Which,
    },
    #[command(about = msg::about_comment_resolve())]
    Resolve {
        id: String,
        #[arg(allow_hyphen_values = true)]
        text: String,
    },
    #[command(about = msg::about_comment_defer())]
    Defer { id: String },
}

#[derive(Serialize)]
struct Changed {
    #[serde(flatten)]
    comment: Comment,
    /// Where its work is not archived.
    next_command: Option<Next>,
}

#[derive(Serialize)]
struct Listed {
    comments: Vec<Comment>,
    findings: Vec<Finding>,
}

impl Command {
    pub fn run(self, project: &Project, ui: &Ui) -> Result<Exit> {
        let comment = match self {
            Self::Add { text, on, role, which } => {
                // A path into a work folder says which work it is.
                let holder =
                    on.as_deref().and_then(|on| Folder::holding(on.trim_start_matches("./")));
                let work = active::for_approval(project, which.name().or(holder))?;
                let on = on.map(|typed| Target::parse(project, &work, &typed)).transpose()?;
                comment::add(
                    project,
                    &work,
                    New { text: &text, on, role: role.as_deref(), ..New::default() },
                )?
            }
            Self::List { which } => {
                let folder = match (active::for_approval(project, which.name()), which.name()) {
                    (Err(error), Some(name)) => {
                        Folder::among(&comment::archived_folders(project)?, name).or(Err(error))?
                    }
                    (work, _) => work?.folder,
                };
                let Comments { all, unreadable } = Comments::of(project, &folder);
                return ui.show(&Listed { comments: all, findings: unreadable });
            }
            Self::Resolve { id, text } => comment::resolve(project, &id, &text)?,
            Self::Defer { id } => comment::defer(project, &id)?,
        };
        let work =
            Folder::named(project, &comment.work)?.map(|it| Work::load(project, it)).transpose()?;
        let next_command = work
            .filter(|it| !it.is_finished())
            .map(|it| flow::position(project, &it).next.in_short());
        ui.show(&Changed { comment, next_command })
    }
}

impl Report for Changed {
    fn render(&self, page: &mut Page) {
        if self.comment.is_open() {
            return page.line(msg::comment_added(self.comment.headline()));
        }
        page.line(msg::comment_is_now(&self.comment.id, self.comment.state.title()));
        self.next_command.iter().for_each(|next| page.next(next));
    }
}

impl Report for Listed {
    const IS_FOR_MODELS: bool = true;

    fn render(&self, page: &mut Page) {
        for comment in &self.comments {
            let place = comment.on.as_ref().map_or(String::new(), |on| format!("  {on}"));
            let (state, author) = (comment.state.title(), comment.author());
            page.styled(
                STRONG,
                format_args!("{}  {state}{place}  {author}, {}", comment.id, comment.added.day()),
            );
            if let Some((on, quote)) =
                comment.on.as_ref().and_then(|on| Some((on, on.quote.as_ref()?)))
            {
                let fate = on.fate().map_or(String::new(), |it| format!("  ({it})"));
                page.line(format_args!("  > {quote}{fate}"));
                page.lines(on.selected.iter().map(|words| format!("  “{words}”")));
            }
            page.lines(
                comment
                    .text
                    .lines()
                    .map(String::from)
                    .chain(comment.history())
                    .map(|it| format!("  {it}")),
            );
        }
        page.findings(&self.findings);
        if self.comments.iter().any(Comment::is_open) {
            page.next(msg::resolve_or_defer());
        } else if self.comments.is_empty() && self.findings.is_empty() {
            page.line(msg::no_comments());
        }
    }
}
