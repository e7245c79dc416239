//! What each part of a plan from a host's plan mode is for, going by its headings.

use crate::{
    markdown::{Block, Inline, Kind, Outline},
    text::words::{self, among},
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    /// Its heading says that it holds the steps.
    Steps,
    Verification,
    /// The files to change, which are the steps only where a plan has no others.
    Files,
    /// Context, risks, questions: what is listed there is not to be done.
    Aside,
    Unknown,
}

const STEPS: &str = "steps|plan|implementation|changes|tasks|approach|work|todo|to do|design|solution|fix|phases|\
    implementation details|implementation order|execution|단계|계획|구현|구현 내용|구현 순서|변경|변경 사항|변경사항|변경 내용|\
    수정 사항|수정 내용|작업|작업 내용|작업 순서|할 일";
const VERIFICATION: &str = "verification|verify|test plan|how to verify|how to test|verification plan|verification steps|\
    verification checklist|verification commands|testing plan|testing strategy|test strategy|test cases and scenarios|\
    검증|검증 방법|검증 계획|검증 절차|확인 방법|테스트 계획|테스트 방법";
/// Among the steps, one of these is a step.
const TESTING: &str = "tests|testing|test|validation|checks|테스트|확인";
const ASIDES: &str = "context background summary overview goal goals problem problems motivation why findings analysis cause \
    current existing assumptions risks risk questions alternatives options decisions notes note references reuse scope \
    non-goals files rollback future follow-up follow-ups considerations constraints requirements criteria cases \
    배경 맥락 컨텍스트 요약 개요 목표 문제 원인 현황 가정 위험 리스크 질문 대안 결정 참고 범위 파일 요구사항 주의사항";

/// A heading, or a paragraph that stands for one, and the blocks up to the next.
pub struct Section<'a> {
    pub heading: Option<&'a Block>,
    /// A paragraph in bold is below all six.
    pub level: u8,
    pub role: Role,
    /// Its own heading gives it that role.
    pub is_named: bool,
    pub body: &'a [Block],
}

impl Section<'_> {
    pub fn is_numbered(&self) -> bool {
        self.heading.is_some_and(|it| split_number(&it.text).is_some())
    }
}

/// The word before the number, if any, and the title: "Step 2: Lock" and "2단계. 잠금" have both.
pub fn split_number(heading: &str) -> Option<(&str, &str)> {
    let text = heading.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '`');
    let (word, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
    let (word, title) =
        (word.trim(), rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.'));
    let title = title.strip_prefix("단계").unwrap_or(title);
    let title = title
        .strip_prefix(['a', 'b', 'c', 'd'])
        .filter(|it| it.starts_with(['.', ':', ')']))
        .unwrap_or(title);
    let is_counted = word.is_empty()
        || among(
            "step phase part task stage change fix milestone 단계 과제 작업",
            &word.to_lowercase(),
        );
    let is_whole = !title.starts_with(char::is_alphanumeric)
        || rest[..rest.len() - title.len()].ends_with('.');
    (is_counted && is_whole)
        .then(|| (word, title.trim_start_matches(|c: char| " :)-–—.".contains(c))))
}

fn level_of(block: &Block) -> Option<u8> {
    let strong = |offset| block.inlines.contains(&(offset, Inline::Strong));
    let is_label = (strong(0) && strong(block.text.len())) || block.text.ends_with(':');
    let is_named = || named_role(&block.text, false).is_some();
    let stands_for_one =
        block.kind == Kind::Paragraph && block.depth == 0 && is_label && is_named();
    block.heading_level().filter(|_| block.depth == 0).or(stands_for_one.then_some(7))
}

fn named_role(heading: &str, is_among_steps: bool) -> Option<Role> {
    let numbered = split_number(heading);
    let title = numbered.map_or(heading, |(_, title)| title).split(['(', ':', '—']).next()?;
    let title = words::fold(title.trim_matches(|c: char| !c.is_alphanumeric()));
    let words: Vec<_> =
        title.split([' ', '/', '&']).filter(|it| !it.is_empty() && *it != "and").collect();
    let is = |names: &str, text: &str| names.split('|').any(|name| name == text);
    let (first, last) = (*words.first()?, *words.last()?);
    // "3. Verify the token" and "4. Rename the files" are steps.
    let is_loose = numbered.is_none() && !is_among_steps;
    let is_short = words.len() <= if is_loose { 4 } else { 1 };
    let verifies = |word: &str| among("verification 검증", word);
    match () {
        () if is(VERIFICATION, &title)
            || (is_loose && is_short && (verifies(first) || verifies(last))) =>
        {
            Some(Role::Verification)
        }
        () if is_loose && words.iter().all(|word| is(TESTING, word)) => Some(Role::Verification),
        () if ["stays the same", "unchanged", "not chang", "않는"]
            .iter()
            .any(|it| title.contains(it)) =>
        {
            Some(Role::Aside)
        }
        () if words.len() == 2 && words.iter().all(|word| is(STEPS, word)) => Some(Role::Steps),
        () if is(STEPS, &title)
            || (is_loose && is_short && is(STEPS, last) && !among(ASIDES, first)) =>
        {
            Some(Role::Steps)
        }
        () if is_short && (among("files 파일", first) || among("files 파일", last)) => {
            Some(Role::Files)
        }
        () if is_short && (among(ASIDES, first) || among(ASIDES, last)) => Some(Role::Aside),
        () => None,
    }
}

pub fn of(outline: &Outline) -> Vec<Section<'_>> {
    // The headings that enclose this place.
    let mut above: Vec<(u8, Role)> = Vec::new();
    let title = outline.title().map(|it| it.line);
    let chunks = outline.blocks.chunk_by(|_, next| level_of(next).is_none());
    let mut sections = Vec::new();
    for blocks in chunks {
        let level = level_of(&blocks[0]);
        let heading = level.map(|_| &blocks[0]).filter(|it| Some(it.line) != title);
        let (body, level) = (&blocks[usize::from(level.is_some())..], level.unwrap_or(0));
        above.retain(|(outer, _)| *outer < level);
        let inherited = above.last().map_or(Role::Unknown, |(_, role)| *role);
        let named = heading.filter(|_| inherited != Role::Verification);
        let named = named.and_then(|it| named_role(&it.text, inherited == Role::Steps));
        let role = named.unwrap_or(inherited);
        above.push((level, role));
        sections.push(Section { heading, level, role, is_named: named.is_some(), body });
    }
    sections
}
