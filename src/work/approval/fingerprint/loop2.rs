//! The fingerprints of format `loop:2`.

use super::meaning::Meaning;
use crate::{
    base::{Digest, paths},
    markdown::{Block, Inline, Kind, Mark, Markup, links},
    work::{
        Doc, Document, Folder,
        approval::{Line, stamp},
        plan::{Check, Expect, Plan, Printed},
    },
};
use std::ops::{Range, RangeInclusive};

/// markdownlint takes these off the end of a heading.
const HEADING_ENDINGS: [char; 11] = ['.', ',', ';', ':', '!', '。', '，', '；', '：', '！', ' '];

struct Reader<'a> {
    document: &'a Document,
    meaning: Meaning,
    /// The depth in lists and in quotations of the last block.
    nesting: (usize, usize),
}

/// Everything but a plan's ticks, and the approval line, which has a fingerprint of its own.
pub fn of_text(document: &Document) -> Digest {
    let mut reader = Reader::new(document);
    let markup = document.outline.markup.iter().filter(|markup| !markup.is_link);
    let (comments, tags): (Vec<_>, Vec<_>) = markup.partition(|it| it.text.starts_with("<!--"));
    let mut tags = tags.into_iter().peekable();
    for (index, block) in document.outline.blocks.iter().enumerate() {
        while let Some(tag) = tags.next_if(|tag| tag.after_blocks <= index) {
            reader.markup(tag);
        }
        match document.line.as_ref().filter(|line| line.place.0 == index) {
            Some(line) => reader.around(block, &line.extent),
            None => {
                reader.structure(block);
                reader.content(block);
            }
        }
    }
    // Wrapping can move a comment out of its paragraph, so its place does not count.
    let comments = comments.into_iter().filter(|comment| !stamp::is_stamp(&comment.text));
    tags.chain(comments).for_each(|markup| reader.markup(markup));
    reader.meaning.digest()
}

/// The content of some lines, wherever they stand.
pub fn of_lines(document: &Document, lines: &RangeInclusive<usize>) -> Digest {
    let (mut reader, blocks) = (Reader::new(document), &document.outline.blocks);
    let first = blocks.partition_point(|block| block.last_line < *lines.start());
    for block in blocks[first..].iter().take_while(|block| block.line <= *lines.end()) {
        // One paragraph may hold several requirements, a line each.
        let offset_of = |line: usize| {
            let index = block.breaks.partition_point(|(_, number)| *number < line);
            block.breaks.get(index).map_or(block.text.len(), |(offset, _)| *offset)
        };
        let start = if block.line < *lines.start() { offset_of(*lines.start()) } else { 0 };
        let end = offset_of(lines.end() + 1);
        if start == 0 && end == block.text.len() {
            reader.content(block);
        } else {
            reader.inline(block, start..end.saturating_sub(1).max(start));
            reader.meaning.space();
        }
    }
    reader.meaning.digest()
}

/// The words of the approval line, and who gave it.
pub fn of_line(line: &Line, by: Option<&str>) -> Digest {
    let mut meaning = Meaning::default();
    meaning.prose(&line.words);
    meaning.exact(b'@', by.unwrap_or(""));
    meaning.digest()
}

/// A plan's tasks, their requirements and their checks.
pub fn of_shape(plan: &Plan) -> Digest {
    let mut meaning = Meaning::default();
    for task in &plan.tasks {
        add_title(&mut meaning, &task.title);
        task.requirements.iter().for_each(|id| meaning.exact(b'R', &id.to_string()));
        plan.steps_of(task).iter().for_each(|step| add_checks(&mut meaning, &step.checks));
    }
    meaning.digest()
}

/// The checks of one step, under its task's title.
pub fn of_checks(title: &str, checks: &[Check]) -> Digest {
    let mut meaning = Meaning::default();
    add_title(&mut meaning, title);
    add_checks(&mut meaning, checks);
    meaning.digest()
}

fn add_title(meaning: &mut Meaning, title: &str) {
    meaning.mark(b'#', 0);
    meaning.prose(title.trim_end_matches(HEADING_ENDINGS));
}

fn add_checks(meaning: &mut Meaning, checks: &[Check]) {
    for check in checks {
        meaning.exact(if check.expect == Expect::Fail { b'!' } else { b'$' }, &check.command);
        match &check.prints {
            Some(Printed::Nothing) => meaning.exact(b'=', ""),
            Some(Printed::Number(number)) => meaning.exact(b'=', number),
            Some(Printed::Texts(texts)) => texts.iter().for_each(|text| meaning.exact(b'~', text)),
            None => {}
        }
    }
}

impl<'a> Reader<'a> {
    fn new(document: &'a Document) -> Self {
        Self { document, meaning: Meaning::default(), nesting: (0, 0) }
    }

    /// Where one paragraph ends and the next begins does not count, nor do a list's numbers.
    fn structure(&mut self, block: &Block) {
        let nesting = (block.depth, block.quotes);
        if std::mem::replace(&mut self.nesting, nesting) != nesting {
            self.meaning.mark(b'd', block.depth);
            self.meaning.mark(b'>', block.quotes);
        }
        if block.opens_item {
            self.meaning.mark(b'-', block.numbered.into());
        }
        match block.kind {
            Kind::Heading(level) => self.meaning.prose(&"#".repeat(level.into())),
            Kind::Row => self.meaning.mark(b'=', 0),
            Kind::Paragraph | Kind::Code { .. } => {}
        }
    }

