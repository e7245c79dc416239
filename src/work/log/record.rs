//! One line of the log. People read its cells; the comment at its end holds what `loop` needs.
//!
//! `- 2027-01-02 14:05 | implement | skipped step 2 (…): why | Next: implement <!-- loop:skip n=4 by=… check=… -->`

use crate::{
    base::Digest,
    git::Branch,
    markdown::escape,
    messages::Lang,
    text::{Label, words},
    work::{
        Stage,
        claim::CheckId,
        word::{Patch, Said, Seen, Word},
    },
};
use std::str::FromStr;

const OPENING: &str = "<!-- loop:";
/// What would end a cell or start markup, and the entity that stands for it.
const ENTITIES: [(&str, &str); 3] = [("|", "&#124;"), ("<", "&lt;"), (">", "&gt;")];

#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    /// History, on which nothing rests.
    Remark,
    /// `base` is the commit that an adopted plan starts from, since no commit marks its approval.
    Started {
        base: Option<String>,
    },
    /// A step without a check was ticked and not done.
    PassedOver,
    /// A test was changed after it was seen to fail, and before it was seen to pass.
    TestChanged {
        path: String,
    },
    /// A changed requirement cleared ticks, and ended these skips.
    Reopened {
        skips: Vec<CheckId>,
    },
    /// `done --undo` ended these skips.
    Undone {
        skips: Vec<CheckId>,
    },
    /// `shape` is that of the plan which `finish` saw.
    Finished {
        shape: Option<Digest>,
    },
    Word(Word),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    /// Local time, as it was written.
    pub time: String,
    /// One more than the highest in the log that its writer saw. A line's place says nothing,
    /// since a merge may move it. 0 in a record without a comment.
    pub order: u32,
    pub lang: Lang,
    pub stage: Option<Stage>,
    pub text: String,
    pub next: Option<Stage>,
    pub event: Event,
    /// The work is carried on on this branch, and is bound there in any clone.
    pub branch: Option<Branch>,
}

/// The inside of a record's comment.
struct Fields<'a> {
    kind: &'a str,
    pairs: Vec<(&'a str, &'a str)>,
}

impl<'a> Fields<'a> {
    fn parse(comment: &'a str) -> Option<Self> {
        let mut parts = comment.split_once("-->")?.0.split_whitespace();
        Some(Self {
            kind: parts.next()?,
            pairs: parts.filter_map(|it| it.split_once('=')).collect(),
        })
    }

    fn text(&self, key: &str) -> Option<&'a str> {
        self.pairs.iter().find(|(name, _)| *name == key).map(|(_, value)| *value)
    }

    fn get<T: FromStr>(&self, key: &str) -> Option<T> {
        self.text(key)?.parse().ok()
    }

    fn skips(&self) -> Option<Vec<CheckId>> {
        let ids = self.text("skips").unwrap_or("").split_terminator(',');
        ids.map(|id| id.parse().ok().map(CheckId)).collect()
    }

    fn seen(&self) -> Option<Seen> {
        Some(Seen {
            subject: self.get("of")?,
            change: self.text("change").and_then(Patch::parse),
            base: self.text("base").map(escape::from_field),
        })
    }

    /// `None` if the comment is damaged or of a newer kind. Such a record settles nothing.
    fn event(&self) -> Option<Event> {
        let said = match self.kind {
            "start" => return Some(Event::Started { base: self.get("base") }),
            "pass-over" => return Some(Event::PassedOver),
            "test-changed" => {
                return Some(Event::TestChanged { path: escape::from_field(self.text("path")?) });
            }
            "reopen" => return Some(Event::Reopened { skips: self.skips()? }),
            "undo" => return Some(Event::Undone { skips: self.skips()? }),
            "finish" => return Some(Event::Finished { shape: Some(self.get("shape")?) }),
            "approve" | "force-approve" => {
                let pair = |(id, text): &(&str, &str)| id.parse().ok().zip(text.parse().ok());
                Said::Approved {
                    text: self.get("text"),
                    requirements: self.pairs.iter().filter_map(pair).collect(),
                    is_forced: self.kind == "force-approve",
                }
            }
            "also-approve" => Said::AlsoApproved {
                stamp: self.get("stamp")?,
                name: self.text("name").map(escape::from_field),
            },
            "keep" => Said::Kept,
            "skip" => Said::Skipped { check: Some(CheckId(self.get("check")?)) },
            "attest" => Said::Attested { id: self.get("id")?, seen: self.seen() },
            "review" => Said::Reviewed { seen: self.seen()?, findings: self.get("findings")? },
            "force-finish" => Said::ForcedFinish,
            _ => return None,
        };
        Some(Event::Word(Word { by: self.text("by").map(escape::from_field), said }))
    }
}

