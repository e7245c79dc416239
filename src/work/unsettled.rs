//! What a document leaves open. A person is told before they approve it, and the agent when it
//! writes it. An error refuses the approval unless that is forced.

use super::{
    Doc, Document, Work,
    plan::{Expect, Plan},
    spec::{RequirementId, Spec},
};
use crate::{
    finding::{Code, Finding},
    markdown::{Block, Outline, escape},
    messages as msg, shell,
    text::{Label, words},
};
use std::{collections::BTreeSet, ops::Range};

const QUOTES: [(char, char); 7] =
    [('"', '"'), ('“', '”'), ('‘', '’'), ('\'', '\''), ('「', '」'), ('『', '』'), ('«', '»')];

impl Work {
    pub fn unsettled(&self, document: &Document) -> Vec<Finding> {
        let mut findings = of_document(document, &self.plan);
        if document.doc == Doc::Plan {
            findings.extend(unknown_requirements(document, &self.plan, &self.spec));
            findings.extend(self.unchecked_requirements());
        }
        findings
    }

    /// One that no task cites is an error of its own.
    fn unchecked_requirements(&self) -> impl Iterator<Item = Finding> {
        let has_check: Vec<_> =
            self.plan.tasks.iter().map(|it| !self.lasting_checks(it).is_empty()).collect();
        let lacks_check = move |id: &RequirementId| {
            let mut tasks = self.plan.tasks_for(*id).peekable();
            tasks.peek().is_some() && !tasks.any(|task| has_check[task.number - 1])
        };
        self.spec.requirements.iter().filter(move |(id, _)| lacks_check(id)).map(|(id, it)| {
            let message = msg::requirement_has_no_check(id);
            Finding::warning(Code::UncheckedRequirement, self.path_of(Doc::Spec), message)
                .at(it.line)
        })
    }
}

/// What can be told without the other documents. `plan` is read only if the document is one.
pub fn of_document(document: &Document, plan: &Plan) -> Vec<Finding> {
    let mut findings = placeholders(document);
    if document.doc != Doc::Plan {
        return findings;
    }
    for step in &plan.steps {
        let by_status =
            step.checks.iter().filter(|it| it.expect == Expect::Pass && it.prints.is_none());
        findings.extend(by_status.filter(|check| shell::cannot_fail(&check.command)).map(
            |check| {
                let message =
                    msg::check_cannot_fail(escape::code(&words::shorten(&check.command, 60)));
                Finding::warning(Code::CheckCannotFail, &document.path, message).at(step.line)
            },
        ));
    }
    findings.extend(document.outline.leaks.iter().filter_map(|lines| {
        let from = plan.steps.partition_point(|step| step.line < lines.start);
        let count = plan.steps[from..].partition_point(|step| step.line < lines.end);
        let message = msg::steps_may_have_leaked(msg::count(count, msg::Noun::Step), lines.start);
        let finding = Finding::warning(Code::LeakedFromFence, &document.path, message);
        (count > 0).then(|| finding.at(plan.steps[from].line).fix(msg::use_a_longer_fence()))
    }));
    findings
}

/// Without a spec, an R number is the plan's own.
pub(super) fn unknown_requirements(document: &Document, plan: &Plan, spec: &Spec) -> Vec<Finding> {
    let is_unknown = |id: &RequirementId| {
        !spec.requirements.is_empty()
            && !spec.requirements.contains_key(id)
            && plan.tasks_for(*id).next().is_some()
    };
    if !plan.tasks.iter().flat_map(|task| &task.requirements).any(is_unknown) {
        return Vec::new();
    }
    let mut findings = Vec::new();
    for block in document.outline.blocks.iter() {
        let mut cited = BTreeSet::new();
        RequirementId::cited(block, &mut cited);
        findings.extend(cited.into_iter().filter(is_unknown).map(|id| {
            let line = block.line_at(block.text.find(&id.to_string()).unwrap_or(0));
            Finding::error(Code::UnknownRequirement, &document.path, msg::requirement_unknown(id))
                .at(line)
        }));
    }
    findings
}

fn open_questions(outline: &Outline) -> Option<Range<usize>> {
    let (heading, blocks) = outline.section(Label::OPEN_QUESTIONS)?;
    Some(heading.line..blocks.last().unwrap_or(heading).last_line + 1)
}

