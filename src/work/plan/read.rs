//! Reads a plan from an outline.

use super::{
    Plan, PlannedFile, Reading, Step, Task,
    commands::{self, Part},
    guess,
};
use crate::{
    markdown::{Block, Outline},
    text::{Label, words},
    work::spec::RequirementId,
};
use std::collections::BTreeSet;

impl Reading {
    /// A label ends the value of the one before it, so a reading's labels must not change.
    fn labels(self) -> &'static [Label] {
        use Label as L;
        match self {
            Self::Narrow => {
                &[L::VERIFY, L::RUN, L::EXPECTED, L::CREATE, L::MODIFY, L::TEST, L::DELETE]
            }
            Self::Wide => &[
                L::VERIFY,
                L::VERIFICATION,
                L::RUN,
                L::ANY_EXPECTED,
                L::CREATE,
                L::MODIFY,
                L::TEST,
                L::DELETE,
                L::RENAME,
            ],
        }
    }
}

impl Plan {
    pub fn read(outline: &Outline) -> Self {
        Self::read_as(outline, Reading::Wide)
    }

    pub fn read_as(outline: &Outline, reading: Reading) -> Self {
        let mut plan = Self { damaged: !outline.damage.is_empty(), reading, ..Self::default() };
        // The R numbers of the headings above, by level: `#### Steps` works for its `### Task 1 (R1)`.
        let mut inherited: [BTreeSet<RequirementId>; 7] = Default::default();
        let mut start = 0;
        for section in outline.blocks.chunk_by(|_, next| next.heading_level().is_none()) {
            let mut task =
                Task { number: plan.tasks.len() + 1, line: section[0].line, ..Task::default() };
            if let Some(level) = section[0].heading_level().map(usize::from) {
                inherited[level..].iter_mut().for_each(BTreeSet::clear);
                RequirementId::cited(&section[0], &mut inherited[level]);
                task.title = words::one_line(&section[0].text);
            }
            task.guessed =
                guess::Guessed::new(outline.blocks.clone(), start..start + section.len());
            start += section.len();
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
        let mut parts = Vec::with_capacity(blocks.len());
        for block in blocks {
            RequirementId::cited(block, &mut task.requirements);
            let fields = block.fields(self.reading.labels());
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
                enclosing.iter().for_each(|(outer, _)| self.steps[*outer].nested += 1);
                enclosing.push((self.steps.len(), block.depth));
                self.steps.push(Step {
                    number: self.steps.len() + 1,
                    line: block.line,
                    text,
                    mark: mark.clone(),
                    task: task.number - 1,
                    nested: 0,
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
                task.files.extend(PlannedFile::in_field(field, block.line_at(field.start)));
            }
            parts.push(Part { block, fields, owner });
        }
        task.steps = first..self.steps.len();
        for found in commands::find(&parts, self.reading) {
            let step = &mut self.steps[found.owner.unwrap_or(task.steps.end - 1)];
            match found.check() {
                Some(check) => step.checks.push(check),
                None => step.shown.push(found.command),
            }
        }
        self.tasks.push(task);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::work::plan::Expect;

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
            ("**Run:** `a`\n  **Expected:** all pass", &[("a", pass)]),
            ("Run: `a` → Expected output: 3 passed", &[("a", pass)]),
            ("Run: `a` — should fail", &[("a", fail)]),
            ("Run: `a` (no errors)", &[("a", pass)]),
            ("Run: `a`\n  All tests should pass.", &[("a", pass)]),
            ("Run: `a`\n\n  It builds.", &[("a", pass)]),
            ("- Run: `a`\n  - Expect: succeeds", &[("a", pass)]),
            ("Run: `a`\n\n  Expected:\n  - no errors", &[("a", pass)]),
            ("Run:\n  ```sh\n  a\n  ```\n  Expected at first: a test failure", &[("a", fail)]),
            ("```sh\n  make\n  ```\n  Expected: exit 0", &[("make", pass)]),
            ("Run `npm test` and confirm that it fails.", &[("npm test", fail)]),
            ("`npm test` → Expected: green", &[("npm test", pass)]),
            ("Verify: `npm test` passes", &[("npm test", pass)]),
            ("실행: `a`\n  기대 결과: 모든 테스트 통과", &[("a", pass)]),
            ("`npm test`를 실행해 실패하는지 확인", &[("npm test", fail)]),
            ("Run: `a`\n\n  Expected:\n  - one: PASS\n  - two: FAIL", &[("a", fail)]),
            ("\n  Verify that it compiles: `make all`", &[("make all", pass)]),
            ("Run `make a` and `./b.sh` to see them pass", &[("make a", pass), ("./b.sh", pass)]),
            ("Verification: `make a`", &[("make a", pass)]),
            ("확인: `isLocked`", &[]),
            ("Run: `a` and fix what fails", &[]),
            ("Run: `a`\n\n  Then write the code that makes it pass.", &[]),
            ("Run `npm test`.", &[]),
            ("Run: `npm ci && npm test`\n  Expected: PASS", &[]),
            ("Run: `npm test <file>`\n  Expected: PASS", &[]),
            ("Verify: `isLocked` passes the user on", &[]),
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
