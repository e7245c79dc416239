//! What a command line starts, in a form that compares equal wherever it is run.

use super::{Start, parts, read};

#[derive(Debug, Default)]
pub struct Invocations {
    /// The words of each call, without wrappers. `None` if the line cannot be read.
    pub calls: Option<Vec<Vec<String>>>,
    /// Every program as it is spelled, wrappers too.
    pub programs: Vec<String>,
}

impl Invocations {
    pub fn of(source: &str) -> Self {
        let start = Start { cwd: ".".into(), root: ".".into(), home: None, temp: "tmp".into() };
        let calls = read(source, start).ok().map(|script| {
            let calls = script.calls.into_iter().filter(|call| !call.words.is_empty());
            Vec::from_iter(
                calls.map(|call| Vec::from_iter(call.words.into_iter().map(|it| it.text))),
            )
        });
        let first_word =
            |part: String| shlex::split(&part)?.into_iter().find(|word| !word.contains('='));
        let mut programs = Vec::from_iter(parts(source).into_iter().filter_map(first_word));
        programs.extend(calls.iter().flatten().map(|words| words[0].clone()));
        programs.sort();
        programs.dedup();
        Self { calls, programs }
    }
}
