//! A document as HTML. It may come from any branch, so every tag is written here, and all that the
//! document says is text: its own HTML too, which a reader must see because an agent reads it.

use super::{
    address::{Query, Tab},
    diagram, picture,
    readings::Readings,
};
use crate::{
    markdown::{front_matter, links},
    messages as msg,
    text::{Label, words},
    work::Folder,
};
use maud::{Markup, PreEscaped, Render, html};
use pulldown_cmark::{Alignment, CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use std::{collections::BTreeSet, ops::Range};

/// A line that opens with one of these is a line of its own.
const LABELS: [Label; 6] = [
    Label::APPROVED,
    Label::RESUME,
    Label::VERIFY,
    Label::VERIFICATION,
    Label::RUN,
    Label::ANY_EXPECTED,
];

pub struct Writer<'a> {
    pub folder: &'a Folder,
    pub readings: &'a mut Readings,
    /// The lines that get a mark in the margin.
    pub changed: &'a BTreeSet<usize>,
    /// What goes under the block that holds a line, the last line first.
    pub notes: Vec<(usize, Markup)>,
}

struct Html<'a, 'w> {
    writer: Writer<'w>,
    text: &'a str,
    line_ends: Vec<usize>,
    out: String,
    /// How each open tag ends.
    closers: Vec<&'static str>,
    /// The line of the innermost block.
    line: usize,
    columns: Vec<Alignment>,
    column: usize,
    in_head: bool,
}

impl Writer<'_> {
    /// `text` is clean text.
    pub fn write(self, text: &str) -> Markup {
        let line_ends = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
        let mut html = Html {
            writer: self,
            text,
            line_ends,
            out: String::new(),
            closers: Vec::new(),
            line: 1,
            columns: Vec::new(),
            column: 0,
            in_head: false,
        };
        let start = front_matter::split(text).map_or(0, |(_, body)| text.len() - body.len());
        html.hidden(0, &text[..start], "div");
        let options =
            Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
        let mut events = Parser::new_ext(&text[start..], options).into_offset_iter();
        while let Some((event, range)) = events.next() {
            let source = start + range.start..start + range.end;
            let mut inside = || text_until_the_end(events.by_ref().map(|(event, _)| event));
            match event {
                Event::Start(Tag::CodeBlock(kind)) => html.code(&kind, &inside(), &source),
                Event::Start(Tag::HtmlBlock) => html.hidden(source.start, &inside(), "div"),
                Event::Start(Tag::Image { dest_url, .. }) => html.picture(&dest_url, &inside()),
                event => html.event(event, &source),
            }
            if html.closers.is_empty() {
                html.notes_up_to(html.last_line(&source));
            }
        }
        html.notes_up_to(usize::MAX);
        PreEscaped(html.out)
    }
}

/// The text in a tag that has just been opened.
fn text_until_the_end<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let (mut text, mut depth) = (String::new(), 0);
    for event in events {
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) if depth == 0 => break,
            Event::End(_) => depth -= 1,
            Event::Text(part) | Event::Code(part) | Event::Html(part) | Event::InlineHtml(part) => {
                text += &part
            }
            _ => {}
        }
    }
    text
}

