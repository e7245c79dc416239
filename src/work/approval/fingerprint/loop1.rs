//! The fingerprints of format `loop:1`, which users' approval lines still hold. They must not change.

use crate::{
    base::Digest,
    markdown::{Kind, Outline},
    work::{
        ARCHIVE,
        approval::{Line, stamp},
        plan::{Expect, Plan},
    },
};

/// Languages that a Markdown formatter also formats inside fences.
const REFORMATTED: [&str; 15] = [
    "js",
    "jsx",
    "javascript",
    "ts",
    "tsx",
    "typescript",
    "json",
    "jsonc",
    "css",
    "scss",
    "less",
    "graphql",
    "yaml",
    "yml",
    "vue",
];

#[derive(Default)]
struct Words(Vec<u8>);

impl Words {
    fn add(&mut self, text: &str) {
        for word in text.split_ascii_whitespace() {
            self.0.extend_from_slice(word.as_bytes());
            self.0.push(b' ');
        }
    }

    /// Marks structure with a byte that no UTF-8 text has.
    fn mark(&mut self, kind: u8, depth: usize) {
        self.0.extend([0xff, kind, depth.min(200) as u8]);
    }

    fn code(&mut self, language: &str, text: &str) {
        if REFORMATTED.contains(&language) {
            let signs = |c: char| !c.is_alphanumeric() && c != '_';
            for piece in text.split_inclusive(signs) {
                let word = piece.trim_end_matches(signs);
                self.add(word);
                self.add(piece[word.len()..].trim_matches([';', ',', '\'', '"', '(', ')']));
            }
        } else {
            for line in text.trim().lines() {
                self.0.extend_from_slice(line.trim_end().as_bytes());
                self.0.push(b'\n');
            }
        }
    }
}

/// Ticks, wrapping, list markers, emphasis and the approval line itself do not count.
pub fn of_text(outline: &Outline, approval: Option<&Line>) -> Digest {
    let mut words = Words(Vec::with_capacity(4096));
    for (index, block) in outline.blocks.iter().enumerate() {
        if let Some((_, line)) =
            approval.map(|line| &line.place).filter(|(holder, _)| *holder == index)
        {
            words.add(block.text[..line.start].trim_end_matches(['*', '_']));
            words.add(&block.text[line.end..]);
            continue;
        }
        if block.opens_item {
            words.mark(if block.mark.is_some() { b'x' } else { b'-' }, block.depth);
        }
        match &block.kind {
            Kind::Code { language } => {
                words.mark(b'`', 0);
                words.code(language, &block.text);
                words.mark(b'`', 0);
                continue;
            }
            Kind::Heading(level) => words.mark(b'#', (*level).into()),
            Kind::Row => words.mark(b'|', 0),
            Kind::Paragraph => {}
        }
        words.add(&block.text);
    }
    for markup in outline.markup.iter().filter(|markup| !stamp::is_stamp(&markup.text)) {
        words.mark(b'<', 0);
        words.add(&if markup.is_link {
            destination(&markup.text)
        } else {
            markup.text.replace('\'', "\"")
        });
    }
    Digest::of(words.0)
}

/// A link's target without the way there, which `loop archive` rewrites when either end moves.
fn destination(link: &str) -> String {
    let link = percent_encoding::percent_decode_str(link).decode_utf8_lossy();
    let is_year = |part: &str| part.len() == 4 && part.bytes().all(|byte| byte.is_ascii_digit());
    let on_the_way =
        |part: &&str| [".", "..", "docs", "work", ARCHIVE].contains(part) || is_year(part);
    crate::text::words::join(link.split('/').skip_while(on_the_way), "/")
}

pub fn of_shape(plan: &Plan) -> Digest {
    let mut words = Words::default();
    for task in &plan.tasks {
        words.mark(b'#', 0);
        words.add(&task.title);
        for id in &task.requirements {
            words.mark(b'R', 0);
            words.add(&id.to_string());
        }
        for check in plan.steps_of(task).iter().flat_map(|step| &step.checks) {
            words.mark(b'$', usize::from(check.expect == Expect::Fail));
            words.code("", &check.command);
        }
    }
    Digest::of(words.0)
}
