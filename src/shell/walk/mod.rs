//! Follows a syntax tree as the shell would, keeping track of the folder and simple variables.
//! Every branch is taken, since any of them may run.

mod expand;

use super::{
    Call, Output, Script, Unreadable, Word,
    syntax::{self, DEPTH_LIMIT},
    word::UNKNOWN,
    wrappers::{self, Inner},
};
use shuck_ast as ast;
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

const STEP_LIMIT: usize = 20_000;

/// What the shell knows when it starts.
pub struct Start {
    pub cwd: PathBuf,
    pub root: PathBuf,
    pub home: Option<PathBuf>,
    pub temp: PathBuf,
}

pub fn read(source: &str, start: Start) -> Result<Script, Unreadable> {
    syntax::within_limits(source, move |source| {
        let known = [
            ("HOME", start.home.as_ref()),
            ("TMPDIR", Some(&start.temp)),
            ("CLAUDE_PROJECT_DIR", Some(&start.root)),
        ];
        let variables = known
            .into_iter()
            .filter_map(|(name, path)| {
                Some((name.to_owned(), Word::plain(path?.to_string_lossy())))
            })
            .collect();
        let mut walk = Walk {
            start: &start,
            script: Script::default(),
            variables,
            cwd: Some(start.cwd.as_path().into()),
            previous: None,
            depth: 0,
            steps_left: STEP_LIMIT,
        };
        walk.source(source, &Call::default())?;
        Ok(walk.script)
    })
}

type Step<T = ()> = Result<T, Unreadable>;

struct Walk<'a> {
    start: &'a Start,
    script: Script,
    variables: HashMap<String, Word>,
    cwd: Option<Arc<Path>>,
    /// Where `cd -` and `popd` lead.
    previous: Option<Arc<Path>>,
    depth: usize,
    steps_left: usize,
}