impl Html<'_, '_> {
    fn line_of(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|end| *end < offset) + 1
    }

    fn last_line(&self, source: &Range<usize>) -> usize {
        self.line_of(source.start + self.text[source.clone()].trim_end().len())
    }

    fn add(&mut self, markup: impl Render) {
        markup.render_to(&mut self.out);
    }

    fn notes_up_to(&mut self, line: usize) {
        while let Some((_, note)) = self.writer.notes.pop_if(|(at, _)| *at <= line) {
            self.add(note);
        }
    }

    /// The attributes by which a block is marked, and reached with the keyboard.
    fn place(&mut self, source: &Range<usize>) -> String {
        self.line = self.line_of(source.start);
        let is_changed = self
            .writer
            .changed
            .range(self.line..=self.last_line(source).max(self.line))
            .next()
            .is_some();
        format!(
            " data-line=\"{}\" tabindex=\"-1\"{}",
            self.line,
            if is_changed { " data-changed" } else { "" }
        )
    }

    fn open(&mut self, opener: &str, closer: &'static str) {
        self.out += opener;
        self.closers.push(closer);
    }

    fn block(&mut self, name: &str, source: &Range<usize>, closer: &'static str) {
        let place = self.place(source);
        self.open(&format!("<{name}{place}>"), closer);
    }

    /// Text on a later line than its block's first says so, for a selection to find its line.
    fn inline(&mut self, markup: Markup, offset: usize) {
        let line = self.line_of(offset);
        self.add(if line == self.line {
            markup
        } else {
            html! { span data-line=(line) { (markup) } }
        });
    }

    fn event(&mut self, event: Event, source: &Range<usize>) {
        match event {
            Event::Start(tag) => self.start(tag, source),
            Event::End(tag) => {
                if tag == TagEnd::Item {
                    self.notes_up_to(self.last_line(source));
                }
                self.in_head &= tag != TagEnd::TableHead;
                self.out += self.closers.pop().unwrap_or("");
            }
            Event::Text(text) => self.inline(html! { (text.as_ref()) }, source.start),
            Event::Code(code) => self.inline(html! { code { (code.as_ref()) } }, source.start),
            Event::InlineHtml(tag) if ["<br>", "<br/>", "<br />"].contains(&tag.as_ref()) => {
                self.out += "<br>"
            }
            Event::InlineHtml(tag) | Event::Html(tag) => self.hidden(source.start, &tag, "span"),
            Event::SoftBreak => {
                let next = self.text[source.end..].lines().next().unwrap_or("");
                self.out += if LABELS.iter().any(|label| label.value(next).is_some()) {
                    "<br>"
                } else {
                    "\n"
                };
            }
            Event::HardBreak => self.out += "<br>",
            Event::Rule => self.out += "<hr>",
            Event::TaskListMarker(is_done) => {
                let label = if is_done { msg::box_ticked() } else { msg::box_open() };
                self.add(html! { span.box.ticked[is_done] role="img" aria-label=(label) {} })
            }
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag, source: &Range<usize>) {
        match tag {
            Tag::Paragraph if Label::APPROVED.value(&self.text[source.clone()]).is_some() => {
                self.block("p class=\"faint\"", source, "</p>")
            }
            Tag::Paragraph => self.block("p", source, "</p>"),
            Tag::Heading { level, .. } => {
                // The page's own title is its first heading.
                let level = (level as usize + 1).min(6);
                let name =
                    format!("h{level} id=\"h-{}\"", words::slug(&self.text[source.clone()], 200));
                self.block(&name, source, ["</h2>", "</h3>", "</h4>", "</h5>", "</h6>"][level - 2]);
            }
            Tag::BlockQuote(_) => self.open("<blockquote>", "</blockquote>"),
            Tag::List(Some(first)) => self.open(&format!("<ol start=\"{first}\">"), "</ol>"),
            Tag::List(None) => self.open("<ul>", "</ul>"),
            Tag::Item => self.block("li", source, "</li>"),
            Tag::Table(columns) => {
                self.columns = columns;
                self.open("<div class=\"scrolls\" tabindex=\"0\"><table>", "</table></div>");
            }
            Tag::TableHead | Tag::TableRow => {
                (self.column, self.in_head) = (0, tag == Tag::TableHead);
                self.block("tr", source, "</tr>");
            }
            Tag::TableCell => {
                let class = match self.columns.get(self.column) {
                    Some(Alignment::Right) => " class=\"right\"",
                    Some(Alignment::Center) => " class=\"centre\"",
                    _ => "",
                };
                self.column += 1;
                let (name, closer) = if self.in_head { ("th", "</th>") } else { ("td", "</td>") };
                self.open(&format!("<{name}{class}>"), closer);
            }
            Tag::Emphasis => self.open("<em>", "</em>"),
            Tag::Strong => self.open("<strong>", "</strong>"),
            Tag::Strikethrough => self.open("<s>", "</s>"),
            Tag::Link { dest_url, .. } => self.link(&dest_url),
            _ => self.open("", ""),
        }
    }

    /// A path that a link leads to inside the work's folder.
    fn own_file(&self, target: &str) -> Option<String> {
        let written =
            percent_encoding::percent_decode_str(links::relative_part(target)?).decode_utf8_lossy();
        let inside = self.writer.folder.path_of("");
        links::resolve(&inside, &written).strip_prefix(&inside).map(String::from)
    }

    /// A link leads to the web, to a heading, or to another document of the work. Any other is text.
    fn link(&mut self, target: &str) {
        let is_web = ["https://", "http://", "mailto:"]
            .iter()
            .any(|it| words::strip_prefix_any_case(target, it).is_some());
        let tab = self.own_file(target).and_then(|file| Tab::named(file.strip_suffix(".md")?));
        let own = match target.strip_prefix('#') {
            Some(heading) => Some(format!(
                "#h-{}",
                words::slug(&crate::markdown::escape::from_field(heading), 200)
            )),
            None => tab.map(|tab| Query::of_work(&self.writer.folder.name, Some(tab)).at("")),
        };
        let (empty, closer) = match own {
            Some(address) => (html! { a href=(address) {} }, "</a>"),
            None if is_web => (
                html! { a href=(target) title=(target) target="_blank" rel="noopener noreferrer" {} },
                "</a>",
            ),
            None => (html! { span.unlinked title=(target) {} }, "</span>"),
        };
        self.open(empty.0.trim_end_matches(closer), closer);
    }

    fn picture(&mut self, target: &str, description: &str) {
        let folder = self.writer.folder;
        self.add(match self.own_file(target).filter(|path| picture::find(folder, path).is_some()) {
            Some(path) => html! { img src=(Query::of_work(&folder.name, None).with("path", path).at("picture")) alt=(description); },
            None => html! {
                span.unlinked title=(msg::picture_not_shown()) { "[" (description) ": " (words::shorten(target, 80)) "]" }
            },
        });
    }

    /// Front matter, tags and comments, but for the fingerprints of an approval.
    fn hidden(&mut self, offset: usize, text: &str, name: &str) {
        let text = text.trim_end();
        if text.is_empty()
            || (text.starts_with("<!-- loop:") && text.find("-->") == Some(text.len() - 3))
        {
            return;
        }
        let place = if name == "div" { self.place(&(offset..offset)) } else { String::new() };
        self.out += &format!("<{name} class=\"markup\"{place}>");
        self.add(text);
        self.out += &format!("</{name}>");
    }

    fn code(&mut self, kind: &CodeBlockKind, code: &str, source: &Range<usize>) {
        let language = if let CodeBlockKind::Fenced(info) = kind { info.trim() } else { "" };
        let place = self.place(source);
        let lines = code.lines().zip(self.line + usize::from(kind.is_fenced())..);
        let listing = html! {
            pre tabindex="0" { code { @for (text, line) in lines { span data-line=(line) { (text) "\n" } } } }
        };
        self.out += &format!("<figure{place}>");
        if language.eq_ignore_ascii_case("mermaid") && code.len() <= diagram::LARGEST_SOURCE {
            let address = self.writer.readings.offer_diagram(code);
            self.add(html! {
                .scrolls.diagram tabindex="0" { img src=(address) alt=(msg::a_diagram()); }
                details { summary { (msg::diagram_source()) } (listing) }
            });
        } else {
            self.add(html! { @if !language.is_empty() { figcaption { (language) } } (listing) });
        }
        self.out += "</figure>";
    }
}
