//! Checks as people write them: a command, and then what should come of it.

use super::{Expect, Found, Given, Part};
use crate::{
    markdown::{Block, Field, Kind},
    shell,
    text::Label,
    work::plan::expectation::Expectation,
};

/// How a command is brought in.
#[derive(Clone, Copy, PartialEq)]
enum Lead {
    /// `Verify:` with nothing else on the line, which is a check whatever it runs.
    Verify,
    /// `Verify:` with words after the command.
    VerifyInWords,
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
            } else if field.label == Label::VERIFY || field.label == Label::RUN {
                groups.push(Group::labelled(part, field, later));
            }
        }
        groups_in_prose(part, unread..part.block.text.len(), later, &mut groups);
    }
    groups.into_iter().flat_map(Group::found).collect()
}

/// The commands that have no label, in one stretch of a block.
fn groups_in_prose(
    part: &Part,
    stretch: std::ops::Range<usize>,
    later: &[Part],
    groups: &mut Vec<Group>,
) {
    let block = part.block;
    let is_taken = |groups: &[Group]| {
        groups.last().is_some_and(|it| {
            it.is_open && it.owner == part.owner && it.lead != Lead::Unlabelled && it.said.is_none()
        })
    };
    let mut codes = block.codes.iter().filter(|it| stretch.contains(&it.start));
    while let Some(code) = codes.next() {
        let (before, after) =
            (&block.text[stretch.start..code.start - 1], &block.text[code.end + 1..]);
        let verb = before
            .trim_end()
            .trim_end_matches(':')
            .rsplit([' ', '\n', '(', '-'])
            .next()
            .unwrap_or("");
        let korean = after.trim_start_matches(['을', '를', ' ']).strip_prefix("실행");
        let is_run = verb.eq_ignore_ascii_case("run")
            || verb.eq_ignore_ascii_case("rerun")
            || korean.is_some();
        let ends_stretch =
            || codes_end(block, code.end, stretch.end) && stretch.end < block.text.len();
        let command = block.text[code.clone()].trim();
        if !(is_run || ends_stretch()) || !shell::looks_like_command(command) || is_taken(groups) {
            continue;
        }
        // What is said after another command is about that one.
        let other = codes.clone().find(|it| shell::looks_like_command(&block.text[(*it).clone()]));
        let rest = &block.text[code.end + 1..other.map_or(stretch.end, |it| it.start - 1)];
        let said = Some(Expectation::new(rest)).filter(|it| !it.is_empty() && it.is_a_result());
        let said = said.or_else(|| {
            later
                .first()
                .filter(|it| other.is_none() && opens_with_expected(it))
                .and_then(|_| said_in(later))
        });
        groups.push(Group::unlabelled(part, command.to_owned(), said));
    }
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
    fn unlabelled(part: &Part, command: String, said: Option<Expectation>) -> Self {
        Self {
            lead: Lead::Unlabelled,
            commands: vec![command],
            owner: part.owner,
            said,
            is_open: true,
        }
    }

    /// A fence with `Expected:` right under it. One that opens with `#!` is a file to be written.
    fn of_fence(part: &Part, later: &[Part]) -> Option<Self> {
        later.first().filter(|next| opens_with_expected(next) && next.owner == part.owner)?;
        let text = part.block.shell_text().filter(|text| !text.starts_with("#!"))?;
        text.lines()
            .any(shell::looks_like_command)
            .then(|| Self::unlabelled(part, text, said_in(later)))
    }

    fn labelled(part: &Part, field: &Field, later: &[Part]) -> Self {
        let given = Given::in_field(field, part.block, later.first().map(|it| it.block));
        let lead = match (field.label == Label::VERIFY, given.is_alone) {
            (true, true) => Lead::Verify,
            (true, false) => Lead::VerifyInWords,
            (false, _) => Lead::Run,
        };
        let rest = Expectation::new(field.after_leading_code());
        let said = match lead {
            Lead::Verify => None,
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
            Some(block) => Some(Expectation::new(&block.text)),
            None => Some(Expectation::new(expected.text())),
        };
    }

    fn found(self) -> Vec<Found> {
        let (lead, said) = (self.lead, self.said.as_ref());
        let (count, verdict) = (self.commands.len(), said.and_then(Expectation::verdict));
        let each = |(index, command): (usize, String)| {
            // What is printed is said of the last command.
            let is_verify =
                matches!(lead, Lead::Verify | Lead::VerifyInWords) && index + 1 == count;
            let prints = said.filter(|_| is_verify).and_then(|it| it.printed(&command));
            let expect = if prints.is_some() { Some(Expect::Pass) } else { verdict };
            let expect = match lead {
                Lead::Verify => expect.or(Some(Expect::Pass)),
                Lead::VerifyInWords if !shell::looks_like_command(&command) => None,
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
