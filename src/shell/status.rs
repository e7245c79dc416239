//! What a command's exit status can tell.

use super::syntax;
use crate::text::words::among;
use shuck_ast::{BinaryOp, BuiltinCommand, Command, CompoundCommand, Stmt, StmtTerminator};

/// They end with 0 whatever they find.
const CONTENT: &str = "true : echo printf pwd date sleep set";

/// Whether a check ends with 0 whatever it finds. It runs with `pipefail`, and each of its lines counts.
pub fn cannot_fail(source: &str) -> bool {
    syntax::within_limits(source, |source| {
        let stops_early = source.contains('\n') || source.contains("set -e");
        Ok(Judge { source, stops_early }.list(&syntax::parse(source)?.stmts))
    })
    .unwrap_or(false)
}

struct Judge<'a> {
    source: &'a str,
    stops_early: bool,
}

impl Judge<'_> {
    fn list(&self, statements: &[Stmt]) -> bool {
        let counts = |it: &&Stmt| self.stops_early || it.span.slice(self.source).contains("exit");
        let (last, earlier) = statements.split_last().unzip();
        earlier.unwrap_or_default().iter().filter(counts).chain(last).all(|it| self.statement(it))
    }

    fn statement(&self, statement: &Stmt) -> bool {
        let text = |word: &shuck_ast::Word| word.span.slice(self.source);
        match &statement.command {
            _ if matches!(statement.terminator, Some(StmtTerminator::Background(_))) => true,
            _ if statement.negated => false,
            Command::Binary(binary) => match binary.op {
                BinaryOp::Or if binary.left.span.slice(self.source).contains("exit") => false,
                BinaryOp::Or => self.statement(&binary.left) || self.statement(&binary.right),
                _ => self.statement(&binary.left) && self.statement(&binary.right),
            },
            Command::Simple(simple) => among(CONTENT, text(&simple.name)),
            Command::Builtin(BuiltinCommand::Exit(exit)) => {
                exit.code.as_ref().is_some_and(|code| text(code) == "0")
            }
            Command::Compound(CompoundCommand::If(it)) => {
                let others = it.elif_branches.iter().map(|(_, body)| body).chain(&it.else_branch);
                [&it.then_branch].into_iter().chain(others).all(|body| self.list(&body.stmts))
            }
            Command::Compound(
                CompoundCommand::Subshell(body) | CompoundCommand::BraceGroup(body),
            ) => self.list(&body.stmts),
            _ => false,
        }
    }
}

/// The commands of `a && b`, each as its words, if an exit status of 0 says that all of them ended
/// with 0. Redirections are left out.
pub fn conjunction(source: &str) -> Option<Vec<Vec<String>>> {
    let read = |source: &str| {
        let script = syntax::parse(source)?;
        Ok(match &script.stmts[..] {
            [statement] => conjuncts(statement, source),
            _ => None,
        })
    };
    syntax::within_limits(source, read).ok()?
}

fn conjuncts(statement: &Stmt, source: &str) -> Option<Vec<Vec<String>>> {
    let (mut commands, mut pending) = (Vec::new(), vec![statement]);
    while let Some(link) = pending.pop() {
        if link.negated || matches!(link.terminator, Some(StmtTerminator::Background(_))) {
            return None;
        }
        match &link.command {
            Command::Binary(binary) if binary.op == BinaryOp::And => {
                pending.extend([&*binary.right, &*binary.left])
            }
            Command::Simple(simple) => {
                let settings = simple.assignments.iter().map(|it| it.span);
                let words = [&simple.name].into_iter().chain(&simple.args).map(|it| it.span);
                commands.push(settings.chain(words).map(|it| it.slice(source).into()).collect());
            }
            _ => return None,
        }
    }
    Some(commands)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_check_that_always_ends_with_0_is_known() {
        for check in [
            "true",
            "echo ok",
            "test -f a || echo 0",
            "npm test || true",
            "npm test; echo done",
            "a && echo yes || echo no",
            "a || exit 0",
            "if a; then echo yes; else echo no; fi",
            "(a || :) && echo ok",
            "a &",
            "a || true\nb || true",
        ] {
            assert!(cannot_fail(check), "{check}");
        }
        for check in [
            "a",
            "a && echo ok",
            "a | tail",
            "a || exit 1",
            "a || exit 1; echo ok",
            "a || { echo no; exit 1; }",
            "a && exit 1 || true",
            "a\necho ok",
            "! true",
            "echo a | grep b",
            "if a; then false; fi",
            "a || b",
        ] {
            assert!(!cannot_fail(check), "{check}");
        }
    }

    #[test]
    fn only_and_passes_every_status_on() {
        let read =
            |source| conjunction(source).map(|all| all.iter().map(|it| it.join(" ")).collect());
        assert_eq!(
            read("cd a &&  CI=1 b  c 2>&1"),
            Some(vec!["cd a".to_owned(), "CI=1 b c".into()])
        );
        for source in ["a | tail", "a || true", "a; b", "a\nb", "! a", "a &"] {
            assert_eq!(read(source), None, "{source}");
        }
    }
}
