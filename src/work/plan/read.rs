//! Reads a plan from an outline.

use super::{Check, Expect, Plan, PlannedFile, Step, Task};
use crate::{
    markdown::{Block, Field, Outline},
    text::{Label, words},
    work::spec::RequirementId,
};
use std::collections::BTreeSet;

const LABELS: [Label; 7] = [
    Label::VERIFY,
    Label::RUN,
    Label::EXPECTED,
    Label::CREATE,
    Label::MODIFY,
    Label::TEST,
    Label::DELETE,
];

impl Plan {
    pub fn read(outline: &Outline) -> Self {
        let mut plan = Self { damaged: !outline.damage.is_empty(), ..Self::default() };
        // The R numbers of the headings above, by level: `#### Steps` works for its `### Task 1 (R1)`.
        let mut inherited: [BTreeSet<RequirementId>; 7] = Default::default();
        for section in outline.blocks.chunk_by(|_, next| next.heading_level().is_none()) {
            let mut task =
                Task { number: plan.tasks.len() + 1, line: section[0].line, ..Task::default() };
            if let Some(level) = section[0].heading_level().map(usize::from) {
                inherited[level..].iter_mut().for_each(BTreeSet::clear);
                RequirementId::cited(&section[0], &mut inherited[level]);
                task.title = words::one_line(&section[0].text);
            }
            if section.iter().any(|block| block.mark.is_some()) {
                task.requirements = inherited[2..].iter().flatten().copied().collect();
                plan.read_task(task, section);
            }
        }
        plan
    }

    fn read_task(&mut self, mut task: Task, blocks: &[Block]) {
        let first = self.steps.len();
        // The steps whose list items are open, with their depths.
        let mut enclosing: Vec<(usize, usize)> = Vec::new();
        let mut commands = Commands::default();
        for (index, block) in blocks.iter().enumerate() {
            RequirementId::cited(block, &mut task.requirements);
            let fields = block.fields(&LABELS);
            enclosing.retain(|(_, depth)| {
                *depth < block.depth || (*depth == block.depth && !block.opens_item)
            });
            if let Some(mark) = &block.mark {
                let own = fields.iter().find(|field| {
                    field.start > 0 && (field.starts_line() || field.text().starts_with('`'))
                });
                let text = words::one_line(
                    &block.text[..own.map_or(block.text.len(), |field| field.start)],
                );
                enclosing.push((self.steps.len(), block.depth));
                self.steps.push(Step {
                    number: self.steps.len() + 1,
                    line: block.line,
                    text,
                    mark: mark.clone(),
                    task: task.number - 1,
                    checks: Vec::new(),
                    shown: Vec::new(),
                });
            }
            // Text beside the list belongs to the step above it. A check above every step proves
            // the task, so it waits for the last one.
            let owner = enclosing
                .last()
                .map(|(step, _)| *step)
                .or((self.steps.len() > first).then(|| self.steps.len() - 1));
            for field in &fields {
                let fence = blocks
                    .get(index + 1)
                    .filter(|next| next.is_code() && field.value.end == block.text.len());
                commands.read(field, fence, owner);
                task.files.extend(PlannedFile::in_field(field, block.line_at(field.start)));
            }
        }
        task.steps = first..self.steps.len();
        for (owner, command, expect) in commands.found {
            let step = &mut self.steps[owner.unwrap_or(task.steps.end - 1)];
            match expect {
                Some(expect) => step.checks.push(Check { command, expect }),
                None => step.shown.push(command),
            }
        }
        self.tasks.push(task);
    }
}

/// The commands of one task, each with its step and what is expected of it.
#[derive(Default)]
struct Commands {
    found: Vec<(Option<usize>, String, Option<Expect>)>,
    /// Where the commands of the last `Run:` start, until its `Expected:` is read.
    awaiting: Option<usize>,
}

impl Commands {
    fn read(&mut self, field: &Field, fence: Option<&Block>, owner: Option<usize>) {
        if field.label == Label::EXPECTED {
            let said = field.text().trim_start_matches(|c: char| !c.is_alphanumeric());
            let expect = [(Label::PASS, Expect::Pass), (Label::FAIL, Expect::Fail)]
                .into_iter()
                .find(|(label, _)| label.opens(said) && !is_negated(said));
            if let (Some(start), Some((_, expect))) = (self.awaiting.take(), expect) {
                self.found[start..]
                    .iter_mut()
                    .filter(|(step, ..)| *step == owner)
                    .for_each(|command| command.2 = Some(expect));
            }
        } else if field.label == Label::VERIFY || field.label == Label::RUN {
            let (codes, rest) = field.leading_code();
            let fenced = fence.filter(|_| field.text().is_empty()).and_then(Block::shell_text);
            let alone = rest.trim_matches(['.', ',', '-', '—', '→', ' ']).is_empty();
            self.awaiting = (alone || field.label == Label::RUN).then_some(self.found.len());
            let expect = (field.label == Label::VERIFY && alone).then_some(Expect::Pass);
            let commands = codes
                .into_iter()
                .map(|code| code.trim().to_owned())
                .chain(fenced)
                .filter(|command| !command.is_empty());
            self.found.extend(commands.map(|command| (owner, command, expect)));
        }
    }
}

/// 실패 없이 and 실패하지 않음 open with the label and mean its opposite.
fn is_negated(said: &str) -> bool {
    let rest = said.strip_prefix("실패").or(said.strip_prefix("통과")).unwrap_or("");
    let rest = rest.trim_start_matches(['가', '는', ' ']);
    ["없", "하지", "하면 안", "해서는", "안 ", "못", "0"]
        .iter()
        .any(|negation| rest.starts_with(negation))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_has_the_checks_that_are_written_as_checks() {
        let (pass, fail) = (Expect::Pass, Expect::Fail);
        for (under_the_step, expected) in [
            ("Verify: `a`", &[("a", pass)][..]),
            ("검증: `a`", &[("a", pass)]),
            ("**Verify:** `a`", &[("a", pass)]),
            ("VERIFY: `a`", &[("a", pass)]),
            ("Verify: `a`\n  Verify: `b`", &[("a", pass), ("b", pass)]),
            ("Run: `a`\n  Expected: FAIL, for the right reason", &[("a", fail)]),
            ("실행: `a`\n  기대: 통과", &[("a", pass)]),
            ("Run: `a`", &[]),
            ("Run: `a`\n  Expected: a table", &[]),
            ("Verify: by eye", &[]),
            ("<!-- Verify: `a` -->", &[]),
        ] {
            let plan = Plan::read(&Outline::parse(&format!("- [ ] Step\n  {under_the_step}\n")));
            let checks = plan.steps[0].checks.iter().map(|it| (it.command.as_str(), it.expect));
            assert_eq!(checks.collect::<Vec<_>>(), expected, "{under_the_step}");
        }
    }

    #[test]
    fn only_a_box_in_the_text_is_a_step() {
        for (text, done, total) in [
            ("- [ ] a\n- [x] b\n- [X] c\n", 2, 3),
            ("1. [x] a\n\n* [ ] b\n", 1, 2),
            ("- [~] a\n", 0, 1),
            ("```\n- [ ] a\n```\n", 0, 0),
            ("<!--\n- [ ] a\n-->\n", 0, 0),
            ("- [x](link) a\n", 0, 0),
        ] {
            let progress = Plan::read(&Outline::parse(text)).progress();
            assert_eq!((progress.done, progress.total), (done, total), "{text}");
        }
    }
}
