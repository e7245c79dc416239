//! The full check of an AGENTS.md, however its commands are listed. Nothing that may be a command
//! is dropped: what could be read either way is a doubt, and a doubt is an error.

mod wording;

use crate::{
    base::{Error, Result, Text},
    markdown::{Block, Inline, Kind, Outline, escape},
    messages as msg,
    text::{Label, words},
};
use std::ops::Range;
use wording::{Role, Turn};

#[derive(Debug, Clone, PartialEq)]
pub struct Doubt {
    pub line: usize,
    pub text: String,
}

#[derive(Debug, Default)]
pub struct FullCheck {
    /// The line of the first label, even if no command follows it.
    pub line: Option<usize>,
    commands: Vec<String>,
    doubts: Vec<Doubt>,
}

impl FullCheck {
    pub fn read(text: &Text, outline: &Outline) -> Self {
        let clean = text.clean();
        let mut reader =
            Reader { typed: clean.lines().collect(), check: Self::default(), prose: None };
        let blocks = &outline.blocks;
        for (index, block) in blocks.iter().enumerate() {
            for value in labelled_values(block) {
                reader.entry(block, value, &blocks[index + 1..]);
            }
        }
        if reader.check.line.is_none() {
            reader.section(blocks);
        }
        reader.finish(outline)
    }

    /// Whether there is one, be it clear or not.
    pub fn exists(&self) -> bool {
        !self.commands.is_empty() || !self.doubts.is_empty()
    }

    /// `path` is that of the file, for the error.
    pub fn commands(self, path: &str) -> Result<Vec<String>> {
        let Some(Doubt { line, text }) = self.doubts.first() else { return Ok(self.commands) };
        let text = escape::code(&words::shorten(&crate::text::secret::hide(text), 80));
        Err(Error::refused(msg::full_check_ambiguous(path, line, &text))
            .hint(msg::how_to_list_commands()))
    }

    /// What this one may run, and the other no longer does.
    pub fn dropped_in(&self, other: &Self) -> Vec<&str> {
        let still_runs = |text: &String| other.commands.contains(text);
        let commands = self.commands.iter().filter(|command| !still_runs(command));
        let doubted = self.doubts.iter().map(|doubt| &doubt.text);
        let is_kept =
            |text: &String| still_runs(text) || other.doubts.iter().any(|it| it.text == *text);
        commands.chain(doubted.filter(|text| !is_kept(text))).map(String::as_str).collect()
    }
}

/// Where the value starts, if the line opens with the label: `Full check:`, `Full check (web):`,
/// `Full check —`, or the label alone.
fn value_start(line: &str) -> Option<usize> {
    let after_qualifier = || {
        let (word, rest) = line.split_once(' ').filter(|(word, _)| wording::is_qualifier(word))?;
        let start = start_after_label(rest).filter(|start| rest[*start..].contains('`'))?;
        Some(word.len() + 1 + start)
    };
    start_after_label(line).or_else(after_qualifier)
}

fn start_after_label(line: &str) -> Option<usize> {
    let opening = line.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '`');
    Label::FULL_CHECK.0.iter().find_map(|name| {
        let rest = words::strip_prefix_any_case(opening, name)?.trim_start_matches([' ', '*', '_']);
        let rest = match rest.strip_prefix('(') {
            Some(inner) => inner.split_once(')')?.1.trim_start_matches([' ', '*', '_']),
            None => rest,
        };
        let value = rest.strip_prefix([':', '：', '—', '–']).or_else(|| rest.strip_prefix("- "));
        Some(line.len() - value.or(rest.is_empty().then_some(""))?.len())
    })
}

/// Each line of a part of a text, as a range.
fn lines_in(text: &str, part: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    text[part.clone()].split('\n').scan(part.start, |start, line| {
        let range = *start..*start + line.len();
        *start = range.end + 1;
        Some(range)
    })
}

/// The text after each label in a block, up to the next one.
fn labelled_values(block: &Block) -> Vec<Range<usize>> {
    if block.kind == Kind::Row {
        let mut ends =
            block.inlines.iter().filter(|(_, it)| *it == Inline::CellEnd).map(|(at, _)| *at);
        let cells = ends.next().zip(ends.next());
        let is_label =
            |(label, _): &(usize, usize)| value_start(&block.text[..*label]) == Some(*label);
        return Vec::from_iter(cells.filter(is_label).map(|(label, end)| label + " | ".len()..end));
    }
    let mut values: Vec<Range<usize>> = Vec::new();
    for line in lines_in(&block.text, 0..block.text.len()).filter(|_| block.kind == Kind::Paragraph)
    {
        if let Some(start) = value_start(&block.text[line.clone()]) {
            if let Some(previous) = values.last_mut() {
                previous.end = line.start - 1;
            }
            values.push(line.start + start..block.text.len());
        }
    }
    values
}

