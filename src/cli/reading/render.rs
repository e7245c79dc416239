//! A document as a terminal can show it, with the number of each block's line, for a comment to name.

use crate::{
    markdown::{Block, Inline, Kind, Mark, Markup, Outline},
    text::words,
};
use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

const GUTTER: usize = 6;
const WIDEST: usize = 100;
const FAINT: Style = Style::new().dimmed();
const CODE: Style = AnsiColor::Cyan.on_default();

/// `text` is clean text with nothing that a terminal would obey.
pub fn document(text: &str, columns: usize) -> Vec<String> {
    let outline = Outline::parse(text);
    let mut sheet =
        Sheet { rows: Vec::new(), width: columns.min(WIDEST).saturating_sub(GUTTER).max(20) };
    let source: Vec<_> = text.lines().collect();
    // An agent reads comments and tags, so a person must see them too.
    let is_shown = |it: &&Markup| !it.is_link && !it.text.starts_with("<!-- loop:");
    let mut markup = outline.markup.iter().filter(is_shown).peekable();
    let is_one_table = |one: &Block, next: &Block| {
        one.kind == Kind::Row && next.kind == Kind::Row && next.line <= one.line + 2
    };
    let mut last_line = 0;
    for blocks in outline.blocks.chunk_by(is_one_table) {
        let block = &blocks[0];
        while let Some(hidden) = markup.next_if(|it| it.line < block.line) {
            sheet.gap();
            sheet.markup(hidden);
        }
        if block.line > last_line + 1 || block.heading_level().is_some() {
            sheet.gap();
        }
        last_line = blocks[blocks.len() - 1].last_line;
        match block.kind {
            Kind::Row => sheet.table(blocks),
            Kind::Code { .. } => sheet.code(block),
            _ => sheet.prose(block, source.get(block.line - 1).unwrap_or(&"")),
        }
    }
    markup.for_each(|hidden| sheet.markup(hidden));
    sheet.rows
}

struct Sheet {
    rows: Vec<String>,
    width: usize,
}

fn painted(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", words::printable(text))
}

/// The block's words in their styles, a list for each of its lines.
fn styled_lines(block: &Block, base: Style) -> Vec<Vec<(Style, String)>> {
    let (mut lines, mut style, mut marks) =
        (vec![Vec::<(Style, String)>::new()], base, block.inlines.iter().peekable());
    for (at, c) in block.text.char_indices().chain([(block.text.len(), ' ')]) {
        let line = lines.last_mut().expect("it starts with one");
        while let Some((_, mark)) = marks.next_if(|(offset, _)| *offset <= at) {
            let toggled = |effect| match style.get_effects().contains(effect)
                && !base.get_effects().contains(effect)
            {
                true => style - effect,
                false => style | effect,
            };
            match mark {
                Inline::Strong => style = toggled(anstyle::Effects::BOLD),
                Inline::Emphasis => style = toggled(anstyle::Effects::ITALIC),
                Inline::LinkEnd { target, .. } => line.push((FAINT, format!(" ({target})"))),
                _ => {}
            }
        }
        let own = if block.in_code(at) { CODE } else { style };
        match line.last_mut() {
            _ if c == '\n' => lines.push(Vec::new()),
            Some((last, text)) if *last == own => text.push(c),
            _ => line.push((own, c.into())),
        }
    }
    lines
}

impl Sheet {
    fn gap(&mut self) {
        if self.rows.last().is_some_and(|row| !row.is_empty()) {
            self.rows.push(String::new());
        }
    }

    fn row(&mut self, number: Option<usize>, text: &str) {
        let number = number.map_or(String::new(), |it| it.to_string());
        self.rows.push(format!("{FAINT}{number:>4}{FAINT:#}  {}", text.trim_end()));
    }

    fn markup(&mut self, markup: &Markup) {
        for (line, number) in markup.text.trim_end().lines().zip(markup.line..) {
            self.wrapped(number, "", 0, &[(FAINT, line.to_owned())]);
        }
    }

