//! Checks as people write them: a command, and then what should come of it.

use super::{Expect, Found, Given, Part};
use crate::{
    markdown::{Block, Field, Kind},
    shell,
    text::{Label, words::among},
    work::plan::expectation::Expectation,
};

use std::ops::Range;

/// How a command is brought in.
#[derive(Clone, Copy, PartialEq)]
enum Lead {
    /// `Verify:` with nothing else on the line, which is a check whatever it runs.
    Verify,
    /// `Verify:` with words after the command.
    VerifyInWords,
    /// `Verification:` with nothing else on the line, which is as often followed by a name.
    Verification,
    Run,
    /// "Run `…`" in a sentence, or a fence above `Expected:`. It counts only if it is a check.
    Unlabelled,
}

/// Some commands that share one expectation.
struct Group {
    lead: Lead,
    commands: Vec<String>,
    owner: Option<usize>,
    said: Option<Expectation>,
    /// An `Expected:` is still to come, and would be theirs.
    is_open: bool,
}

pub fn find(parts: &[Part]) -> Vec<Found> {
    let mut groups = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let later = &parts[index + 1..];
        if part.block.is_code() {
            let is_labelled =
                index > 0 && parts[index - 1].fields.last().is_some_and(is_bare_label);
            groups.extend(Group::of_fence(part, later).filter(|_| !is_labelled));
            continue;
        }
        let mut unread = 0;
        for field in &part.fields {
            groups_in_prose(part, unread..field.start, later, &mut groups);
            unread = field.value.end;
            if field.label == Label::ANY_EXPECTED {
                let last = groups.last_mut().filter(|it| it.is_open && it.owner == part.owner);
                last.into_iter().for_each(|group| group.close(field, later));
            } else if [Label::VERIFY, Label::VERIFICATION, Label::RUN].contains(&field.label) {
                groups.push(Group::labelled(part, field, later));
            }
        }
        groups_in_prose(part, unread..part.block.text.len(), later, &mut groups);
    }
    groups.into_iter().flat_map(Group::found).collect()
}

/// The commands that have no label, in one stretch of a block.
fn groups_in_prose(part: &Part, stretch: Range<usize>, later: &[Part], groups: &mut Vec<Group>) {
    let block = part.block;
    let is_taken = |groups: &[Group]| {
        groups.last().is_some_and(|it| {
            it.is_open && it.owner == part.owner && it.lead != Lead::Unlabelled && it.said.is_none()
        })
    };
    let mut codes = block.codes.iter().filter(|it| stretch.contains(&it.start)).peekable();
    let mut from = stretch.start;
    while let Some(code) = codes.next() {
        let before = &block.text[std::mem::replace(&mut from, code.end + 1)..code.start - 1];
        let is_run = says_run(before, &block.text[code.end + 1..]);
        let is_command = |code: &Range<usize>| {
            let text = block.text[code.clone()].trim();
            shell::looks_like_command(text) || (is_run && text.ends_with(".sh"))
        };
        let ends_stretch = codes_end(block, code.end, stretch.end);
        let opens_step = code.start == 1 && block.mark.is_some();
        if !(is_run || ends_stretch || opens_step) || !is_command(code) || is_taken(groups) {
            continue;
        }
        let mut commands = vec![block.text[code.clone()].trim().to_owned()];
        let is_joined = |from: usize, to: &Range<usize>| {
            among(
                "and then 및 와 과",
                block.text[from..to.start - 1].trim_matches([' ', '\n', ',']),
            ) || block.text[from..to.start - 1].trim() == ","
        };
        while let Some(next) = codes.next_if(|it| is_joined(from, it) && is_command(it)) {
            commands.push(block.text[next.clone()].trim().to_owned());
            from = next.end + 1;
        }
        // What is said after another command is about that one.
        let other = codes.clone().take(8).find(|it| is_command(it));
        let rest = &block.text[from..other.map_or(stretch.end, |it| it.start - 1)];
        let is_result = |it: &Expectation| !it.is_empty() && it.is_a_result();
        // "Verify that the tests pass: `…`"
        let opening = before.split_whitespace().next().unwrap_or("").to_lowercase();
        let leads_in = ends_stretch
            && before.trim_end().ends_with(':')
            && among("verify confirm ensure run", &opening);
        let is_last = other.is_none() && stretch.end == block.text.len();
        let said = Some(Expectation::new(rest))
            .filter(is_result)
            .or_else(|| {
                leads_in
                    .then(|| Expectation::new(before))
                    .filter(|it| is_result(it) && it.verdict().is_some())
            })
            .or_else(|| {
                later
                    .first()
                    .filter(|it| is_last && opens_with_expected(it))
                    .and_then(|_| said_in(later))
            });
        groups.push(Group::unlabelled(part, commands, said));
    }
}

/// "Run `…`", or "`…`를 실행".
fn says_run(before: &str, after: &str) -> bool {
    let verb = before.trim_end().trim_end_matches(':').rsplit([' ', '\n', '(', '-']).next();
    verb.is_some_and(|verb| ["run", "rerun"].iter().any(|it| it.eq_ignore_ascii_case(verb)))
        || after.trim_start_matches(['을', '를', ' ']).starts_with("실행")
}

