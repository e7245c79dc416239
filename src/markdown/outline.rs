//! Turns pulldown-cmark's events into blocks.

use super::{Block, Damage, Inline, Kind, Mark, damage, front_matter};
use crate::text::Label;
use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};
use std::{ops::Range, sync::Arc};

/// How often Markdown inside HTML inside Markdown is read again.
const HTML_DEPTH: usize = 8;

/// What is in the document and not in its text: front matter, comments, tags and link targets.
#[derive(Debug, Clone)]
pub struct Markup {
    pub line: usize,
    pub text: String,
    pub is_link: bool,
    /// How many blocks stand before it.
    pub after_blocks: usize,
}

#[derive(Debug, Clone, Default)]
pub struct Outline {
    /// Shared, so that what is read from them can wait until it is wanted.
    pub blocks: Arc<Vec<Block>>,
    pub markup: Vec<Markup>,
    pub damage: Vec<Damage>,
    /// Lines that read as text, and that their author may have meant to be inside a fence.
    pub leaks: Vec<Range<usize>>,
    /// The last line of the front matter, or 0.
    pub front_matter_end: usize,
}

impl Outline {
    /// `text` is clean text: see `Text::clean`.
    pub fn parse(text: &str) -> Self {
        let line_ends = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
        let mut reader = Reader { text, line_ends, ..Reader::default() };
        let body = front_matter::split(text).map_or(0, |(_, body)| text.len() - body.len());
        if body > 0 {
            reader.outline.front_matter_end = reader.line(body - 1);
            reader.markup(0, &text[..body]);
        }
        reader.read(body..text.len(), 0);
        reader.outline.damage.extend(damage::conflict(text).map(Damage::Conflict));
        Outline { blocks: reader.blocks.into(), leaks: reader.fences.leaks, ..reader.outline }
    }

    /// The first heading, if it is of level one.
    pub fn title(&self) -> Option<&Block> {
        self.blocks
            .iter()
            .find(|block| block.heading_level().is_some())
            .filter(|block| block.kind == Kind::Heading(1))
    }

    /// The blocks above the first section heading.
    pub fn preamble(&self) -> &[Block] {
        let mut headings =
            self.blocks.iter().enumerate().filter(|(_, block)| block.heading_level().is_some());
        let end = headings
            .nth(usize::from(self.title().is_some()))
            .map_or(self.blocks.len(), |(index, _)| index);
        &self.blocks[..end]
    }

    /// The first heading with this label, and the blocks under it, subsections included.
    pub fn section(&self, label: Label) -> Option<(&Block, &[Block])> {
        let titled = |block: &Block| block.heading_level().is_some() && label.titles(&block.text);
        let start = self
            .blocks
            .iter()
            .position(|block| titled(block) && block.kind != Kind::Heading(1))
            .or_else(|| self.blocks.iter().position(titled))?;
        let (heading, rest) = (&self.blocks[start], &self.blocks[start + 1..]);
        let end = rest.iter().position(|block| {
            block.heading_level().is_some_and(|level| Some(level) <= heading.heading_level())
        });
        Some((heading, &rest[..end.unwrap_or(rest.len())]))
    }
}

#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    line_ends: Vec<usize>,
    outline: Outline,
    blocks: Vec<Block>,
    /// The block being filled, and where it starts in the source.
    open: Option<(Block, usize)>,
    depth: usize,
    quotes: usize,
    item_is_new: bool,
    /// For each open list, whether it is numbered.
    lists: Vec<bool>,
    /// For each open link, how it ends. An autolink is no more than its text.
    links: Vec<Option<Inline>>,
    /// Where the last table cell ended in the source.
    cell_end: usize,
    fences: damage::Fences,
}