fn field(key: &str, value: Option<impl ToString>) -> String {
    value.map_or_else(String::new, |value| format!(" {key}={}", value.to_string()))
}

impl Event {
    /// The kind and the fields of its comment.
    fn fields(&self) -> Option<(&'static str, String)> {
        let skips = |skips: &[CheckId]| {
            field(
                "skips",
                (!skips.is_empty()).then(|| words::join(skips.iter().map(|id| id.0), ",")),
            )
        };
        Some(match self {
            Self::Remark => return None,
            Self::Started { base } => ("start", field("base", base.as_ref())),
            Self::PassedOver => ("pass-over", String::new()),
            Self::TestChanged { path } => {
                ("test-changed", field("path", Some(escape::field(path))))
            }
            Self::Reopened { skips: ended } => ("reopen", skips(ended)),
            Self::Undone { skips: ended } => ("undo", skips(ended)),
            Self::Finished { shape } => ("finish", field("shape", *shape)),
            Self::Word(Word { by, said }) => {
                let (kind, fields) = said_fields(said);
                (kind, field("by", by.as_deref().map(escape::field)) + &fields)
            }
        })
    }

    /// What a record without a comment says: one of format `loop:1`, or one that a person wrote.
    fn of_words(stage: Option<Stage>, text: &str) -> Self {
        let attested = || text.strip_prefix("attested ")?.split_once(':')?.0.parse().ok();
        let said = match stage {
            Some(Stage::Finished) if text.starts_with("forced") || text.contains("강제 완료") => {
                Said::ForcedFinish
            }
            Some(Stage::Finished) => return Self::Finished { shape: None },
            _ if text.eq_ignore_ascii_case("done") || text == "완료" => {
                return Self::Finished { shape: None };
            }
            _ if text.starts_with("skipped step ") => Said::Skipped { check: None },
            _ if let Some(id) = attested() => Said::Attested { id, seen: None },
            _ if text.starts_with("approved ") => Said::Approved {
                text: None,
                requirements: Default::default(),
                is_forced: text.contains("forced despite"),
            },
            _ => return Self::Remark,
        };
        Self::Word(Word { by: None, said })
    }
}

fn seen_fields(seen: &Seen) -> String {
    let base = field("base", seen.base.as_deref().map(escape::field));
    format!(" of={}{}{base}", seen.subject, field("change", seen.change))
}

fn said_fields(said: &Said) -> (&'static str, String) {
    match said {
        Said::Approved { text, requirements, is_forced } => {
            let each = requirements.iter().map(|(id, text)| format!(" {id}={text}"));
            let kind = if *is_forced { "force-approve" } else { "approve" };
            (kind, field("text", *text) + &each.collect::<String>())
        }
        Said::Kept => ("keep", String::new()),
        Said::Skipped { check } => ("skip", field("check", check.map(|id| id.0))),
        Said::AlsoApproved { stamp, name } => (
            "also-approve",
            format!("{} stamp={stamp}", field("name", name.as_deref().map(escape::field))),
        ),
        Said::Attested { id, seen } => {
            ("attest", format!(" id={id}{}", seen.as_ref().map(seen_fields).unwrap_or_default()))
        }
        Said::Reviewed { seen, findings } => {
            ("review", format!("{} findings={findings}", seen_fields(seen)))
        }
        Said::ForcedFinish => ("force-finish", String::new()),
    }
}

