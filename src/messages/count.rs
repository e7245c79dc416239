//! Things that are counted. English needs a plural, and Korean a counter.

use super::{Lang, language};

#[derive(Debug, Clone, Copy)]
pub enum Noun {
    ChangedFile,
    Character,
    Check,
    Command,
    Commit,
    File,
    Finding,
    Folder,
    Hit,
    HumanApprover,
    Item,
    Line,
    Note,
    Requirement,
    Step,
    Task,
    Time,
    WorkFolder,
}

pub fn count(number: usize, noun: Noun) -> String {
    let (english, korean, counter) = match noun {
        Noun::ChangedFile => ("changed file", "바뀐 파일 ", "개"),
        Noun::Character => ("character", "", "자"),
        Noun::Check => ("check", "검사 ", "개"),
        Noun::Command => ("command", "명령 ", "개"),
        Noun::Commit => ("commit", "커밋 ", "개"),
        Noun::File => ("file", "파일 ", "개"),
        Noun::Finding => ("finding", "지적 ", "건"),
        Noun::Folder => ("folder", "폴더 ", "개"),
        Noun::Hit => ("hit", "", "회"),
        Noun::HumanApprover => ("human approver", "승인자 ", "명"),
        Noun::Item => ("item", "항목 ", "개"),
        Noun::Line => ("line", "", "줄"),
        Noun::Note => ("note", "메모 ", "개"),
        Noun::Requirement => ("requirement", "요구 사항 ", "개"),
        Noun::Step => ("step", "단계 ", "개"),
        Noun::Task => ("task", "과제 ", "개"),
        Noun::Time => ("time", "", "번"),
        Noun::WorkFolder => ("work folder", "작업 폴더 ", "개"),
    };
    match language() {
        Lang::En if number == 1 => format!("1 {english}"),
        Lang::En => format!("{number} {english}s"),
        Lang::Ko => format!("{korean}{number}{counter}"),
    }
}