    /// The first row starts with `lead`, which is `indent` cells wide.
    fn wrapped(&mut self, number: usize, lead: &str, indent: usize, runs: &[(Style, String)]) {
        let (mut row, mut used, mut number) = (lead.to_owned(), indent, Some(number));
        for (style, run) in runs {
            for word in run.split_inclusive(' ') {
                if used > indent && used + word.trim_end().width() > self.width {
                    self.row(number.take(), &row);
                    (row, used) = (" ".repeat(indent), indent);
                }
                row += &painted(*style, word);
                used += word.width();
            }
        }
        self.row(number, &row);
    }

    /// `source` is the block's first line, which has the number of a list item.
    fn prose(&mut self, block: &Block, source: &str) {
        let marker = match source.trim_start_matches([' ', '>', '\t']).split(' ').next() {
            _ if !block.opens_item => String::new(),
            Some(number) if block.numbered => format!("{number} "),
            _ => "• ".to_owned(),
        };
        let mark = match &block.mark {
            None => "",
            Some(Mark::Done) => "☑ ",
            Some(_) => "☐ ",
        };
        let depth = block.depth - usize::from(block.opens_item && block.depth > 0);
        let lead =
            format!("{}{}{marker}{mark}", "│ ".repeat(block.quotes), "  ".repeat(depth.min(20)));
        let base = match block.heading_level() {
            Some(1 | 2) => Style::new().bold().underline(),
            Some(_) => Style::new().bold(),
            None => Style::new(),
        };
        let numbers = std::iter::once(block.line).chain(block.breaks.iter().map(|(_, line)| *line));
        for (index, (runs, number)) in styled_lines(block, base)
            .iter()
            .zip(numbers.chain(std::iter::repeat(block.last_line)))
            .enumerate()
        {
            let own = if index == 0 { lead.clone() } else { " ".repeat(lead.width()) };
            self.wrapped(number, &own, lead.width(), runs);
        }
    }

    fn code(&mut self, block: &Block) {
        let first =
            block.line + usize::from(block.last_line - block.line + 1 > block.text.lines().count());
        for (line, number) in block.text.lines().zip(first..) {
            self.row(
                Some(number),
                &format!(
                    "{}{FAINT}│{FAINT:#} {}",
                    "  ".repeat(block.depth.min(20)),
                    painted(CODE, line)
                ),
            );
        }
    }

    /// One that is wider than the screen is shown as a list, a cell a line.
    fn table(&mut self, rows: &[Block]) {
        let cells = |row: &Block| -> Vec<String> {
            let ends = row
                .inlines
                .iter()
                .filter(|(_, mark)| *mark == Inline::CellEnd)
                .map(|(end, _)| *end);
            ends.scan(0, |start, end| {
                Some(row.text[std::mem::replace(start, end + 3)..end].to_owned())
            })
            .collect()
        };
        let table: Vec<_> = rows.iter().map(cells).collect();
        let width_of = |column: usize| {
            table.iter().filter_map(|row| Some(row.get(column)?.width())).max().unwrap_or(0)
        };
        let widths: Vec<_> = (0..table[0].len()).map(width_of).collect();
        let fits = widths.iter().map(|width| width + 3).sum::<usize>() <= self.width;
        for (index, (row, block)) in table.iter().zip(rows).enumerate() {
            let style = if index == 0 { Style::new().bold() } else { Style::new() };
            if fits || rows.len() == 1 {
                let padded = row
                    .iter()
                    .zip(&widths)
                    .map(|(cell, width)| painted(style, cell) + &" ".repeat(width - cell.width()));
                self.row(Some(block.line), &words::join(padded, &painted(FAINT, " │ ")));
            } else if index > 0 {
                self.gap();
                for (name, cell) in table[0].iter().zip(row) {
                    self.wrapped(
                        block.line,
                        "",
                        0,
                        &[(Style::new().bold(), format!("{name}: ")), (style, cell.clone())],
                    );
                }
            }
        }
    }
}
