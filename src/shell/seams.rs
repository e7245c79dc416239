//! The places in a script where an exit status would be lost or misread: between two lines, and
//! at a command that writes into a pipe.

use super::syntax::{self, Unreadable};
use shuck_ast::{
    AssignmentValue, BinaryOp, BuiltinCommand, Command, CompoundCommand, Stmt, WordPart,
    WordPartNode,
};
use std::ops::Range;

/// What a line stands in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Enclosure {
    /// Nothing: it is a line of the script itself.
    Script,
    /// A loop, a branch or a group.
    Block,
    Function,
    /// A command that writes into a pipe.
    Writer,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Seam {
    /// A line has ended, and a command can be put here.
    Line(Enclosure),
    WriterStarts,
    /// The writer's text is in this range.
    WriterEnds(Range<usize>),
}

/// Each seam with its offset in `source`, in order.
pub fn seams(source: &str) -> Result<Vec<(usize, Seam)>, Unreadable> {
    syntax::within_limits(source, |source| {
        let mut finder = Finder { source, found: Vec::new() };
        finder.list(&syntax::parse(source)?.stmts, Place(Some(Enclosure::Script)));
        finder.found.sort_by_key(|(offset, _)| *offset);
        Ok(finder.found)
    })
}

/// `None` where a status is the answer to a question: in a condition, after `!`, before `||`.
#[derive(Clone, Copy)]
struct Place(Option<Enclosure>);

impl Place {
    const TESTED: Self = Self(None);

    fn in_writer(self) -> Self {
        Self(self.0.and(Some(Enclosure::Writer)))
    }

    fn in_block(self) -> Self {
        if self.0 == Some(Enclosure::Script) { Self(Some(Enclosure::Block)) } else { self }
    }
}

struct Finder<'a> {
    source: &'a str,
    found: Vec<(usize, Seam)>,
}

