//! One heading, paragraph, table row or piece of code, flattened to text.

use crate::text::Label;
use std::ops::Range;

#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    Heading(u8),
    Paragraph,
    /// Cells are joined by ` | `.
    Row,
    Code {
        language: String,
    },
}

/// What stands at a place in a block's source, and not in its text.
#[derive(Debug, Clone, PartialEq)]
pub enum Inline {
    /// The start or the end of emphasis.
    Emphasis,
    Strong,
    LinkStart,
    ImageStart,
    LinkEnd {
        target: String,
        title: String,
    },
    CellEnd,
    /// What a row has beyond the columns of its table, or a fence beyond its language.
    Surplus(String),
    Comment,
}

/// What is in a list item's box.
#[derive(Debug, Clone, PartialEq)]
pub enum Mark {
    Open,
    Done,
    Other(String),
}

impl Mark {
    /// Reads a box at the start of `source`, and returns the text after it.
    pub fn split(source: &str) -> Option<(Self, &str)> {
        let inner = source.strip_prefix('[')?;
        let (close, _) = inner.char_indices().take(4).find(|(_, c)| *c == ']')?;
        let (inside, rest) = (&inner[..close], &inner[close + 1..]);
        let mark = match inside.trim().trim_end_matches('\u{fe0f}') {
            _ if rest.starts_with('(') || inside.contains('\n') => return None,
            _ if matches!(inside, "x" | "X") => Self::Done,
            "" if !inside.is_empty() => Self::Open,
            // spec-kit's "parallel" tag, and footnotes.
            one if one == "P" || one.starts_with(|c: char| c.is_ascii_digit()) => return None,
            one if one.chars().count() <= 1 => Self::Other(inside.to_owned()),
            _ => return None,
        };
        // Kiro marks an optional step with `[ ]*`.
        let rest = rest.strip_prefix("* ").or_else(|| rest.strip_prefix("\\* ")).unwrap_or(rest);
        Some((mark, rest.trim_start()))
    }
}

#[derive(Debug, Clone)]
pub struct Block {
    pub kind: Kind,
    /// Emphasis and HTML are gone, inline code keeps its backticks, and line breaks are `\n`.
    pub text: String,
    /// Where the content of each piece of inline code is in `text`.
    pub codes: Vec<Range<usize>>,
    /// The offset in `text` and the source line of each line but the first.
    pub breaks: Vec<(usize, usize)>,
    /// Each with its offset in `text`, in order.
    pub inlines: Vec<(usize, Inline)>,
    pub line: usize,
    pub last_line: usize,
    /// How many list items enclose the block.
    pub depth: usize,
    /// How many quotations enclose it.
    pub quotes: usize,
    pub opens_item: bool,
    /// Its list is numbered.
    pub numbered: bool,
    /// The box that opened the item. It is not part of `text`.
    pub mark: Option<Mark>,
}

/// `Label: value` inside a block. The value runs to the next field or the end of the block, so
/// it reads the same however a formatter wraps the lines.
#[derive(Debug)]
pub struct Field<'a> {
    pub label: Label,
    pub start: usize,
    pub value: Range<usize>,
    block: &'a Block,
}

impl Block {
    pub fn heading_level(&self) -> Option<u8> {
        if let Kind::Heading(level) = self.kind { Some(level) } else { None }
    }

    pub fn is_code(&self) -> bool {
        matches!(self.kind, Kind::Code { .. })
    }

    /// The commands in a fence. In a transcript, those are the lines after a prompt.
    pub fn shell_text(&self) -> Option<String> {
        let Kind::Code { language } = &self.kind else { return None };
        let text = self.text.trim();
        let transcript = text.starts_with("$ ");
        let lines = text
            .lines()
            .filter_map(|line| if transcript { line.strip_prefix("$ ") } else { Some(line) });
        ["", "bash", "sh", "shell", "zsh", "console", "text"]
            .contains(&language.as_str())
            .then(|| crate::text::words::join(lines.map(str::trim_end), "\n"))
    }

    pub fn line_at(&self, offset: usize) -> usize {
        let passed = self.breaks.partition_point(|(start, _)| *start <= offset);
        passed.checked_sub(1).map_or(self.line, |index| self.breaks[index].1)
    }

    pub fn in_code(&self, offset: usize) -> bool {
        self.codes
            .get(self.codes.partition_point(|code| code.end <= offset))
            .is_some_and(|code| code.contains(&offset))
    }

    pub fn starts_line(&self, offset: usize) -> bool {
        let before = self.text[..offset].trim_end_matches([' ', '*', '_']);
        before.is_empty() || before.ends_with('\n')
    }

    pub fn fields(&self, labels: &[Label]) -> Vec<Field<'_>> {
        let mut fields: Vec<Field> = Vec::new();
        if self.is_code() {
            return fields;
        }
        // 0xef is the first byte of a full-width colon.
        for at in memchr::memchr2_iter(b':', 0xef, self.text.as_bytes()) {
            let Some(after) =
                self.text[at..].strip_prefix([':', '：']).filter(|_| !self.in_code(at))
            else {
                continue;
            };
            let found =
                labels.iter().find_map(|label| Some((*label, label.ending(&self.text[..at])?)));
            // Inside a sentence, "then verify: …" is prose and "Verify: …" is a label.
            let is_label = |start: usize| {
                self.starts_line(start) || !self.text[start..].starts_with(char::is_lowercase)
            };
            let Some((label, start)) = found.filter(|(_, start)| is_label(*start)) else {
                continue;
            };
            if let Some(previous) = fields.last_mut() {
                previous.value.end = start.max(previous.value.start);
            }
            let value =
                self.text.len() - after.trim_start_matches(['*', '_']).len()..self.text.len();
            fields.push(Field { label, start, value, block: self });
        }
        fields
    }
}

impl<'a> Field<'a> {
    pub fn text(&self) -> &'a str {
        self.block.text[self.value.clone()].trim()
    }

    pub fn starts_line(&self) -> bool {
        self.block.starts_line(self.start)
    }

    /// The run of inline code that opens the value, and what is left of its last line.
    pub fn leading_code(&self) -> (Vec<&'a str>, &'a str) {
        let (codes, rest) = self.split_code();
        (codes, rest.split('\n').next().unwrap_or("").trim())
    }

    /// All that follows that run, to the end of the value.
    pub fn after_leading_code(&self) -> &'a str {
        self.split_code().1
    }

    fn split_code(&self) -> (Vec<&'a str>, &'a str) {
        let text = &self.block.text;
        let (mut codes, mut at) = (Vec::new(), self.value.start);
        let first = self.block.codes.partition_point(|code| code.start <= at);
        for code in self.block.codes[first..].iter().take_while(|code| code.end < self.value.end) {
            let between = text[at..code.start - 1]
                .trim_matches(|c: char| c.is_whitespace() || ",;&+·".contains(c));
            if !(between.is_empty()
                || (!codes.is_empty()
                    && matches!(between, "and" | "then" | "및" | "와" | "과" | "그리고")))
            {
                break;
            }
            codes.push(&text[code.clone()]);
            at = code.end + 1;
        }
        (codes, &text[at..self.value.end])
    }
}