struct Reader<'a> {
    /// Without backticks, Markdown would eat `*` and `\`, so such a line is taken as it was typed.
    typed: Vec<&'a str>,
    check: FullCheck,
    /// The first text that was passed over as prose.
    prose: Option<Doubt>,
}

impl Reader<'_> {
    fn doubt(&mut self, line: usize, text: &str) {
        self.check.doubts.push(Doubt { line, text: text.trim().to_owned() });
    }

    /// One label, with its value and what stands under it.
    fn entry(&mut self, block: &Block, value: Range<usize>, following: &[Block]) {
        self.check.line.get_or_insert(block.line_at(value.start));
        let (before, own) = (self.check.commands.len(), self.own_lines(block, value));
        let is_last = own.end == block.text.len();
        let under = following.iter().take_while(|next| {
            next.depth > block.depth
                || (next.depth == block.depth && block.depth > 0 && !next.opens_item)
        });
        let under = &following[..if is_last { under.count() } else { 0 }];
        let has_code = under.iter().any(|it| it.is_code() || !it.codes.is_empty());
        self.text(block, own.clone(), Turn::AfterLabel, has_code);
        if !is_last {
            return;
        }
        let is_complete =
            self.check.commands.len() > before && !wording::ends_open(&block.text[own]);
        match following.first() {
            _ if block.depth > 0 && !under.is_empty() => self.items(under),
            Some(fence) if fence.is_code() && is_complete && block.depth == 0 => {
                self.doubt(fence.line, fence.text.lines().next().unwrap_or(""))
            }
            _ if is_complete => {}
            Some(fence) if fence.is_code() => {
                let goes_on = |it: &&Block| {
                    it.is_code()
                        || (it.codes.is_empty()
                            && it.kind == Kind::Paragraph
                            && wording::leads_on(&it.text))
                };
                self.items(&following[..following.iter().take_while(goes_on).count()])
            }
            _ => self.items(under),
        }
    }

    /// The value, less the lines after it that are other entries: `Dev server: …`.
    fn own_lines(&mut self, block: &Block, value: Range<usize>) -> Range<usize> {
        let lines: Vec<_> = lines_in(&block.text, value.clone()).collect();
        let has_label = |line: &Range<usize>| {
            let lead = block.text[line.clone()].split(['`', '(']).next().unwrap_or("");
            lead.contains(": ") || lead.contains('：')
        };
        let lists_by_label = block.text[lines[0].clone()].trim().is_empty() || has_label(&lines[0]);
        for pair in lines.windows(2).filter(|_| !lists_by_label) {
            if has_label(&pair[1]) && !wording::ends_open(&block.text[pair[0].clone()]) {
                let line = block.line_at(pair[1].start);
                let is_indented =
                    self.typed.get(line - 1).is_some_and(|it| it.starts_with([' ', '\t']));
                if is_indented && block.text[pair[1].clone()].contains('`') {
                    self.doubt(line, &block.text[pair[1].clone()]);
                }
                return value.start..pair[0].end;
            }
        }
        value
    }

    /// A heading can stand for the label.
    fn section(&mut self, blocks: &[Block]) {
        for section in blocks.chunk_by(|_, next| next.heading_level().is_none()) {
            let heading = &section[0];
            if let Some(start) = heading.heading_level().and_then(|_| value_start(&heading.text)) {
                self.check.line.get_or_insert(heading.line);
                self.text(heading, start..heading.text.len(), Turn::AfterLabel, true);
                self.items(&section[1..]);
            }
        }
    }

    fn items(&mut self, blocks: &[Block]) {
        let has_code = blocks.iter().any(|block| block.is_code() || !block.codes.is_empty());
        for block in blocks.iter().take_while(|block| labelled_values(block).is_empty()) {
            match block.shell_text() {
                Some(commands) if commands.is_empty() => {}
                Some(commands) => self.check.commands.push(commands),
                None if block.is_code() => {
                    self.doubt(block.line, block.text.lines().next().unwrap_or(""))
                }
                None => self.text(block, 0..block.text.len(), Turn::OpensItem, has_code),
            }
        }
    }

    /// `beside_code` says that other commands of this list are in backticks.
    fn text(&mut self, block: &Block, part: Range<usize>, mut turn: Turn, beside_code: bool) {
        let is_inside = |code: &&Range<usize>| code.start > part.start && code.end < part.end;
        if !block.codes.iter().any(|code| is_inside(&code)) {
            return self.plain(block, part, beside_code);
        }
        let (mut prose, mut at) = (String::new(), part.start);
        for code in block.codes.iter().filter(is_inside) {
            prose += &block.text[at..code.start - 1];
            at = code.end + 1;
            let (command, line) = (block.text[code.clone()].trim(), block.line_at(code.start));
            match wording::role(&prose, command, &block.text[at..], turn) {
                Role::Command => {
                    self.check.commands.push(command.to_owned());
                    self.look_for_bare_command(line, &std::mem::take(&mut prose), turn);
                    turn = Turn::AfterCommand;
                }
                Role::Remark => _ = self.prose.get_or_insert(Doubt { line, text: command.into() }),
                Role::Unclear => return self.doubt(line, command),
            }
        }
        self.look_for_bare_command(
            block.line_at(part.end),
            &(prose + &block.text[at..part.end] + ","),
            turn,
        );
    }

    /// The last part of `prose` leads up to a command, and may be its name: `cargo lints (`a`)`.
    fn look_for_bare_command(&mut self, line: usize, prose: &str, turn: Turn) {
        let (closed, _) = prose.rsplit_once([',', ';', '\n']).unwrap_or_default();
        let opening = if turn == Turn::AfterCommand { "" } else { "," };
        if let Some(command) = wording::bare_command(&format!("{opening}{closed}")) {
            self.doubt(line, &command);
        }
    }

    fn plain(&mut self, block: &Block, part: Range<usize>, beside_code: bool) {
        let mut command = String::new();
        for range in
            lines_in(&block.text, part).filter(|it| !block.text[it.clone()].trim().is_empty())
        {
            let line = block.line_at(range.start);
            command += self.as_typed(block, range);
            if ["\\", "&&", "|"].iter().any(|sign| command.ends_with(sign)) {
                command = command.trim_end_matches(['\\', ' ']).to_owned() + " ";
                continue;
            }
            let text = std::mem::take(&mut command);
            let holds_program = || text.split(": ").skip(1).any(wording::starts_with_program);
            if text.is_empty() || (wording::is_prose(&text) && !holds_program()) {
                self.prose.get_or_insert(Doubt { line, text });
            } else if wording::is_mixed(&text)
                || (beside_code && !wording::starts_with_program(&text))
            {
                self.doubt(line, &text);
            } else {
                self.check.commands.push(text);
            }
        }
        if !command.is_empty() {
            self.doubt(block.last_line, &command);
        }
    }

    fn as_typed<'b>(&'b self, block: &'b Block, range: Range<usize>) -> &'b str {
        let typed = self.typed.get(block.line_at(range.start) - 1).copied().unwrap_or("");
        let typed = typed.split("<!--").next().unwrap_or(typed);
        let value = match value_start(typed) {
            _ if block.kind == Kind::Row || block.mark.is_some() => &block.text[range],
            Some(start) => typed[start..].strip_prefix("**").unwrap_or(&typed[start..]),
            None if range.start == 0 && block.opens_item => {
                typed.trim_start().split_once([' ', '\t']).map_or("", |(_marker, text)| text)
            }
            None => typed,
        };
        value.trim()
    }

    fn finish(mut self, outline: &Outline) -> FullCheck {
        // A fence or a comment that is never closed may have swallowed a part of it.
        let last_label = self.typed.iter().rposition(|line| value_start(line).is_some());
        for damage in outline.damage.iter().filter(|_| last_label.is_some()) {
            let is_conflict = matches!(damage, crate::markdown::Damage::Conflict(_));
            if is_conflict || Some(damage.line() - 1) < last_label {
                self.doubt(damage.line(), self.typed.get(damage.line() - 1).copied().unwrap_or(""));
            }
        }
        if !self.check.exists() {
            self.check.doubts.extend(self.prose.filter(|prose| !prose.text.is_empty()));
        }
        let mut seen = std::collections::HashSet::new();
        self.check.commands.retain(|command| seen.insert(command.clone()));
        self.check
    }
}

