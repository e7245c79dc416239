//! The checks that an approval of format `loop:1` was given for. This must not change.

use super::{Expect, Found, Given, Part};
use crate::text::Label;

/// A check is `Verify:` with a command and nothing else, or `Run:` with an `Expected:` that opens
/// with PASS or FAIL.
pub fn find(parts: &[Part]) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    // Where the commands of the last `Run:` start, until its `Expected:` is read.
    let mut awaiting = None;
    for (index, Part { block, fields, owner }) in parts.iter().enumerate() {
        for field in fields {
            if field.label == Label::EXPECTED {
                if let (Some(start), Some(expect)) = (awaiting.take(), verdict(field.text())) {
                    let own =
                        found[start..].iter_mut().filter(|it: &&mut Found| it.owner == *owner);
                    own.for_each(|it| it.expect = Some(expect));
                }
            } else if field.label == Label::VERIFY || field.label == Label::RUN {
                let given = Given::in_field(field, block, parts.get(index + 1).map(|it| it.block));
                awaiting = (given.is_alone || field.label == Label::RUN).then_some(found.len());
                let expect =
                    (field.label == Label::VERIFY && given.is_alone).then_some(Expect::Pass);
                let each = |command| Found { owner: *owner, command, expect, prints: None };
                found.extend(given.commands.into_iter().map(each));
            }
        }
    }
    found
}

fn verdict(said: &str) -> Option<Expect> {
    let said = said.trim_start_matches(|c: char| !c.is_alphanumeric());
    let verdicts = [(Label::PASS, Expect::Pass), (Label::FAIL, Expect::Fail)];
    let found = verdicts.into_iter().find(|(label, _)| label.opens(said) && !is_negated(said));
    found.map(|(_, expect)| expect)
}

/// 실패 없이 and 실패하지 않음 open with the label and mean its opposite.
fn is_negated(said: &str) -> bool {
    let rest = said.strip_prefix("실패").or(said.strip_prefix("통과")).unwrap_or("");
    let rest = rest.trim_start_matches(['가', '는', ' ']);
    ["없", "하지", "하면 안", "해서는", "안 ", "못", "0"].iter().any(|it| rest.starts_with(it))
}