impl Finder<'_> {
    fn list(&mut self, statements: &[Stmt], place: Place) {
        for (index, statement) in statements.iter().enumerate() {
            if let Some(previous) = index.checked_sub(1) {
                self.line_end(&statements[previous], self.start(statement), place);
            }
            self.statement(statement, place);
        }
    }

    /// Notes a seam at `offset`, if a line starts there.
    fn line_end(&mut self, previous: &Stmt, offset: usize, place: Place) {
        let starts_line = self.source[..offset].trim_end_matches([' ', '\t']).ends_with('\n');
        if let Some(enclosure) = place.0
            && starts_line
            && (enclosure == Enclosure::Script || !is_conditional_jump(previous))
        {
            self.found.push((offset, Seam::Line(enclosure)));
        }
    }

    fn statement(&mut self, statement: &Stmt, place: Place) {
        let place = if statement.negated { Place::TESTED } else { place };
        match &statement.command {
            Command::Binary(binary) => {
                match binary.op {
                    BinaryOp::And => self.statement(&binary.left, place),
                    BinaryOp::Or => self.statement(&binary.left, Place::TESTED),
                    BinaryOp::Pipe | BinaryOp::PipeAll => {
                        self.writers(&binary.left, binary.op_span.start.offset(), place)
                    }
                }
                self.statement(&binary.right, place);
            }
            Command::Compound(compound) => {
                let end = statement.span.end.offset();
                self.compound(compound, end, place.in_block())
            }
            Command::Function(function) => {
                self.statement(&function.body, Place(Some(Enclosure::Function)))
            }
            // An assignment ends with the status of its last `$(…)`.
            Command::Simple(simple) => {
                for assignment in &simple.assignments {
                    if let AssignmentValue::Scalar(word) = &assignment.value {
                        self.substitutions(&word.parts);
                    }
                }
            }
            _ => {}
        }
    }

    fn substitutions(&mut self, parts: &[WordPartNode]) {
        for part in parts {
            match &part.kind {
                WordPart::CommandSubstitution { body, .. } => self.list(&body.stmts, Place::TESTED),
                WordPart::DoubleQuoted { parts, .. } => self.substitutions(parts),
                _ => {}
            }
        }
    }

    /// `stages` is all of a pipeline before the `|` at `pipe`.
    fn writers(&mut self, stages: &Stmt, pipe: usize, place: Place) {
        let last = match &stages.command {
            Command::Binary(binary) => {
                self.writers(&binary.left, binary.op_span.start.offset(), place);
                &*binary.right
            }
            _ => stages,
        };
        // Inside backticks with escapes, the parser's offsets are not those of the source.
        if self.source.get(pipe..).is_some_and(|rest| rest.starts_with('|')) {
            let start = self.start(last);
            self.found.extend([(start, Seam::WriterStarts), (pipe, Seam::WriterEnds(start..pipe))]);
            self.statement(last, place.in_writer());
        }
    }

    fn compound(&mut self, compound: &CompoundCommand, end: usize, place: Place) {
        match compound {
            CompoundCommand::If(it) => {
                let others = it.elif_branches.iter().map(|(condition, body)| (condition, body));
                for (condition, body) in
                    [(&it.condition, &it.then_branch)].into_iter().chain(others)
                {
                    self.list(&condition.stmts, Place::TESTED);
                    self.list(&body.stmts, place);
                }
                it.else_branch.iter().for_each(|body| self.list(&body.stmts, place));
            }
            CompoundCommand::While(it) => {
                self.list(&it.condition.stmts, Place::TESTED);
                self.repeated(&it.body.stmts, end, place);
            }
            CompoundCommand::Until(it) => {
                self.list(&it.condition.stmts, Place::TESTED);
                self.repeated(&it.body.stmts, end, place);
            }
            CompoundCommand::For(it) => self.repeated(&it.body.stmts, end, place),
            CompoundCommand::ArithmeticFor(it) => self.repeated(&it.body.stmts, end, place),
            CompoundCommand::Case(it) => {
                it.cases.iter().for_each(|case| self.list(&case.body.stmts, place))
            }
            CompoundCommand::Subshell(body) | CompoundCommand::BraceGroup(body) => {
                self.list(&body.stmts, place)
            }
            CompoundCommand::Time(it) => {
                it.command.iter().for_each(|timed| self.statement(timed, place))
            }
            _ => {}
        }
    }

    /// A loop's body, whose last line ends once in every round.
    fn repeated(&mut self, body: &[Stmt], end: usize, place: Place) {
        self.list(body, place);
        let Some(last) = body.last() else { return };
        let after_body = last.span.end.offset().min(end);
        let mut closings = self.source[after_body..end].rmatch_indices("done");
        let opens_line = |(at, _): &(usize, _)| {
            self.source[..after_body + at].trim_end_matches([' ', '\t']).ends_with('\n')
        };
        if let Some((at, _)) = closings.find(opens_line) {
            self.line_end(last, after_body + at, place);
        }
    }

    /// Where a statement's text starts. The parser's own span leaves out an opening bracket.
    fn start(&self, statement: &Stmt) -> usize {
        let first = match &statement.command {
            Command::Binary(binary) => self.start(&binary.left),
            Command::Compound(
                CompoundCommand::Subshell(body) | CompoundCommand::BraceGroup(body),
            ) if let Some(first) = body.stmts.first() => self.bracket_before(self.start(first)),
            _ => statement.span.start.offset(),
        };
        match self.source[..first].trim_end().strip_suffix('!') {
            Some(before) if statement.negated => before.len(),
            _ => first,
        }
    }

    /// Only blank lines and comments can stand between a bracket and its first command.
    fn bracket_before(&self, offset: usize) -> usize {
        let mut before = self.source[..offset].trim_end();
        loop {
            let line_start = before.rfind('\n').map_or(0, |at| at + 1);
            let line = &before[line_start..];
            let is_comment = line.trim_start().starts_with('#');
            match line.rfind('#') {
                _ if !is_comment && line.ends_with(['(', '{']) => return before.len() - 1,
                Some(comment) => before = before[..line_start + comment].trim_end(),
                None => return offset,
            }
        }
    }
}

/// `ready && break` in a loop or a function is an `if` in short, and is meant to fail at times.
fn is_conditional_jump(statement: &Stmt) -> bool {
    let Command::Binary(binary) = &statement.command else { return false };
    let jumps = matches!(
        binary.right.command,
        Command::Builtin(
            BuiltinCommand::Break(_)
                | BuiltinCommand::Continue(_)
                | BuiltinCommand::Return(_)
                | BuiltinCommand::Exit(_)
        )
    );
    binary.op == BinaryOp::And && jumps
}
