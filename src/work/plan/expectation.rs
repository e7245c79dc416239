//! What a plan says that a command should do, in its author's words.

use super::{Expect, Printed};
use crate::text::{
    Label,
    words::{self, among},
};

const PASSES: &str = "pass passes passed passing succeed succeeds succeeded success successful successfully \
    builds compiles green ok ✓ ✔ ✅ cleanly";
/// Verbs. Beside them, other words for failure may be no more than a test's subject.
const FAILS: &str = "fail fails";
const FAILURES: &str = "failed failing failure failures";
const FAULTS: &str = "error errors warning warnings issue issues problem problems violation violations regression regressions";
const NEGATIONS: &str =
    "no not zero 0 without never nothing none cannot doesn't don't won't shouldn't isn't";
/// What follows one of these is about another case, or another time.
const ASIDES: &str = "if unless including except because until previously otherwise";
/// Then the command is run for what it does, however well that goes.
const DEEDS: &str = "starts started boots listening launches deployed deploys installed installs migrated committed \
    published pushed applied";
const KOREAN_DEEDS: [&str; 7] =
    ["기동", "서버 시작", "서버가 시작", "배포 성공", "배포 완료", "설치", "커밋"];

/// The first sentence of an expectation. Where its lines break does not count.
pub struct Expectation {
    /// In lower case, without the code spans.
    prose: String,
    codes: Vec<String>,
    /// In lower case, with them.
    whole: String,
}

impl Expectation {
    /// `text` has its inline code in backticks.
    pub fn new(text: &str) -> Self {
        let text = words::one_line(text);
        let text = text.trim_start_matches(|c: char| " .,;:-–—→⇒=>(*_".contains(c));
        let mut said = Self { prose: String::new(), codes: Vec::new(), whole: String::new() };
        for (index, part) in text.split('`').enumerate() {
            if index % 2 == 1 {
                said.whole += &format!(" {} ", part.to_lowercase());
                said.codes.push(part.to_owned());
                said.prose += " ` ";
                continue;
            }
            let end = part.find(". ").or(part.find('。'));
            let own = part[..end.unwrap_or(part.len())].to_lowercase();
            said.prose += &own;
            said.whole += &own;
            if end.is_some() {
                break;
            }
        }
        said
    }