fn placeholders(document: &Document) -> Vec<Finding> {
    let questions = open_questions(&document.outline).filter(|_| document.doc == Doc::Intent);
    let is_exempt = |line: usize| {
        questions.as_ref().is_some_and(|it| it.contains(&line))
            || document.line.as_ref().is_some_and(|it| it.number == line)
    };
    let mut findings = Vec::new();
    for block in document.outline.blocks.iter().filter(|block| !block.is_code()) {
        for place in placeholders_in(block) {
            let (line, message) = (
                block.line_at(place.start),
                msg::placeholder_stands(words::one_line(&block.text[place])),
            );
            findings.extend(
                (!is_exempt(line))
                    .then(|| Finding::error(Code::Placeholder, &document.path, message).at(line)),
            );
        }
    }
    findings.dedup();
    findings
}

fn placeholders_in(block: &Block) -> Vec<Range<usize>> {
    // Of the same length as the text, and the same however its lines are wrapped.
    let text = block.text.replace('\n', " ");
    let lower = text.to_ascii_lowercase();
    let places = |text: &str, word: &str| -> Vec<_> {
        text.match_indices(word).map(|(at, _)| at..at + word.len()).collect()
    };
    let mut found = [places(&lower, "tbd"), places(&text, "미정")].concat();
    // "If the user needs clarification" is a sentence.
    found.extend(places(&lower, "needs clarification").into_iter().filter(|place| {
        text[place.clone()] == *"NEEDS CLARIFICATION" || text[..place.start].ends_with(['[', '('])
    }));
    if found.is_empty() {
        return found;
    }
    let quoted = quotations(block);
    let is_quoted = |at: usize| {
        quoted.get(quoted.partition_point(|it| it.end <= at)).is_some_and(|it| it.contains(&at))
    };
    found.retain(|it| is_whole(&text, it) && !block.in_code(it.start) && !is_quoted(it.start));
    found.sort_by_key(|place| place.start);
    found
}

/// `tbd.md` and 미정산 are other words. 미정입니다 and TBD로 are the word with an ending.
fn is_whole(text: &str, place: &Range<usize>) -> bool {
    let (before, after) = (&text[..place.start], &text[place.end..]);
    let joins = |c: char| c.is_alphanumeric() || c == '_';
    let is_latin = text[place.clone()].is_ascii();
    let has_ending =
        ["이다", "입니다", "임", "이며", "이고"].iter().any(|it| after.starts_with(it))
            || (is_latin && after.starts_with(words::is_hangul));
    let goes_on =
        after.strip_prefix(['.', '-', '/']).is_some_and(|rest| is_latin && rest.starts_with(joins));
    let follows =
        before.strip_suffix(['.', '-', '/']).is_some_and(|rest| is_latin && rest.ends_with(joins));
    !before.ends_with(joins) && (has_ending || !after.starts_with(joins)) && !goes_on && !follows
}

/// In order. A mark right after a letter opens none: it is an apostrophe, or means inches.
fn quotations(block: &Block) -> Vec<Range<usize>> {
    let (text, mut found, mut open) = (&block.text, Vec::new(), None);
    let is_letter = |c: char| c.is_ascii_alphanumeric();
    for (at, c) in text.char_indices().filter(|(at, c)| !c.is_alphanumeric() && !block.in_code(*at))
    {
        match open {
            Some((start, close))
                if c == close && !text[at + c.len_utf8()..].starts_with(is_letter) =>
            {
                found.push(start..at);
                open = None;
            }
            None if !text[..at].ends_with(is_letter) => {
                open =
                    QUOTES.iter().find(|(opener, _)| *opener == c).map(|(_, close)| (at, *close));
            }
            _ => {}
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_placeholder_is_a_whole_word_that_is_meant() {
        let count = |text: &str| placeholders_in(&Outline::parse(text).blocks[0]).len();
        for text in [
            "Limit: TBD.",
            "(tbd)",
            "기간은 (미정)",
            "기간은 미정입니다",
            "TBD로 둔다",
            "it's TBD, isn't it",
            "[NEEDS CLARIFICATION: how long?]",
            "NEEDS\nCLARIFICATION",
            "\"a\" **TBD** \"b\"",
        ] {
            assert_eq!(count(text), 1, "{text}");
        }
        for text in [
            "`TBD`",
            "shows \"TBD\"",
            "'미정'으로 표시",
            "“TBD”",
            "「미정」",
            "미정산 금액",
            "미정의 변수",
            "김미정",
            "TBD_FLAG",
            "docs/tbd.md",
            "if the user needs clarification",
        ] {
            assert_eq!(count(text), 0, "{text}");
        }
    }
}