/// Whether only signs stand between a piece of code and the end of its stretch.
fn codes_end(block: &Block, code_end: usize, stretch_end: usize) -> bool {
    !block.text[code_end..stretch_end].contains(char::is_alphanumeric)
}

fn opens_with_expected(part: &Part) -> bool {
    part.block.mark.is_none()
        && !part.block.is_code()
        && Label::ANY_EXPECTED.opens(&part.block.text)
}

/// What the next block says, if that is a result and has no label that we know.
fn said_in(later: &[Part]) -> Option<Expectation> {
    let Part { block, fields, .. } = later.first().filter(|it| it.block.mark.is_none())?;
    let text = &block.text[..fields.first().map_or(block.text.len(), |it| it.start)];
    let said = Expectation::new(text);
    (block.kind == Kind::Paragraph && !said.is_empty() && said.is_a_result()).then_some(said)
}

fn is_bare_label(field: &Field) -> bool {
    field.text().is_empty()
}

impl Group {
    fn unlabelled(part: &Part, commands: Vec<String>, said: Option<Expectation>) -> Self {
        Self { lead: Lead::Unlabelled, commands, owner: part.owner, said, is_open: true }
    }

    /// A fence with `Expected:` right under it. One that opens with `#!` is a file to be written.
    fn of_fence(part: &Part, later: &[Part]) -> Option<Self> {
        later.first().filter(|next| opens_with_expected(next) && next.owner == part.owner)?;
        let text = part.block.shell_text().filter(|text| !text.starts_with("#!"))?;
        text.lines()
            .any(shell::looks_like_command)
            .then(|| Self::unlabelled(part, vec![text], said_in(later)))
    }

    fn labelled(part: &Part, field: &Field, later: &[Part]) -> Self {
        let given = Given::in_field(field, part.block, later.first().map(|it| it.block));
        let lead = match (field.label == Label::VERIFY, given.is_alone) {
            (true, true) => Lead::Verify,
            (true, false) => Lead::VerifyInWords,
            (false, true) if field.label == Label::VERIFICATION => Lead::Verification,
            (false, _) => Lead::Run,
        };
        let rest = Expectation::new(field.after_leading_code());
        let said = match lead {
            Lead::Verify | Lead::Verification => None,
            _ if !rest.is_empty() => Some(rest).filter(Expectation::is_a_result),
            _ if field.value.end < part.block.text.len() => None,
            _ => said_in(&later[usize::from(given.fence.is_some())..]),
        };
        Self { lead, commands: given.commands, owner: part.owner, said, is_open: true }
    }

    /// An `Expected:` with nothing after it is followed by a list, or by the output itself.
    fn close(&mut self, expected: &Field, later: &[Part]) {
        let below = later
            .first()
            .map(|it| it.block)
            .filter(|it| it.mark.is_none() && it.heading_level().is_none());
        self.is_open = false;
        self.said = match below.filter(|_| expected.text().is_empty()) {
            // A sample of output is seldom exact, and `Verify:` would be held to it.
            Some(block) if block.is_code() && self.lead == Lead::Verify => None,
            Some(first) => {
                let is_listed =
                    |it: &&Block| it.opens_item && it.mark.is_none() && it.depth == first.depth;
                let others = later[1..]
                    .iter()
                    .map(|it| it.block)
                    .take_while(|it| first.opens_item && is_listed(it));
                Expectation::of_list(
                    [first].into_iter().chain(others).map(|it| Expectation::new(&it.text)),
                )
            }
            None => Some(Expectation::new(expected.text())),
        };
    }

    fn found(self) -> Vec<Found> {
        let (lead, said) = (self.lead, self.said.as_ref());
        let (count, verdict) = (self.commands.len(), said.and_then(Expectation::verdict));
        let each = |(index, command): (usize, String)| {
            // What is printed is said of the last command.
            let is_verify = !matches!(lead, Lead::Run | Lead::Unlabelled) && index + 1 == count;
            let prints = said.filter(|_| is_verify).and_then(|it| it.printed(&command));
            let expect = if prints.is_some() { Some(Expect::Pass) } else { verdict };
            let expect = match lead {
                Lead::Verify => expect.or(Some(Expect::Pass)),
                Lead::VerifyInWords | Lead::Verification
                    if !shell::looks_like_command(&command) =>
                {
                    None
                }
                Lead::Verification => {
                    expect.or(Some(Expect::Pass)).filter(|_| is_safe_to_repeat(&command))
                }
                _ => expect.filter(|_| is_safe_to_repeat(&command)),
            };
            let found = Found { owner: self.owner, command, expect, prints };
            (expect.is_some() || lead != Lead::Unlabelled).then_some(found)
        };
        self.commands.into_iter().enumerate().filter_map(each).collect()
    }
}

/// `<id>` is for a reader to fill in, and a redirection to the shell.
pub fn is_safe_to_repeat(command: &str) -> bool {
    let is_blank = |rest: &str| {
        rest.split_once('>').is_some_and(|(name, _)| {
            name.starts_with(char::is_alphabetic)
                && name.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c))
        })
    };
    let unquoted = command.split(['\'', '"']).step_by(2);
    !unquoted.flat_map(|text| text.split('<').skip(1)).any(is_blank)
        && shell::effect(command).is_none()
}
