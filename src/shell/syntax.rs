//! Parsing, within the limits.

use shuck_ast::{BinaryOp, Command, CompoundCommand, Stmt, StmtSeq};
use shuck_parser::parser::Parser;
use std::{
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

const SIZE_LIMIT: usize = 1 << 20;
pub const DEPTH_LIMIT: usize = 100;
const TIME_LIMIT: Duration = Duration::from_secs(3);
/// A command this short cannot nest or chain enough to exhaust the main thread's stack.
const SHORT: usize = 400;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Unreadable {
    #[error("it is past the limit of 1 MiB")]
    TooLong,
    #[error("it is nested past the limit of 100 levels")]
    TooDeep,
    #[error("it is past the limit of 20,000 words and expansions")]
    TooMany,
    #[error("it is past the time limit for judging a command")]
    TooSlow,
    #[error("it does not parse as bash")]
    Syntax,
}

pub fn parse(source: &str) -> Result<StmtSeq, Unreadable> {
    let parsed = Parser::new(source).parse();
    if parsed.is_ok() {
        return Ok(parsed.file.body);
    }
    let said = parsed.strict_error().to_string();
    Err(if said.contains("deep") { Unreadable::TooDeep } else { Unreadable::Syntax })
}

/// Runs `job`, which parses `source`, with a stack that the syntax tree cannot outgrow. Some input
/// takes the parser quadratic time, and a host lets a call through when its hook times out.
pub fn within_limits<T: Send + 'static>(
    source: &str,
    job: impl FnOnce(&str) -> Result<T, Unreadable> + Send + 'static,
) -> Result<T, Unreadable> {
    if source.len() > SIZE_LIMIT {
        return Err(Unreadable::TooLong);
    }
    if source.len() <= SHORT {
        return catch_unwind(AssertUnwindSafe(|| job(source))).unwrap_or(Err(Unreadable::Syntax));
    }
    let (source, (sender, result)) = (source.to_owned(), mpsc::channel());
    let worker = std::thread::Builder::new().stack_size((32 << 20) + source.len() * 256);
    worker.spawn(move || drop(sender.send(job(&source)))).map_err(|_| Unreadable::TooLong)?;
    match result.recv_timeout(TIME_LIMIT) {
        Ok(result) => result,
        Err(RecvTimeoutError::Timeout) => Err(Unreadable::TooSlow),
        Err(RecvTimeoutError::Disconnected) => Err(Unreadable::Syntax),
    }
}

/// The statements of `a && b | c` in order, each with whether it writes into a pipe.
pub fn chain(statement: &Stmt) -> Vec<(&Stmt, bool)> {
    let (mut links, mut pending) = (Vec::new(), vec![(statement, false)]);
    while let Some((link, piped)) = pending.pop() {
        match &link.command {
            Command::Binary(binary) => pending.extend([
                (&*binary.right, piped),
                (&*binary.left, matches!(binary.op, BinaryOp::Pipe | BinaryOp::PipeAll)),
            ]),
            _ => links.push((link, piped)),
        }
    }
    links
}

/// The statements directly inside a compound command.
pub fn inside(compound: &CompoundCommand) -> Vec<&Stmt> {
    let lists = match compound {
        CompoundCommand::If(it) => {
            let others = it.elif_branches.iter().flat_map(|(condition, body)| [condition, body]);
            [&it.condition, &it.then_branch]
                .into_iter()
                .chain(others)
                .chain(&it.else_branch)
                .collect()
        }
        CompoundCommand::While(it) => vec![&it.condition, &it.body],
        CompoundCommand::Until(it) => vec![&it.condition, &it.body],
        CompoundCommand::For(it) => vec![&it.body],
        CompoundCommand::ArithmeticFor(it) => vec![&it.body],
        CompoundCommand::Select(it) => vec![&it.body],
        CompoundCommand::Case(it) => it.cases.iter().map(|case| &case.body).collect(),
        CompoundCommand::Subshell(body) | CompoundCommand::BraceGroup(body) => vec![body],
        CompoundCommand::Time(it) => return it.command.as_deref().into_iter().collect(),
        CompoundCommand::Coproc(it) => return vec![&it.body],
        _ => Vec::new(),
    };
    lists.into_iter().flat_map(|list: &StmtSeq| &list.stmts).collect()
}

/// Where each command that writes into a pipe is in `source`, in order. None overlaps another.
pub fn writers(source: &str) -> Result<Vec<Range<usize>>, Unreadable> {
    within_limits(source, |source| {
        let script = parse(source)?;
        let (mut found, mut pending) = (Vec::new(), script.stmts.iter().collect::<Vec<_>>());
        while let Some(statement) = pending.pop() {
            for (link, piped) in chain(statement) {
                match (piped.then(|| extent(link, source)).flatten(), &link.command) {
                    (Some(range), _) => found.push(range),
                    (None, Command::Compound(compound)) => pending.extend(inside(compound)),
                    _ => {}
                }
            }
        }
        found.sort_by_key(|range| range.start);
        Ok(found)
    })
}

/// The text of a pipeline's stage. The parser's span can take in the pipe and leave out an opening
/// bracket, so a range counts only if it parses by itself and a pipe follows it.
fn extent(stage: &Stmt, source: &str) -> Option<Range<usize>> {
    let span = stage.redirects.iter().fold(stage.span, |span, redirect| span.merge(redirect.span));
    let text = source.get(..span.end.offset())?.trim_end();
    let end =
        text.strip_suffix("|&").or_else(|| text.strip_suffix('|')).unwrap_or(text).trim_end().len();
    let bracket =
        source.get(..span.start.offset())?.trim_end().strip_suffix(['(', '{']).map(str::len);
    let whole = |text: &str| {
        !text.contains("<<")
            && !text.starts_with('!')
            && !text.ends_with('\\')
            && parse(text).is_ok()
    };
    let start = [Some(span.start.offset()), bracket]
        .into_iter()
        .flatten()
        .find(|start| source.get(*start..end).is_some_and(whole))?;
    (!stage.negated && source[end..].trim_start().starts_with('|')).then_some(start..end)
}

/// The simple commands of a list or pipeline, as written.
pub fn parts(source: &str) -> Vec<String> {
    let text = |link: &Stmt, source: &str| {
        let Command::Simple(simple) = &link.command else { return None };
        let end = simple.args.last().unwrap_or(&simple.name).span.end.offset();
        source.get(link.span.start.offset()..end).map(str::to_owned)
    };
    within_limits(source, move |source| {
        let script = parse(source)?;
        Ok(script.stmts.iter().flat_map(chain).filter_map(|(link, _)| text(link, source)).collect())
    })
    .unwrap_or_default()
}