impl Record {
    /// `None` if the line is not a record.
    pub fn parse(line: &str) -> Option<Self> {
        let (cells, comment) =
            line.rsplit_once(OPENING).map_or((line, None), |(cells, rest)| (cells, Some(rest)));
        let mut cells =
            cells.trim_start_matches([' ', '-', '*', '+', '|']).split('|').map(str::trim);
        let time = cells.next().filter(|time| time.starts_with(|c: char| c.is_ascii_digit()))?;
        let (stage_name, text) = (cells.next()?, cells.next()?);
        let (stage, fields) = (Stage::named(stage_name), comment.and_then(Fields::parse));
        let event = match comment {
            Some(_) => fields.as_ref().and_then(Fields::event).unwrap_or(Event::Remark),
            None => Event::of_words(stage, text),
        };
        Some(Self {
            time: time.to_owned(),
            order: fields.as_ref().and_then(|fields| fields.get("n")).unwrap_or(0),
            branch: fields
                .and_then(|it| Some(Branch::new(&escape::from_field(it.text("branch")?)))),
            lang: Lang::of(stage_name),
            stage,
            text: ENTITIES
                .iter()
                .fold(text.to_owned(), |text, (sign, name)| text.replace(name, sign)),
            next: cells.find_map(|cell| Stage::named(Label::NEXT.value(cell)?)),
            event,
        })
    }

    pub fn line(&self) -> String {
        let stage = |stage: Option<Stage>| stage.map_or("-", |stage| stage.name(self.lang));
        let text = escape::inline(&self.text).replace('|', "&#124;");
        let branch = field("branch", self.branch.as_ref().map(|it| escape::field(it.as_str())));
        let kind =
            self.event.fields().or_else(|| self.branch.is_some().then_some(("on", String::new())));
        let comment = kind.map_or_else(String::new, |(kind, fields)| {
            format!(" {OPENING}{kind} n={}{fields}{branch} -->", self.order)
        });
        let next = format!("{}: {}", Label::NEXT.text(self.lang), stage(self.next));
        format!("- {} | {} | {text} | {next}{comment}", self.time, stage(self.stage))
    }

    pub fn word(&self) -> Option<&Word> {
        if let Event::Word(word) = &self.event { Some(word) } else { None }
    }

    pub fn said(&self) -> Option<&Said> {
        self.word().map(|word| &word.said)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_says_the_same_in_either_language() {
        let word = |said| Event::Word(Word { by: None, said });
        for (english, korean, event) in [
            ("finished | done | Next: -", "학습 | 완료 | 다음: -", Event::Finished { shape: None }),
            ("ship | done | Next: -", "출시 | 완료 | 다음: -", Event::Finished { shape: None }),
            (
                "finished | forced at 1/2 steps: x | Next: -",
                "학습 | 1/2단계에서 강제 완료: x | 다음: -",
                word(Said::ForcedFinish),
            ),
            (
                "spec | kept | Next: plan <!-- loop:keep n=3 -->",
                "설계 | 유지 | 다음: 계획 <!-- loop:keep n=3 -->",
                word(Said::Kept),
            ),
            ("verify | passed | Next: review", "검증 | 통과 | 다음: 리뷰", Event::Remark),
            (
                "finished | done | Next: - <!-- loop:newer -->",
                "학습 | 완료 | 다음: - <!-- loop:newer -->",
                Event::Remark,
            ),
        ] {
            let [english, korean] = [english, korean]
                .map(|cells| Record::parse(&format!("- 2027-01-02 14:05 | {cells}")).unwrap());
            assert_eq!((&english.event, &korean.event), (&event, &event), "{}", english.text);
            assert_eq!((english.stage, english.next), (korean.stage, korean.next));
            assert_eq!((english.lang, korean.lang), (Lang::En, Lang::Ko));
        }
    }
}
