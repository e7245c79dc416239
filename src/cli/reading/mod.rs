//! Approval on a terminal: one document at a time, to be approved, commented on or left.

mod pager;
mod render;

use super::ui::{Page, STRONG, Ui, WARN};
use crate::{
    base::{Error, Result},
    finding::Code,
    messages as msg,
    project::Project,
    text::{secret, words},
    work::{
        Doc, Document, Work,
        approve::{self, Item, Proposal, Request},
        comment::{self, New, Target},
    },
};
use console::Term;
use pager::{Choice, Pager};

/// The request as far as the person has agreed to it, tied to the texts that they saw.
pub fn agreed(project: &Project, work: &Work, request: &Request, ui: &Ui) -> Result<Request> {
    // What would refuse the approval is shown above the text, where it can be commented on.
    let proposal = approve::propose(project, work, &Request { force: true, ..request.clone() })?;
    let is_empty =
        |item: &Item| !request.force && item.overridden.iter().any(|it| it.code == Code::Unfilled);
    if proposal.items.first().is_none_or(is_empty) {
        let proposal = approve::propose(project, work, request)?;
        if !proposal.reopening.is_empty() {
            let question = msg::ask_approve(msg::hand_typed_dates(), work.name());
            ui.confirm(&question, |page| warnings(&proposal, page))?;
        }
        return Ok(request.clone());
    }
    let mut seen = Vec::new();
    for item in proposal.items.iter().take_while(|item| !is_empty(item)) {
        let Some(document) = work.document(item.doc) else { break };
        let reader = Reader { project, work, document, item, proposal: &proposal, ui };
        if !reader.approves(request.force)? {
            break;
        }
        seen.push((item.doc, work.version_of(document)));
    }
    if seen.is_empty() {
        return Err(Error::refused(msg::nothing_approved()));
    }
    Ok(Request {
        docs: seen.iter().map(|(doc, _)| *doc).collect(),
        all: false,
        seen,
        ..request.clone()
    })
}

fn warnings(proposal: &Proposal, page: &mut Page) {
    proposal.reopening.effects().iter().for_each(|it| page.styled(WARN, msg::this_will(it)));
    proposal.early_notice().iter().for_each(|it| page.styled(WARN, it));
}

/// Shows a plan that has no folder yet, and asks.
pub fn approves_draft(project: &Project, document: &Document, top: Page, question: &str) -> bool {
    let rows = [top.rows(), whole(document)].concat();
    let question = format!("{} [y/N]", words::one_line(question));
    Pager::start(&rows, &project.env).ask(&question, &[Choice::Approve, Choice::Leave])
        == Choice::Approve
}

fn whole(document: &Document) -> Vec<String> {
    let text = words::printable(&secret::hide_lines(&document.text.clean())).into_owned();
    render::document(&text, Term::stderr().size().1.into())
}

struct Reader<'a> {
    project: &'a Project,
    work: &'a Work,
    document: &'a Document,
    item: &'a Item,
    proposal: &'a Proposal,
    ui: &'a Ui,
}

impl Reader<'_> {
    fn rows(&self, as_diff: bool) -> Vec<String> {
        let (item, mut page) = (self.item, Page::default());
        page.styled(STRONG, format_args!("── {} ({})", item.path, item.summary));
        warnings(self.proposal, &mut page);
        [&item.overridden, &item.warnings, &item.unchecked]
            .into_iter()
            .for_each(|it| page.findings(it));
        match item.change.as_ref() {
            Some(change) => page.line(change.summary()),
            None if self.document.dated_line().is_some() => {
                page.lines(self.document.approval.explain(msg::the_document()))
            }
            None => {}
        }
        page.line("");
        let diff = item.change.as_ref().filter(|_| as_diff);
        diff.iter().for_each(|change| page.diff(&change.diff));
        let text = if diff.is_some() { Vec::new() } else { whole(self.document) };
        [page.rows(), text, vec![String::new()]].concat()
    }

    fn approves(&self, force: bool) -> Result<bool> {
        let (mut as_diff, mut is_held) = (true, !force && !self.item.overridden.is_empty());
        loop {
            let rows = self.rows(as_diff);
            let mut pager = Pager::start(&rows, &self.project.env);
            loop {
                let mut offered = vec![Choice::Comment, Choice::Leave];
                offered.extend((!is_held).then_some(Choice::Approve));
                offered.extend(self.item.change.as_ref().map(|_| Choice::Switch));
                match pager.ask(&self.question(&offered), &offered) {
                    Choice::Approve => return Ok(true),
                    Choice::Leave => return Ok(false),
                    Choice::Comment => is_held |= self.comment()?,
                    Choice::Switch => break as_diff = !as_diff,
                }
            }
        }
    }

    fn question(&self, offered: &[Choice]) -> String {
        let (title, name) = (self.item.doc.title(), self.work.name());
        let reopened =
            self.proposal.reopening.reopened.iter().filter(|_| self.item.doc >= Doc::Spec);
        let question = match words::join(reopened.map(|it| &it.task), ", ") {
            _ if !offered.contains(&Choice::Approve) => msg::cannot_approve_yet(title),
            tasks if tasks.is_empty() => msg::ask_approve(title, name),
            tasks => msg::ask_reopen_and_approve(&tasks, title, name),
        };
        let keys = [
            (Choice::Approve, msg::key_approve()),
            (Choice::Comment, msg::key_comment()),
            (Choice::Switch, msg::key_switch()),
            (Choice::Leave, msg::key_leave()),
        ];
        let keys = keys.iter().filter(|(choice, _)| offered.contains(choice)).map(|(_, key)| key);
        format!("{}\n{}", words::one_line(&question), words::join(keys, "  "))
    }

    /// Whether one was added. After a slip the person is asked again, and keeps what they have typed.
    fn comment(&self) -> Result<bool> {
        let ask = |prompt: &str| -> Result<String> {
            Term::stderr().write_str(prompt)?;
            let typed = std::io::stdin().lines().next().transpose()?.unwrap_or_default();
            // An arrow key is typed as an escape sequence.
            Ok(anstream::adapter::strip_str(&typed).to_string().trim().to_owned())
        };
        let text = ask(msg::ask_comment_text())?;
        if text.is_empty() {
            return Ok(false);
        }
        loop {
            let on = match ask(msg::ask_comment_line())? {
                line if line.is_empty() || line.parse::<usize>().is_ok() => {
                    Ok(Target { path: self.document.path.clone(), line: line.parse().ok() })
                }
                other => Target::parse(self.project, self.work, &other),
            };
            let is_whole = on.as_ref().is_ok_and(|on| on.line.is_none());
            let added = on.and_then(|on| {
                let read = (on.path == self.document.path).then_some(&self.document.text);
                comment::add(
                    self.project,
                    self.work,
                    New { text: &text, on: Some(on), read, ..New::default() },
                )
            });
            match added {
                Ok(comment) => {
                    self.ui.aside(|page| page.line(msg::comment_added(comment.headline())));
                    return Ok(comment.is_on(self.item.doc));
                }
                Err(error) if is_whole => return Err(error),
                Err(error) => _ = self.ui.explain(&error),
            }
        }
    }
}
