//! The templates that `new` copies. `.loop/templates/` overrides the built-in ones.

use super::Document;
use crate::{
    base::{Result, Text},
    markdown::{Block, Outline, escape},
    messages::Lang,
    project::Project,
    text::{Label, words},
};

const OVERRIDES: &str = ".loop/templates";
pub const RESEARCH: &str = "research.md";

macro_rules! built_in {
    ($($file:literal),*) => {
        [$(($file, include_str!(concat!("../../templates/ko/", $file)), include_str!(concat!("../../templates/en/", $file)))),*]
    };
}
const BUILT_IN: [(&str, &str, &str); 5] =
    built_in!("intent.md", "spec.md", "design.md", "plan.md", "research.md");

fn source(project: &Project, file: &str, lang: Lang) -> Result<Text> {
    for name in
        [format!("{OVERRIDES}/{}/{file}", lang.pick("ko", "en")), format!("{OVERRIDES}/{file}")]
    {
        if let Some(text) = project.root.read(&name)? {
            return Ok(text);
        }
    }
    Ok(BUILT_IN
        .iter()
        .find(|(name, ..)| *name == file)
        .map_or("", |(_, korean, english)| lang.pick(korean, english))
        .into())
}

pub fn render(project: &Project, file: &str, lang: Lang, topic: &str) -> Result<Text> {
    Ok(source(project, file, lang)?.raw().replace("{{topic}}", &escape::inline(topic)).into())
}

/// The prose of a document, less the lines that every document has.
fn prose(outline: &Outline) -> impl Iterator<Item = String> {
    let own = |block: &Block| {
        let lines = block
            .text
            .lines()
            .take_while(|line| Label::RESUME.value(line).is_none())
            .filter(|line| Label::APPROVED.value(line).is_none());
        words::one_line(&words::join(lines, " "))
    };
    outline
        .blocks
        .iter()
        .filter(|block| block.heading_level().is_none())
        .map(own)
        .filter(|text| !text.is_empty())
}

/// Whether nobody has added a word to the template.
pub fn is_unfilled(project: &Project, document: &Document) -> Result<bool> {
    let template = |lang| source(project, document.doc.file(), lang);
    let templates = [template(Lang::Ko)?, template(Lang::En)?].into_iter();
    let outlines: Vec<_> = templates.map(|text| Outline::parse(&text.clean())).collect();
    let given: Vec<_> = outlines.iter().flat_map(prose).collect();
    let from_template = |text: &str| {
        given.iter().any(|line| {
            line.split_once("{{topic}}")
                .map_or(line == text, |(head, tail)| text.starts_with(head) && text.ends_with(tail))
        })
    };
    // A spec may consist of headings alone: `### R1: …`.
    let has_criteria = document.doc == super::Doc::Spec
        && outlines.iter().all(|outline| super::Spec::read(outline).requirements.is_empty())
        && !super::Spec::read(&document.outline).requirements.is_empty();
    Ok(!has_criteria && prose(&document.outline).all(|text| from_template(&text)))
}