#[cfg(test)]
mod tests {
    use crate::project::agents_md::AgentsMd;

    fn read(text: &str) -> Result<Vec<String>, String> {
        AgentsMd::new(text.into()).full_check().commands("F").map_err(|error| error.message)
    }

    #[test]
    fn no_command_is_lost() {
        for text in [
            "- Full check: `a`, `b`",
            "- Full check: `a` (style), `b` (unit)",
            "- Full check: `a` (needs `docker`), then `b`.",
            "- Full check: `a` — style; `b` — unit, see `docs/tests.md`",
            "- Full check: `a` for style and `b` for units",
            "- Full check: `a`. Then run `b`.",
            "- Full check: `a` followed by `b`",
            "- Full check: lint: `a`, tests: `b`",
            "- Full check: lint (`a`), tests (`b`)",
            "- Full check: `a` ~~`c`~~ `b`",
            "- Full check: `a`,\n  `b`\n- Dev: `c`",
            "- Full check: `a` (style)\n  `b` (a remark that is\n  wrapped)",
            "- Full check:\n  lint: `a`\n  tests: `b`",
            "- Full check: `a`\n  - `b`\n- Dev: `c`",
            "- Full check: all of these\n  - Lint: `a`\n  - Slow\n    - `b` — unit\n  - Takes a minute.",
            "- Full check (in order):\n\n  1. `a`\n  2. `b`",
            "- Full check:\n  - a\n  - b",
            "- Full check: `a`\n\n  ```sh\n  $ b\n  ```",
            "- Full check: `a`\n- Dev: `c`\n- Full check (web): `b`",
            "Full check: `a`, `b`\nDev server: `c`",
            "Full check: `a`, `b`\n\n- Dev: `c`",
            "Full check:\n\n- `a`\n- `b`\n\nDev: `c`",
            "**Full check**\n\n```\na\n```\n\n```bash\nb\n```",
            "## Full check\n\n- `a`\n- `b`\n\n## Other\n\n- `c`",
            "| What | How | Note |\n|---|---|---|\n| Full check | `a` (style), `b` | not `c` |",
            "- 전체 검사: `a`(린트)와 `b`(단위)를 실행",
            "- 전체 검사: `a` 실행 후 `b`",
            "- Full check: `a`\n- Backend full check: `b`",
            "Full check:\n\n```\na\n```\n\nThen run the tests:\n\n```\nb\n```\n\nDev:\n\n```\nc\n```",
            "| What | How |\n|---|---|\n| Full check | `a`<br>`b` |",
        ] {
            assert_eq!(read(text), Ok(vec!["a".to_owned(), "b".to_owned()]), "{text}");
        }
        assert_eq!(read("- Full check: a && \\\n  b *c* <!-- mine -->").unwrap(), ["a && b *c*"]);
        assert_eq!(read("- Full check:\n- Dev: `c`"), Ok(Vec::new()));
    }

