//! Every label that differs between Korean and English. Both languages are always read.

use super::words;
use crate::messages::Lang;

/// The spellings of one label: the Korean that is written, the English that is written, then others.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Label(pub &'static [&'static str]);

impl Label {
    pub const APPROVED: Self = Self(&[
        "승인",
        "Approved",
        "승인일",
        "승인 일자",
        "사용자 승인",
        "Approval",
        "Approved on",
    ]);
    pub const RESUME: Self = Self(&["재개", "Resume"]);
    pub const CREATE: Self = Self(&["생성", "Create"]);
    pub const MODIFY: Self = Self(&["수정", "Modify"]);
    pub const TEST: Self = Self(&["테스트", "Test", "Tests"]);
    pub const DELETE: Self = Self(&["삭제", "Delete"]);
    pub const VERIFY: Self = Self(&["검증", "Verify"]);
    pub const VERIFICATION: Self = Self(&["확인", "Verification", "검증 방법", "Verify with"]);
    pub const RUN: Self = Self(&["실행", "Run"]);
    pub const EXPECTED: Self = Self(&["기대", "Expected"]);
    pub const ANY_EXPECTED: Self = Self(&[
        "기대",
        "Expected",
        "기대 결과",
        "기대결과",
        "기대 출력",
        "기대값",
        "예상",
        "예상 결과",
        "예상 출력",
        "Expect",
        "Expected output",
        "Expected result",
        "Expected results",
        "Expected outcome",
    ]);
    pub const RENAME: Self = Self(&["이름 변경", "Rename", "이동", "Move"]);
    pub const AFTER: Self =
        Self(&["선행", "After", "선행 과제", "선행 작업", "의존", "Depends on", "Blocked by"]);
    pub const OPEN_QUESTIONS: Self =
        Self(&["열린 질문", "Open questions", "Open question", "미해결 질문", "남은 질문"]);
    pub const PASS: Self = Self(&["통과", "PASS", "Passes"]);
    pub const FAIL: Self = Self(&["실패", "FAIL", "Fails"]);
    pub const NOW: Self = Self(&["지금", "Now"]);
    pub const NEXT: Self = Self(&["다음", "Next"]);
    pub const BLOCKED: Self = Self(&["막힘", "Blocked"]);
    pub const FULL_CHECK: Self = Self(&["전체 검사", "Full check", "전체검사", "Full checks"]);
    pub const CRITERIA: Self =
        Self(&["수용 기준", "Acceptance criteria", "수용기준", "인수 기준", "인수 조건"]);
    pub const COMMANDS: Self = Self(&["명령", "Commands"]);
    pub const MISTAKES: Self = Self(&["자주 틀리는 것", "Common mistakes"]);
    pub const MISSED: Self = Self(&["놓친 사례", "Missed cases"]);
    pub const MAP: Self = Self(&["지식 지도", "Knowledge map"]);

    pub fn text(self, lang: Lang) -> &'static str {
        lang.pick(self.0[0], self.0[1])
    }

    pub fn is(self, text: &str) -> bool {
        self.0.iter().any(|name| name.eq_ignore_ascii_case(text))
    }

    /// Whether `text` opens with this label. Korean may go on with a suffix; English must end its word.
    pub fn opens(self, text: &str) -> bool {
        self.0.iter().any(|name| {
            words::strip_prefix_any_case(text, name).is_some_and(|rest| {
                !name.is_ascii() || !rest.starts_with(|c: char| c.is_ascii_alphanumeric())
            })
        })
    }

    /// Whether a heading is this one, under a number or an emoji, and with any suffix.
    pub fn titles(self, heading: &str) -> bool {
        self.opens(heading.trim_start_matches(|c: char| !c.is_alphabetic()))
    }

    /// What follows `label:` at the start of `line`, past bullets, quotes and emphasis.
    pub fn value(self, line: &str) -> Option<&str> {
        let line = line.trim_start_matches([' ', '\t', '-', '*', '+', '>', '_']);
        self.0.iter().find_map(|name| {
            let rest =
                words::strip_prefix_any_case(line, name)?.trim_start_matches(['*', '_', ' ']);
            let value = rest.strip_prefix([':', '：'])?;
            Some(
                value
                    .strip_prefix("**")
                    .or_else(|| value.strip_prefix("__"))
                    .unwrap_or(value)
                    .trim_start(),
            )
        })
    }

    /// Where this label starts, if `before_colon` ends with it as a whole word.
    pub fn ending(self, before_colon: &str) -> Option<usize> {
        let text = before_colon.trim_end_matches(['*', '_', ' ']);
        let starts = self.0.iter().filter_map(|name| {
            let start = text.len().checked_sub(name.len())?;
            let whole = text.get(start..)?.eq_ignore_ascii_case(name)
                && !text[..start].ends_with(char::is_alphanumeric);
            whole.then_some(start)
        });
        starts.min()
    }
}
