//! AGENTS.md: its three sections, the rules in them and the full check.

use super::full_check::FullCheck;
use crate::{
    base::{Dir, Result, Text, paths},
    markdown::{Block, Kind, Outline, escape},
    messages::Lang,
    text::Label,
};

pub const PATH: &str = "AGENTS.md";
/// Past this many lines, agents follow instructions less well.
pub const LINE_BUDGET: usize = 200;
/// Codex cuts the file here, without a word.
pub const BYTE_BUDGET: usize = 32 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Section {
    Commands,
    Mistakes,
    Map,
}

impl Section {
    pub const ALL: [Self; 3] = [Self::Commands, Self::Mistakes, Self::Map];

    pub fn label(self) -> Label {
        match self {
            Self::Commands => Label::COMMANDS,
            Self::Mistakes => Label::MISTAKES,
            Self::Map => Label::MAP,
        }
    }
}

/// Whether it and `other` are one file, through a link either way.
pub fn is_same_file(root: &Dir, other: &str) -> bool {
    paths::resolve(&root.join(other)) == paths::resolve(&root.join(PATH))
}

/// An instruction file. An absent one is empty.
pub struct AgentsMd {
    pub text: Text,
    pub outline: Outline,
}

impl AgentsMd {
    pub fn new(text: Text) -> Self {
        Self { outline: Outline::parse(&text.clean()), text }
    }

    pub fn load(root: &Dir) -> Result<Self> {
        Ok(Self::new(root.read(PATH)?.unwrap_or_default()))
    }

    /// The language of the sections that are already there.
    pub fn lang(&self) -> Option<Lang> {
        Section::ALL
            .iter()
            .find_map(|section| self.outline.section(section.label()))
            .map(|(heading, _)| Lang::of(&heading.text))
    }

    /// List items and table rows: what people write rules as.
    pub fn rules(&self) -> impl Iterator<Item = &Block> {
        self.outline
            .blocks
            .iter()
            .filter(|block| (block.opens_item && !block.is_code()) || block.kind == Kind::Row)
    }

    pub fn full_check(&self) -> FullCheck {
        FullCheck::read(&self.text, &self.outline)
    }

    /// The text with one more line in a section, in the form that the section already has.
    /// `rule` is Markdown; `comment` is the inside of a comment to put after it.
    pub fn with_rule(
        &self,
        section: Section,
        lang: Lang,
        rule: &str,
        comment: Option<&str>,
    ) -> Text {
        let mut text = self.text.clone();
        let comment = comment
            .map_or_else(String::new, |comment| format!(" <!-- {} -->", escape::comment(comment)));
        let item = format!("- {rule}{comment}");
        let Some((heading, blocks)) = self.outline.section(section.label()) else {
            text.append_block(&format!(
                "## {}\n\n{item}",
                section.label().text(self.lang().unwrap_or(lang))
            ));
            return text;
        };
        let own = &blocks[..blocks
            .iter()
            .position(|block| block.heading_level().is_some())
            .unwrap_or(blocks.len())];
        match own.iter().rfind(|block| block.depth > 0 || block.kind == Kind::Row) {
            Some(row) if row.depth == 0 => {
                let padding = " |".repeat(row.text.matches(" | ").count().saturating_sub(1));
                let rule_line = text.line(row.last_line + 1);
                let header_only =
                    rule_line.contains('-') && rule_line.chars().all(|c| "|-: ".contains(c));
                text.insert_after(
                    row.last_line + usize::from(header_only),
                    &format!("| {}{comment} |{padding}", rule.replace('|', "\\|")),
                );
            }
            Some(last) => {
                let top = own
                    .iter()
                    .rfind(|block| block.opens_item && block.depth == 1)
                    .map_or("", |block| text.line(block.line));
                let line = format!("{} {rule}{comment}", next_marker(top));
                text.insert_after(self.past_comments(last.last_line), &line);
            }
            None => text
                .insert_block(self.past_comments(own.last().unwrap_or(heading).last_line), &item),
        }
        text
    }

    /// A comment that starts on a line, or right under it, belongs to it.
    fn past_comments(&self, mut line: usize) -> usize {
        for markup in self.outline.markup.iter().filter(|markup| markup.text.starts_with("<!--")) {
            if (line..=line + 1).contains(&markup.line) {
                line = markup.line + markup.text.matches('\n').count();
            }
        }
        line
    }
}

/// The list marker that continues the list of `item`.
fn next_marker(item: &str) -> String {
    let content = item.trim_start();
    let indent = &item[..item.len() - content.len()];
    let marker = content.split_whitespace().next().unwrap_or("-");
    match marker.trim_end_matches(['.', ')']).parse::<u32>() {
        Ok(number) => format!("{indent}{}{}", number + 1, &marker[marker.len() - 1..]),
        Err(_) => format!("{indent}{}", if matches!(marker, "*" | "+") { marker } else { "-" }),
    }
}