    fn content(&mut self, block: &Block) {
        match &block.mark {
            None => {}
            Some(_) if self.document.doc == Doc::Plan => self.meaning.exact(b'x', ""),
            Some(Mark::Open) => self.meaning.exact(b'x', " "),
            Some(Mark::Done) => self.meaning.exact(b'x', "x"),
            Some(Mark::Other(sign)) => self.meaning.exact(b'x', sign),
        }
        match &block.kind {
            Kind::Code { language } => {
                self.meaning.exact(b'l', language);
                block.inlines.iter().for_each(|(_, inline)| self.inline_mark(inline));
                // Editors and prettier empty a line that holds only white space.
                for line in block.text.lines() {
                    self.meaning.exact(b'c', if line.trim().is_empty() { "" } else { line });
                }
            }
            Kind::Heading(_) => {
                let marked = block.inlines.last().map_or(0, |(offset, _)| *offset);
                self.inline(
                    block,
                    0..block.text.trim_end_matches(HEADING_ENDINGS).len().max(marked),
                );
            }
            // Kiro's `[ ]*`, wrapped after the star, which is otherwise read as part of the box.
            Kind::Paragraph if block.mark.is_some() && block.text.starts_with("*\n") => {
                self.inline(block, 2..block.text.len())
            }
            Kind::Paragraph | Kind::Row => self.inline(block, 0..block.text.len()),
        }
        self.meaning.space();
    }

    /// A block less the approval line in it, and less the emphasis on that line.
    fn around(&mut self, block: &Block, line: &Range<usize>) {
        let before = block.text[..line.start].trim_end_matches(['*', '_', ' ', '\n']).len();
        if before > 0 {
            self.inline(block, 0..before);
        }
        self.meaning.space();
        let after = block.text.len() - block.text[line.end..].trim_start().len();
        if after < block.text.len() {
            self.inline(block, after..block.text.len());
        }
        self.meaning.space();
    }

    /// A part of a block's text, with the marks in it and at its edges.
    fn inline(&mut self, block: &Block, part: Range<usize>) {
        let first = block.inlines.partition_point(|(offset, _)| *offset < part.start);
        let mut at = part.start;
        for (offset, inline) in block.inlines[first..].iter().take_while(|(at, _)| *at <= part.end)
        {
            self.words_and_code(block, at..*offset);
            self.inline_mark(inline);
            at = *offset;
        }
        self.words_and_code(block, at..part.end);
    }

    fn words_and_code(&mut self, block: &Block, part: Range<usize>) {
        let first = block.codes.partition_point(|code| code.start <= part.start);
        let mut at = part.start;
        for code in block.codes[first..].iter().take_while(|code| code.end < part.end) {
            self.meaning.prose(&block.text[at..code.start - 1]);
            self.meaning.exact(b'`', &block.text[code.clone()]);
            at = code.end + 1;
        }
        self.meaning.prose(&block.text[at..part.end]);
    }

    fn inline_mark(&mut self, inline: &Inline) {
        match inline {
            // Left out, `2*3*4` would read as `234`.
            Inline::Emphasis => self.meaning.prose("*"),
            Inline::Strong => self.meaning.prose("**"),
            Inline::LinkStart => self.meaning.mark(b'[', 0),
            Inline::ImageStart => self.meaning.mark(b'[', 1),
            Inline::LinkEnd { target, title } => {
                self.meaning.exact(b'(', &destination(&self.document.path, target));
                self.meaning.exact(b'"', title);
            }
            Inline::CellEnd => self.meaning.mark(b'|', 0),
            Inline::Surplus(text) => {
                text.split('|').for_each(|cell| self.meaning.exact(b'+', cell.trim()))
            }
            Inline::Comment => {}
        }
    }

    fn markup(&mut self, markup: &Markup) {
        let text = markup.text.trim();
        if text.starts_with("---") {
            // prettier picks the quotes of front matter, and spaces its lists.
            self.meaning.mark(b'y', 0);
            self.meaning
                .prose(&text.replace(['\'', '"'], "").replace([',', '[', ']', '{', '}'], " "));
        } else if ["<pre", "<script", "<style"].iter().any(|tag| text.starts_with(tag)) {
            self.meaning.exact(b'c', text);
        } else {
            self.meaning.mark(b'<', 0);
            self.meaning.prose(text);
        }
        self.meaning.mark(b'>', 0);
    }
}

/// Where a link leads, spelled the same before and after `archive` has moved either end.
fn destination(from: &str, target: &str) -> String {
    let Some(written) = links::relative_part(target) else {
        // markdownlint puts a link to a heading in lower case.
        return if target.starts_with('#') { target.to_lowercase() } else { target.to_owned() };
    };
    let decoded = percent_encoding::percent_decode_str(written).decode_utf8_lossy();
    let place =
        |link: &str| Folder::unarchived(&crate::text::words::nfc(&links::resolve(from, link)));
    let (path, own_folder, fragment) = (place(&decoded), place("."), &target[written.len()..]);
    match paths::is_within(&path, &own_folder) {
        true => format!(".{}{fragment}", &path[own_folder.len()..]),
        false => format!("/{path}{fragment}"),
    }
}