impl Walk<'_> {
    /// Text counts too, or variables that double in size would take all memory.
    fn spend(&mut self, steps: usize, bytes: usize) -> Step {
        self.steps_left =
            self.steps_left.checked_sub(steps + bytes / 512).ok_or(Unreadable::TooMany)?;
        Ok(())
    }

    fn deeper(&mut self, job: impl FnOnce(&mut Self) -> Step) -> Step {
        self.depth += 1;
        let result = if self.depth > DEPTH_LIMIT { Err(Unreadable::TooDeep) } else { job(self) };
        self.depth -= 1;
        result
    }

    fn subshell(&mut self, job: impl FnOnce(&mut Self) -> Step) -> Step {
        let cwd = self.cwd.clone();
        self.deeper(job)?;
        self.cwd = cwd;
        Ok(())
    }

    /// `around` carries the input, output and place that the commands inherit.
    fn source(&mut self, source: &str, around: &Call) -> Step {
        self.spend(1, source.len())?;
        self.statements(&syntax::parse(source)?.stmts, source, around)
    }

    fn statements<'s>(
        &mut self,
        statements: impl IntoIterator<Item = &'s ast::Stmt>,
        source: &str,
        around: &Call,
    ) -> Step {
        for statement in statements {
            let mut fed_by = around.fed_by;
            for (link, piped) in syntax::chain(statement) {
                let output = if piped { Output::Pipe } else { around.output.clone() };
                self.command(
                    link,
                    source,
                    Call {
                        output,
                        fed_by,
                        input: around.input.clone(),
                        elsewhere: around.elsewhere,
                        ..Call::default()
                    },
                )?;
                fed_by = if piped { self.script.calls.len().checked_sub(1) } else { around.fed_by };
            }
        }
        Ok(())
    }

    fn command(&mut self, statement: &ast::Stmt, source: &str, mut call: Call) -> Step {
        self.spend(1, 0)?;
        for redirect in &statement.redirects {
            self.redirect(redirect, source, &mut call)?;
        }
        match &statement.command {
            ast::Command::Simple(simple) => {
                for word in std::iter::once(&simple.name)
                    .chain(&simple.args)
                    .filter(|word| !word.span.slice(source).is_empty())
                {
                    call.words.extend(self.fields(word, source)?);
                }
                for assignment in &simple.assignments {
                    self.assign(assignment, source, call.words.is_empty())?;
                }
                return self.call(call);
            }
            ast::Command::Decl(declaration) => {
                call.words.push(Word::plain(declaration.variant.as_str()));
                for operand in &declaration.operands {
                    match operand {
                        ast::DeclOperand::Assignment(assignment) => {
                            self.assign(assignment, source, true)?;
                            call.words.push(Word::unknown());
                        }
                        ast::DeclOperand::Flag(word) | ast::DeclOperand::Dynamic(word) => {
                            call.words.push(self.word(word, source)?)
                        }
                        ast::DeclOperand::Name(name) => {
                            call.words.push(Word::plain(name.name.as_str()))
                        }
                    }
                }
                return self.call(call);
            }
            ast::Command::Compound(compound) => self.compound(compound, source, &call)?,
            ast::Command::Function(function) => {
                self.subshell(|walk| walk.statements([&*function.body], source, &call))?
            }
            _ => {}
        }
        if call.writes.is_empty() { Ok(()) } else { self.call(call) }
    }

    fn compound(&mut self, compound: &ast::CompoundCommand, source: &str, around: &Call) -> Step {
        let body = |walk: &mut Self| walk.statements(syntax::inside(compound), source, around);
        match compound {
            ast::CompoundCommand::Subshell(_) => self.subshell(body),
            ast::CompoundCommand::For(each) => {
                let mut values = Vec::new();
                for word in each.words.iter().flatten() {
                    values.extend(self.fields(word, source)?);
                }
                values.extend(values.is_empty().then(Word::unknown));
                for value in values {
                    self.variables.extend(each.targets.iter().filter_map(|target| {
                        Some((target.name.as_ref()?.to_string(), value.clone()))
                    }));
                    self.subshell(body)?;
                }
                Ok(())
            }
            ast::CompoundCommand::Case(case) => {
                self.word(&case.word, source).and_then(|_| self.deeper(body))
            }
            ast::CompoundCommand::Conditional(test) => {
                let mut pending = vec![&test.expression];
                while let Some(expression) = pending.pop() {
                    match expression {
                        ast::ConditionalExpr::Binary(both) => {
                            pending.extend([&*both.left, &*both.right])
                        }
                        ast::ConditionalExpr::Unary(one) => pending.push(&one.expr),
                        ast::ConditionalExpr::Parenthesized(one) => pending.push(&one.expr),
                        ast::ConditionalExpr::Word(word) => drop(self.word(word, source)?),
                        _ => {}
                    }
                }
                Ok(())
            }
            _ => self.deeper(body),
        }
    }

    fn assign(&mut self, assignment: &ast::Assignment, source: &str, lasting: bool) -> Step {
        let value = match &assignment.value {
            ast::AssignmentValue::Scalar(word) if !assignment.append => self.word(word, source)?,
            _ => Word::unknown(),
        };
        if lasting {
            self.variables.insert(assignment.target.name.to_string(), value);
        }
        Ok(())
    }

    fn redirect(&mut self, redirect: &ast::Redirect, source: &str, call: &mut Call) -> Step {
        use ast::RedirectKind as Kind;
        let target = match &redirect.target {
            ast::RedirectTarget::Word(word) => self.word(word, source)?,
            ast::RedirectTarget::Heredoc(document) => self.here_document(&document.body, source)?,
        };
        match redirect.kind {
            Kind::Input => call.reads.push(target),
            Kind::HereDoc | Kind::HereDocStrip | Kind::HereString => {
                call.input = Some(target.into())
            }
            Kind::DupInput => {}
            Kind::DupOutput if target.text == "-" || target.text.parse::<u8>().is_ok() => {}
            _ if ["/dev/stdout", "/dev/stderr", "/dev/tty"].contains(&target.text.as_str()) => {}
            kind => {
                if redirect.fd.is_none_or(|fd| fd == 1) {
                    call.output = Output::File;
                }
                call.writes
                    .extend((target.text != "/dev/null").then_some((target, kind == Kind::Append)));
            }
        }
        Ok(())
    }

    fn call(&mut self, mut call: Call) -> Step {
        self.spend(call.words.len(), call.words.iter().map(|word| word.text.len()).sum())?;
        call.cwd = self.cwd.clone();
        let Some(wrapped) = wrappers::unwrap(&call, &self.script) else {
            self.builtin(&call);
            self.script.calls.push(call);
            return Ok(());
        };
        let around = Call {
            output: call.output.clone(),
            fed_by: call.fed_by,
            elsewhere: call.elsewhere || wrapped.elsewhere,
            ..Call::default()
        };
        let (input, reads) = (call.input.take(), std::mem::take(&mut call.reads));
        // A shell that reads its script from standard input has used that input up.
        let script_input = |text: &str| input.clone().filter(|input| input.text != text);
        if !call.writes.is_empty() {
            self.script.calls.push(Call { words: Vec::new(), ..call });
        }
        self.subshell(|walk| {
            if let Some(folder) = &wrapped.folder {
                walk.cwd = folder.path(walk.cwd.as_deref()).map(Into::into);
            }
            wrapped.inner.into_iter().try_for_each(|inner| match inner {
                Inner::Words(words) => walk.call(Call {
                    words,
                    input: input.clone(),
                    reads: reads.clone(),
                    ..around.clone()
                }),
                Inner::Source(text) => walk.source(
                    &text.replace(UNKNOWN, "${_unknown}"),
                    &Call { input: script_input(&text), ..around.clone() },
                ),
            })
        })
    }

    fn builtin(&mut self, call: &Call) {
        match call.program() {
            "cd" | "pushd" | "popd" => {
                let options = call.options("");
                let target = match options.operands.first().copied() {
                    _ if call.program() == "popd" || options.operand(0) == "-" => {
                        self.previous.clone()
                    }
                    Some(word) => word.path(call.folder()).map(Into::into),
                    None => self.start.home.as_deref().map(Into::into),
                };
                self.previous = std::mem::replace(&mut self.cwd, target);
            }
            "set" if call.args().first().is_some_and(|word| word.text == "--") => {
                for (number, word) in (1..).zip(&call.args()[1..]) {
                    let word = Word { glob: word.text.contains('*'), ..word.clone() };
                    self.variables
                        .extend([(number.to_string(), word.clone()), ("@".to_owned(), word)]);
                }
            }
            "read" => {
                let value = call.fed_by.and_then(|index| {
                    wrappers::listed_by(&self.script.calls[index]).into_iter().next()
                });
                self.variables.extend(
                    call.options("d p n t u a").operands.iter().map(|name| {
                        (name.text.clone(), value.clone().unwrap_or_else(Word::unknown))
                    }),
                );
            }
            _ => {}
        }
    }
}