    #[test]
    fn what_is_ambiguous_is_an_error_with_its_line() {
        for (text, line) in [
            ("- Full check: `a` or `b`", 1),
            ("- Full check: `a` (and `b`)", 1),
            ("- Full check: `a` needs `b`", 1),
            ("- Full check: `a`, npm test", 1),
            ("- Full check: npm test, `a`", 1),
            ("- Full check: `a` and pytest -q", 1),
            ("- Full check: `a` in `web/`", 1),
            ("- Full check: `a` # also `b`", 1),
            ("- Full check: `a`\n  - watch: `b`", 2),
            ("- Full check: npm run lint, npm test", 1),
            ("- Full check: npm test (slow)", 1),
            ("- Full check: See the wiki", 1),
            ("- Full check: `a`\n  Dev: `b`", 2),
            ("- Full check:\n  - `a`\n  - mytool check", 3),
            ("- Full check:\n  - `a`\n  - Lint: npm run lint", 3),
            ("- Full check:\n  - `a`\n  - only on CI `b`", 3),
            ("Full check: `a`\n\n```\nb\n```", 3),
            ("```\n\n- Full check: `a`", 1),
        ] {
            let error = read(text).expect_err(text);
            assert!(error.starts_with(&format!("F:{line}: ")), "{text}: {error}");
        }
    }
}