impl Reader<'_> {
    fn line(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|end| *end < offset) + 1
    }

    fn markup(&mut self, offset: usize, text: &str) {
        self.outline.markup.push(Markup {
            line: self.line(offset),
            text: text.to_owned(),
            is_link: false,
            after_blocks: self.blocks.len(),
        });
    }

    fn begin(&mut self, kind: Kind, source: &Range<usize>) {
        self.end();
        let block = Block {
            kind,
            text: String::with_capacity(source.len()),
            codes: Vec::new(),
            breaks: Vec::new(),
            inlines: Vec::new(),
            line: self.line(source.start),
            last_line: self
                .line(source.start + self.text[source.clone()].trim_end().len().saturating_sub(1)),
            depth: self.depth,
            quotes: self.quotes,
            numbered: self.lists.last() == Some(&true),
            opens_item: std::mem::take(&mut self.item_is_new),
            mark: None,
        };
        self.open = Some((block, source.start));
    }

    /// The open block. Items of a tight list have no paragraph event, so their text opens one.
    fn inline(&mut self, source: &Range<usize>) -> &mut Block {
        if self.open.is_none() {
            self.begin(Kind::Paragraph, source);
        }
        let last_line = self.line(source.end.saturating_sub(1));
        let (block, _) = self.open.as_mut().expect("a block was just opened");
        block.last_line = block.last_line.max(last_line);
        block
    }

    fn note(&mut self, source: &Range<usize>, inline: Inline) {
        let block = self.inline(source);
        block.inlines.push((block.text.len(), inline));
    }

    /// Like `note`, for what neither opens a block nor makes one longer.
    fn note_in_open(&mut self, inline: Inline) {
        if let Some((block, _)) = &mut self.open {
            block.inlines.push((block.text.len(), inline));
        }
    }

    fn end(&mut self) {
        let Some((mut block, start)) = self.open.take() else { return };
        if block.opens_item
            && !block.is_code()
            && !self.text[..start].ends_with('\\')
            && Mark::split(&self.text[start..]).is_some()
        {
            take_box(&mut block);
        }
        // `승인:` or `재개:` above a rule is a heading to Markdown, and not to its author.
        let labelled = |line| Label::APPROVED.value(line).or(Label::RESUME.value(line)).is_some();
        let underlined = block.kind == Kind::Heading(2) && !self.text[start..].starts_with('#');
        if block.mark.is_some() || (underlined && block.text.lines().any(labelled)) {
            block.kind = Kind::Paragraph;
        }
        self.blocks.push(block);
    }

    fn read(&mut self, part: Range<usize>, nesting: usize) {
        let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
        for (event, range) in Parser::new_ext(&self.text[part.clone()], options).into_offset_iter()
        {
            let source = part.start + range.start..part.start + range.end;
            match event {
                Event::Start(tag) => self.start(tag, source, nesting),
                Event::End(tag) => self.finish(tag, source),
                Event::Text(text) => self.inline(&source).text.push_str(&text),
                Event::Code(code) => {
                    let block = self.inline(&source);
                    let start = block.text.len() + 1;
                    block.text.extend(["`", &code, "`"]);
                    block.codes.push(start..start + code.len());
                }
                Event::InlineHtml(html) if html.starts_with("<!--") => {
                    self.markup(source.start, &html);
                    self.note_in_open(Inline::Comment);
                }
                // `Vec<String>` in a sentence is text to its author.
                Event::InlineHtml(html) => {
                    self.inline(&source).text.push_str(&html.replace('\n', " "))
                }
                Event::SoftBreak | Event::HardBreak => {
                    let next_line = self.line(source.end);
                    let block = self.inline(&source);
                    block.text.push('\n');
                    block.breaks.push((block.text.len(), next_line));
                }
                Event::Rule => self.end(),
                _ => {}
            }
        }
        self.end();
    }

    fn start(&mut self, tag: Tag, source: Range<usize>, nesting: usize) {
        match tag {
            Tag::Heading { level, .. } => self.begin(Kind::Heading(level as u8), &source),
            Tag::Paragraph => self.begin(Kind::Paragraph, &source),
            Tag::TableHead | Tag::TableRow => self.begin(Kind::Row, &source),
            Tag::CodeBlock(kind) => {
                let info = if let CodeBlockKind::Fenced(info) = &kind { info.as_ref() } else { "" };
                let language = info.split_whitespace().next().unwrap_or("").to_lowercase();
                self.begin(Kind::Code { language }, &source);
                if let Some((_, more)) = info.split_once(' ') {
                    self.note_in_open(Inline::Surplus(more.to_owned()));
                }
            }
            Tag::Item => {
                self.end();
                self.depth += 1;
                self.item_is_new = true;
            }
            Tag::HtmlBlock => {
                self.end();
                self.html(source, nesting);
            }
            Tag::Link { link_type, dest_url, title, .. } => {
                self.link(&source, Inline::LinkStart, link_type, &dest_url, &title)
            }
            Tag::Image { link_type, dest_url, title, .. } => {
                self.link(&source, Inline::ImageStart, link_type, &dest_url, &title)
            }
            Tag::Strikethrough => self.inline(&source).text.push_str("~~"),
            Tag::Emphasis => self.note(&source, Inline::Emphasis),
            Tag::Strong => self.note(&source, Inline::Strong),
            Tag::List(first_number) => {
                self.end();
                self.lists.push(first_number.is_some());
            }
            Tag::BlockQuote(_) => {
                self.end();
                self.quotes += 1;
            }
            Tag::TableCell => {}
            _ => self.end(),
        }
    }

    fn link(
        &mut self,
        source: &Range<usize>,
        start: Inline,
        kind: LinkType,
        target: &str,
        title: &str,
    ) {
        self.inline(source);
        self.outline.markup.push(Markup {
            line: self.line(source.start),
            text: target.to_owned(),
            is_link: true,
            after_blocks: self.blocks.len(),
        });
        if matches!(kind, LinkType::Autolink | LinkType::Email) {
            return self.links.push(None);
        }
        self.note_in_open(start);
        self.links.push(Some(Inline::LinkEnd { target: target.into(), title: title.into() }));
    }

    fn finish(&mut self, tag: TagEnd, source: Range<usize>) {
        match tag {
            TagEnd::Item => {
                self.end();
                self.depth -= 1;
                self.item_is_new = false;
            }
            TagEnd::CodeBlock => {
                let code = &self.text[source];
                if let Some((block, _)) = self
                    .open
                    .as_ref()
                    .filter(|_| code.starts_with("```") || code.starts_with("~~~"))
                {
                    self.outline.damage.extend(self.fences.inspect(code, &block.text, block.line));
                }
                self.end();
            }
            TagEnd::TableCell => {
                self.note(&source, Inline::CellEnd);
                self.inline(&source).text.push_str(" | ");
                self.cell_end = source.end;
            }
            TagEnd::TableRow => {
                let beyond = self.text.get(self.cell_end..source.end).unwrap_or("");
                let beyond = beyond.trim_matches(['|', ' ', '\t', '\n']);
                if !beyond.is_empty() {
                    self.note_in_open(Inline::Surplus(beyond.to_owned()));
                }
                self.end();
            }
            TagEnd::Strikethrough => self.inline(&source).text.push_str("~~"),
            TagEnd::Emphasis => self.note_in_open(Inline::Emphasis),
            TagEnd::Strong => self.note_in_open(Inline::Strong),
            TagEnd::Link | TagEnd::Image => {
                if let Some(end) = self.links.pop().flatten() {
                    self.note_in_open(end);
                }
            }
            TagEnd::List(_) => {
                self.end();
                self.lists.pop();
            }
            TagEnd::BlockQuote(_) => {
                self.end();
                self.quotes -= 1;
            }
            _ => self.end(),
        }
    }

    /// Markdown takes everything up to a blank line as HTML. Steps right under `<details>`, or
    /// text after a comment, are still meant to be read.
    fn html(&mut self, mut source: Range<usize>, nesting: usize) {
        loop {
            let rest = self.text[source.clone()].trim_start();
            source.start = source.end - rest.len();
            let verbatim = nesting == HTML_DEPTH
                || ["<pre", "<script", "<style"].iter().any(|tag| rest.starts_with(tag));
            let length = if rest.starts_with("<!--") {
                rest.find("-->").map(|end| end + 3).unwrap_or_else(|| {
                    self.outline.damage.push(Damage::OpenComment(self.line(source.start)));
                    rest.len()
                })
            } else if rest.is_empty() {
                return;
            } else if verbatim {
                rest.len()
            } else if rest.starts_with('<') {
                rest.find('>').map_or(rest.len(), |end| end + 1)
            } else {
                return self.read(source, nesting + 1);
            };
            self.markup(source.start, &rest[..length]);
            source.start += length;
        }
    }
}

fn take_box(block: &mut Block) {
    let Some((mark, rest)) =
        Mark::split(&block.text).filter(|(_, rest)| !rest.trim_end_matches('*').is_empty())
    else {
        return;
    };
    let cut = block.text.len() - rest.len();
    block.text.drain(..cut);
    block.codes.retain(|code| code.start > cut);
    block.codes.iter_mut().for_each(|code| *code = code.start - cut..code.end - cut);
    block.breaks.iter_mut().for_each(|(offset, _)| *offset = offset.saturating_sub(cut));
    block.inlines.iter_mut().for_each(|(offset, _)| *offset = offset.saturating_sub(cut));
    block.mark = Some(mark);
}
