//! Rules for the catalogue of wording that the compiler cannot hold.

use loop_harness::{base::Dir, messages::is_hangul};
use std::path::Path;

pub struct Row {
    pub name: String,
    pub english: String,
    pub korean: String,
}

fn folder(name: &str) -> Dir {
    Dir::fenced(Path::new(env!("CARGO_MANIFEST_DIR")).join(name))
}

fn text_of(dir: &Dir, file: &str) -> String {
    dir.read(file).unwrap().unwrap().clean().into_owned()
}

/// A row is three lines: the name, the English and the Korean.
pub fn rows() -> Vec<Row> {
    let dir = folder("src/messages");
    let mut rows = Vec::new();
    for file in dir.files().unwrap() {
        let text = text_of(&dir, &file);
        let Some((_, table)) = text.split_once("\nmessages! {\n") else { continue };
        let lines: Vec<_> =
            table.lines().map(str::trim).filter(|it| !["", "}"].contains(it)).collect();
        for row in lines.chunks(3) {
            let literal = |line: &str| {
                serde_json::from_str(line.trim_end_matches(';'))
                    .unwrap_or_else(|_| panic!("{file}: a row takes three lines: {row:?}"))
            };
            let name = row[0].split('(').next().unwrap().to_owned();
            rows.push(Row { name, english: literal(row[1]), korean: literal(row[2]) });
        }
    }
    assert!(rows.len() > 800);
    rows
}

/// A word that English prose can hardly do without, outside code spans. Commands, paths and names have none.
pub fn english_word(text: &str) -> Option<&str> {
    const WORDS: [&str; 22] = [
        "the", "is", "are", "was", "an", "and", "or", "of", "to", "not", "no", "with", "has", "it",
        "this", "that", "then", "by", "be", "cannot", "does", "from",
    ];
    let prose = text.split('`').step_by(2).flat_map(str::split_whitespace);
    let mut words = prose.map(|word| word.trim_matches(['(', ')', '.', ',', ':', ';', '*']));
    words.find(|word| WORDS.iter().any(|known| known.eq_ignore_ascii_case(word)))
}

#[test]
fn every_korean_text_is_korean() {
    // Separators, and labels that are the same in both languages.
    let same = ["and", "risk_ci", "commit_subject", "used_of_limit", "lines_and_characters"];
    for Row { name, korean, .. } in rows() {
        assert!(korean.chars().any(is_hangul) || same.contains(&name.as_str()), "{name}");
        assert_eq!(english_word(&korean), None, "{name}");
    }
}

#[test]
fn no_particle_depends_on_an_argument() {
    let particles =
        ["이", "가", "을", "를", "은", "는", "와", "과", "으로", "로", "이나", "나", "이라", "라"];
    for Row { name, korean, .. } in rows() {
        for after in korean.split('}').skip(1) {
            let after = after.trim_start_matches(['`', '"', '\'']);
            let word: String = after.chars().take_while(|c| is_hangul(*c)).collect();
            assert!(!particles.contains(&word.as_str()), "{name}: {korean}");
        }
    }
}

#[test]
fn every_message_is_said_somewhere() {
    let dir = folder("src");
    let source: String = dir.files().unwrap().iter().map(|file| text_of(&dir, file)).collect();
    let name_of =
        |rest: &str| rest.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    let said: Vec<String> = source.split("msg::").map(name_of).collect();
    let unused: Vec<_> =
        rows().into_iter().map(|row| row.name).filter(|it| !said.contains(it)).collect();
    assert_eq!(unused, [""; 0]);
}

#[test]
fn the_long_texts_name_the_same_commands_and_topics_in_both_languages() {
    let (english, korean) = (folder("templates/en"), folder("templates/ko"));
    assert_eq!(english.files().unwrap(), korean.files().unwrap());
    let skeleton = |text: String| {
        let commands = text.split("`loop ").skip(1);
        let mut names: Vec<String> = commands
            .map(|rest| rest.chars().take_while(char::is_ascii_lowercase).collect())
            .collect();
        let is_fixed = |line: &&str| line.starts_with("name: ") || line.starts_with("tools: ");
        names.extend(text.lines().filter(is_fixed).map(str::to_owned));
        names.sort();
        names
    };
    for file in english.files().unwrap() {
        assert_eq!(skeleton(text_of(&english, &file)), skeleton(text_of(&korean, &file)), "{file}");
    }
    let topics = |dir: &Dir| -> Vec<String> {
        text_of(dir, "guide.md")
            .lines()
            .filter(|it| it.starts_with("# "))
            .map(str::to_owned)
            .collect()
    };
    assert_eq!(topics(&english), topics(&korean));
}

#[test]
fn the_readmes_are_twins() {
    let skeleton = |file: &str| -> Vec<String> {
        let text = text_of(&folder("."), file);
        let links = text.split("](").skip(2).map(|rest| rest.split(')').next().unwrap().to_owned());
        let marks = text.lines().filter_map(|line| {
            ["## ", "- ", "| ", "```", "$ "].into_iter().find(|mark| line.starts_with(mark))
        });
        marks.map(str::to_owned).chain(links).collect()
    };
    assert_eq!(skeleton("README.md"), skeleton("README.ko.md"));
}