    /// Of several results that are listed, a failure says the most.
    pub fn of_list(items: impl Iterator<Item = Self>) -> Option<Self> {
        items.min_by_key(|it| match it.verdict() {
            Some(Expect::Fail) => 0,
            Some(Expect::Pass) => 1,
            None => 2,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.whole.trim().is_empty()
    }

    /// Whether words that carry no label are about the command before them, and no further order.
    pub fn is_a_result(&self) -> bool {
        let words = words_of(self.prose.split('(').next().unwrap_or(""));
        let foretells = |word: &&str| {
            among(
                "expect expected expecting should must confirm verify ensure sure see watch",
                word,
            ) || ["확인", "기대", "예상", "해야"].iter().any(|it| word.contains(it))
        };
        let orders = |word: &&str| {
            among("fix make write add implement until if when then to before after", word)
                || ["수정", "고치", "하면", "까지", "작성", "구현"]
                    .iter()
                    .any(|it| word.contains(it))
        };
        match (words.iter().position(foretells), words.iter().position(orders)) {
            (Some(at), order) => order.is_none_or(|it| it > at || among("to then make", words[it])),
            (None, order) => order.is_none() && words.len() <= 8,
        }
    }

    /// Whether it speaks of success or of failure.
    pub fn verdict(&self) -> Option<Expect> {
        let is_deed = words_of(&self.prose).iter().take(4).any(|word| among(DEEDS, word))
            || KOREAN_DEEDS.iter().any(|it| self.prose.contains(it));
        let is_about_tests = self.prose.contains("test") || self.prose.contains("테스트");
        let in_code = || self.codes.iter().find_map(|code| english(&code.to_lowercase()));
        let verdict = self.verdict_in_prose().or_else(in_code).or_else(|| english(&self.whole));
        verdict.filter(|_| !is_deed || is_about_tests || self.opens_with_verdict().is_some())
    }

    fn verdict_in_prose(&self) -> Option<Expect> {
        self.opens_with_verdict().or_else(|| korean(&self.prose)).or_else(|| english(&self.prose))
    }

    fn opens_with_verdict(&self) -> Option<Expect> {
        let words = words_of(&self.prose);
        let has_two_times = words.contains(&"before") && words.contains(&"after");
        let first = *words.first().filter(|_| !has_two_times)?;
        let verdicts = [(Label::PASS, Expect::Pass), (Label::FAIL, Expect::Fail)];
        verdicts.into_iter().find(|(label, _)| first.is_ascii() && label.is(first)).map(|it| it.1)
    }

    /// What the command must print, if the expectation is about that.
    pub fn printed(&self, command: &str) -> Option<Printed> {
        let words = words_of(&self.prose);
        let is_negated = |word: &&str| {
            (among(NEGATIONS, word) && *word != "0")
                || among("empty gone absent removed", word)
                || word.contains(['없', '않'])
        };
        if self.verdict_in_prose().is_some() {
            return None;
        } else if self.is_silence(command) {
            return Some(Printed::Nothing);
        } else if let Some(number) = self.number(command) {
            return Some(Printed::Number(number.to_owned()));
        }
        // `…` leaves a part open.
        let pieces = self.codes.iter().flat_map(|it| it.split('…')).flat_map(|it| it.split("..."));
        let texts: Vec<_> =
            pieces.map(str::trim).filter(|it| !it.is_empty()).map(String::from).collect();
        let is_one_of_several = words.iter().any(|word| among("or 또는 e.g like", word));
        let before_code = words.iter().take_while(|word| **word != "`");
        let is_absent = before_code.clone().any(is_negated)
            || (!self.prose.is_ascii() && words.iter().any(is_negated));
        (!texts.is_empty() && !is_absent && !is_one_of_several).then_some(Printed::Texts(texts))
    }

    /// A search that should find nothing ends with 1 when all is well, and with 0 when it is not.
    fn is_silence(&self, command: &str) -> bool {
        let says = |signs: &[&str]| signs.iter().any(|sign| self.prose.contains(sign));
        let last = command.rsplit(['|', '&', ';']).next().unwrap_or(command).trim_start();
        let is_search =
            ["grep ", "rg ", "git grep "].iter().any(|it| last.starts_with(it)) && !counts(last);
        let is_quiet = last.split(' ').any(|word| word.starts_with('-') && word.contains('q'));
        let has_exception = says(&["except", "other than", "outside", "only", "제외", "외에"]);
        let of_any = [
            "no output",
            "prints nothing",
            "print nothing",
            "empty output",
            "출력 없",
            "출력이 없",
        ];
        let of_search = [
            "no ", "nothing", "none", "zero", "empty", "0 match", "0 result", "0 hit", "없", "0건",
        ];
        !has_exception
            && !is_quiet
            && (says(&of_any)
                || (is_search
                    && !self.prose.starts_with(|c: char| ('1'..='9').contains(&c))
                    && says(&of_search)))
    }

    /// "3 lines" is what `wc -l` prints, and no more than a description of what `ls` does.
    fn number(&self, command: &str) -> Option<&str> {
        let lead = ["prints ", "outputs ", "output ", "returns ", "exactly "];
        let text = lead.iter().fold(self.prose.trim(), |text, it| text.trim_start_matches(it));
        let length = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
        let number = text[..length].trim_end_matches('.');
        let rest = &text[number.len()..];
        let stands_alone = matches!(rest, "" | ".")
            || [" (", " —", " -", ", "].iter().any(|it| rest.starts_with(it));
        let has_unit = rest.starts_with([' ', '개', '건', '줄'])
            && !rest.contains("or ")
            && !rest.contains('이');
        (!number.is_empty() && (stands_alone || (counts(command) && has_unit))).then_some(number)
    }
}

/// Whether it prints how many lines there are.
fn counts(command: &str) -> bool {
    let is_search = command.contains("grep ") || command.contains("rg ");
    let is_flag = |word: &str| word.starts_with('-') && word.len() < 6 && word.contains('c');
    command.split(' ').any(|word| among("wc --count", word) || (is_search && is_flag(word)))
}

fn words_of(text: &str) -> Vec<&str> {
    let words = text.split([' ', ',', ';', '(', ')', '[', ']', '—', '–', '（', '）', '，', '、']);
    let bare = words.map(|word| word.trim_matches(['.', ':', '!', '"', '\'', '*', '_', '#']));
    bare.filter(|word| !word.is_empty()).collect()
}

/// What one word says, given those around it.
#[derive(PartialEq)]
enum Cue {
    Success,
    Failure,
    /// It counts only where nothing speaks of success: "the failing test now passes".
    FaintFailure,
}

fn english(text: &str) -> Option<Expect> {
    let words = words_of(text);
    let words = &words[..words.iter().position(|it| among(ASIDES, it)).unwrap_or(words.len())];
    let cues: Vec<_> = (0..words.len()).filter_map(|at| cue(words, at)).collect();
    let has_two_times = words.iter().any(|word| among("before after now then", word));
    match (cues.contains(&Cue::Success), cues.contains(&Cue::Failure)) {
        (true, true) if has_two_times => None,
        (_, true) => Some(Expect::Fail),
        (true, false) => Some(Expect::Pass),
        (false, false) => cues.first().map(|_| Expect::Fail),
    }
}

fn cue(words: &[&str], at: usize) -> Option<Cue> {
    let (word, before, after) = (words[at], &words[at.saturating_sub(3)..at], &words[at + 1..]);
    let previous = before.last().copied().unwrap_or("");
    let is_number = |word: &str| word.parse::<u32>().is_ok();
    let is_negated = |reach: usize| before.iter().rev().take(reach).any(|it| among(NEGATIONS, it));
    match word {
        _ if among(PASSES, word) && previous == "no" => None,
        _ if among(PASSES, word) && among(NEGATIONS, previous) => Some(Cue::Failure),
        _ if among(PASSES, word) && before.ends_with(&["no", "longer"]) => Some(Cue::Failure),
        _ if among(PASSES, word) => Some(Cue::Success),
        "compile" | "build"
            if among(NEGATIONS, previous) && after.iter().all(|it| !among(FAULTS, it)) =>
        {
            Some(Cue::Failure)
        }
        "compile" | "build" if among("should must", previous) && after.is_empty() => {
            Some(Cue::Success)
        }
        "clean"
            if !among("working tree", after.first().unwrap_or(&"")) && !among("tree", previous) =>
        {
            (at <= 2).then_some(Cue::Success)
        }
        // A runner's `fail 0`.
        "fail" if after.first() == Some(&"0") => Some(Cue::Success),
        _ if among(FAILS, word) || among(FAILURES, word) => match () {
            () if is_negated(if is_number(previous) { 1 } else { 3 }) => Some(Cue::Success),
            () if among(FAILS, word) || is_number(previous) => Some(Cue::Failure),
            () => (at == 0
                || among("test tests assertion build compile compilation", previous)
                || after.first().is_some_and(|it| among("test tests", it)))
            .then_some(Cue::FaintFailure),
        },
        _ if among(FAULTS, word) && is_negated(3) => Some(Cue::Success),
        "error" | "errors" if among("compile compiler compilation build import type", previous) => {
            Some(Cue::FaintFailure)
        }
        "modulenotfounderror" | "importerror" | "assertionerror" if at == 0 => {
            Some(Cue::FaintFailure)
        }
        "red" if words.len() == 1 => Some(Cue::FaintFailure),
        "exit" | "exits" | "exited" => {
            match *after.iter().find(|it| !among("with code status is of a =", it))? {
                "0" | "zero" => Some(Cue::Success),
                status => (words[..at].iter().all(|it| {
                    among("it the command script should must and to that confirm verify check", it)
                }) && (is_number(status) || among("non-zero nonzero", status)))
                .then_some(Cue::FaintFailure),
            }
        }
        "non-zero" | "nonzero" if after.first() == Some(&"exit") => Some(Cue::FaintFailure),
        _ => None,
    }
}

/// Korean puts its verb last, so the last word of either kind decides, unless a reason follows it.
fn korean(text: &str) -> Option<Expect> {
    const SUCCESSES: [&str; 7] =
        ["통과", "성공", "정상 종료", "빌드됨", "빌드된", "컴파일됨", "컴파일된"];
    const FAULTS: [&str; 5] = ["오류", "에러", "경고", "문제", "회귀"];
    let text = text.split(['(', '—']).next()?;
    let is_negated = |rest: &str| {
        let rest = rest.trim_start_matches(['가', '는', '이', ' ', ':']);
        ["없", "하지", "하면 안", "해서는", "안 ", "못", "0"].iter().any(|it| rest.starts_with(it))
    };
    let found = |word: &'static str| {
        text.match_indices(word).map(move |(at, _)| (at, is_negated(&text[at + word.len()..])))
    };
    let is_success = SUCCESSES.into_iter().flat_map(found).map(|(at, negated)| (at, !negated));
    let is_no_fault = FAULTS.into_iter().flat_map(found).filter(|(_, negated)| *negated);
    let is_no_failure = ["실패", "컴파일 오류", "컴파일 에러", "오류로 종료", "에러로 종료"]
        .into_iter()
        .flat_map(found);
    let (_, passes) = is_success.chain(is_no_fault).chain(is_no_failure).max()?;
    Some(if passes { Expect::Pass } else { Expect::Fail })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_expectation_speaks_of_success_of_failure_or_of_neither() {
        let passes = "all pass|3 passed|no errors|builds|succeeds|All tests pass. If any fail, look|6 passed, 0 failed|\
            warnings only, no errors|exit 0|every command exits with code 0|zero failures|no new type errors|\
            the failing test now passes|PASS (it failed before)|`a.test.ts: ok`|`# pass 8 # fail 0`|clean|\
            all pass, including those that fail on bad input|it no longer fails|BUILD SUCCESSFUL|no build errors|\
            모든 테스트 통과|3개 통과, 실패 0|오류 없음|빌드 성공|실패 없이 끝난다|실패하던 테스트가 통과한다";
        let fails = "should fail|FAIL: x is not defined|compilation fails because x|2 passed, 1 failed|does not compile|\
            the new tests fail, the rest pass|assertion failure|exits non-zero|and confirm it exits with code 2|오류로 종료되어야 함|compile error|should not pass|\
            실패|테스트가 실패해야 한다|통과하지 않는다|컴파일 오류|실패 (통과할 구현이 없음)";
        let neither = "the table has three rows|Clean working tree|lists the failed jobs|shows an error message|\
            `password.ts` is listed|Server starts successfully|about 200 lines|fails before and passes after|\
            표에 세 줄이 나온다|오류 메시지가 보인다|서버 시작 성공";
        for (all, verdict) in
            [(passes, Some(Expect::Pass)), (fails, Some(Expect::Fail)), (neither, None)]
        {
            all.split('|')
                .for_each(|it| assert_eq!(Expectation::new(it).verdict(), verdict, "{it}"));
        }
    }

    #[test]
    fn a_number_or_code_is_what_must_be_printed() {
        let (number, text) =
            (|it: &str| Printed::Number(it.into()), |it: &str| Printed::Texts(vec![it.into()]));
        for (command, said, printed) in [
            ("a", "0", Some(number("0"))),
            ("a", "12 (one a month).", Some(number("12"))),
            ("grep -c a b", "0 matches", Some(number("0"))),
            ("grep -c a b", "3개", Some(number("3"))),
            ("grep -c a b", "1 or more", None),
            ("ls", "3 files", None),
            ("a", "no output", Some(Printed::Nothing)),
            ("grep -r a src", "결과 없음", Some(Printed::Nothing)),
            ("grep -r a src", "no matches except in tests", None),
            ("a", "prints `v2. final`. See `b`", Some(text("v2. final"))),
            ("a", "`3 passed`", Some(text("3 passed"))),
            ("a", "3 passed", None),
            ("a", "PASS, with `a.test.ts` in it", None),
            ("a", "no `TODO` is left", None),
            ("a", "`TODO` 없음", None),
            ("a", "`a` or `b`", None),
        ] {
            assert_eq!(Expectation::new(said).printed(command), printed, "{said}");
        }
    }
}
