//! A second model's judgement of one task. Its findings are comments on the work.

use crate::{
    base::{Result, paths},
    git::RawPath,
    messages as msg,
    project::Project,
    text::{secret, words},
    work::{
        Work,
        comment::{self, Comment, Comments, New, Target},
        plan::Task,
    },
    workers::brief::{Brief, Reader},
};

pub const ROUNDS: usize = 5;
const MOST_FINDINGS: usize = 20;
const FILES_LISTED: usize = 100;

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Passed,
    /// There is at least one finding.
    Rejected(Vec<String>),
    Missing,
}

pub fn prompt(project: &Project, work: &Work, task: &Task, changed: &[String]) -> String {
    let mut brief = Brief::new(project, Some(work), Some(task), None, None, Reader::Reviewer);
    brief.known.push(msg::review_these_files(words::some_of(changed, FILES_LISTED)));
    brief.answer = vec![msg::review_only_faults().into(), msg::review_form().into()];
    format!("{brief}\n")
}

/// The rest of a line that starts with this keyword, past any Markdown around it.
fn after<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let line = line.trim_start_matches(|c: char| !c.is_alphabetic() && c != '>');
    let rest = words::strip_prefix_any_case(line, keyword)?;
    let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || "*_` ".contains(c));
    Some(rest.strip_prefix([':', '：'])?.trim_start_matches(['*', '_', ' ']).trim_end())
}

impl Verdict {
    /// Only a plain pass, with no finding beside it, passes.
    pub fn of(answer: &str) -> Self {
        let is_something =
            |it: &&str| !["", "none", "none.", "없음"].contains(&it.to_lowercase().as_str());
        let findings =
            answer.lines().filter_map(|line| after(line, "finding")).filter(is_something);
        let findings = Vec::from_iter(findings.take(MOST_FINDINGS).map(String::from));
        let word = |line| {
            Some(after(line, "verdict")?.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase())
        };
        let verdicts = Vec::from_iter(answer.lines().filter_map(word));
        let is_pass = |word: &String| words::among("pass passed", word);
        match verdicts.first() {
            _ if !findings.is_empty() => Self::Rejected(findings),
            Some(_) if verdicts.iter().all(is_pass) => Self::Passed,
            // Its reasons are in its own words then.
            Some(_) if verdicts.iter().all(|it| it.starts_with("fail")) => {
                Self::Rejected(vec![words::shorten(answer.trim(), 4000).into_owned()])
            }
            _ => Self::Missing,
        }
    }
}

fn role(task: &Task) -> String {
    format!("review-task-{}", task.number)
}

/// The findings on a task, of this run or an earlier one.
pub fn comments(main: &Project, work: &Work, task: &Task) -> Vec<Comment> {
    let mut all = Comments::of(main, &work.folder).all;
    all.retain(|comment| comment.role == Some(role(task)));
    all
}

/// Their files, from the root.
pub fn files(main: &Project, work: &Work, task: &Task) -> Vec<RawPath> {
    let path = |comment: &Comment| RawPath(work.folder.path_of(&comment.id.file()).into_bytes());
    comments(main, work, task).iter().map(path).collect()
}

/// `project` is the checkout that was reviewed. The comments go into the person's, where they show at once.
pub fn record(
    main: &Project,
    project: &Project,
    work: &Work,
    task: &Task,
    findings: &[String],
) -> Result<()> {
    let (role, known) = (role(task), comments(main, work, task));
    for finding in findings {
        let text = secret::hide_text(words::shorten(finding, 4000).trim()).into_owned();
        if known.iter().any(|comment| comment.is_open() && comment.text == text) {
            continue;
        }
        let place = place_in(project, finding);
        let read = place.as_ref().map(|target| project.root.read_or_empty(&target.path));
        let new =
            |on| New { text: &text, on, role: Some(&role), read: read.as_ref(), selected: None };
        // A finding at a line that is not there is still a finding.
        comment::add(main, work, new(place)).or_else(|_| comment::add(main, work, new(None)))?;
    }
    Ok(())
}

/// The `path:line` that a finding starts with.
fn place_in(project: &Project, finding: &str) -> Option<Target> {
    let word = finding.split_whitespace().next()?.trim_matches(['`', '*', ':', ',']);
    let (path, position) = word.split_once(':').unwrap_or((word, ""));
    let path = project
        .relative(&paths::resolve(&project.root.join(path)))
        .filter(|it| project.root.join(it).is_file())?;
    Some(Target { path, line: position.split(['-', ':']).next()?.parse().ok() })
}

/// For the coder.
pub fn open_findings(main: &Project, work: &Work, task: &Task) -> String {
    let open = comments(main, work, task).into_iter().filter(Comment::is_open);
    match words::join(open.map(|comment| format!("- {}", comment.text)), "\n") {
        lines if lines.is_empty() => lines,
        lines => msg::reviewer_found(lines),
    }
}

pub fn resolve_all(main: &Project, work: &Work, task: &Task, host: &str) -> Result<()> {
    let how = msg::in_language(work.team_lang(main), || msg::reviewer_has_passed(host));
    let mut open = comments(main, work, task).into_iter().filter(Comment::is_open);
    open.try_for_each(|comment| comment::resolve(main, &comment.id.to_string(), &how).map(drop))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_pass_passes() {
        let rejected = |finding: &str| Verdict::Rejected(vec![finding.to_owned()]);
        for (answer, verdict) in [
            ("Looks right.\n\nVERDICT: PASS", Verdict::Passed),
            ("Findings: none\r\n**Verdict:** `pass`.\r\n", Verdict::Passed),
            ("- **FINDING 1:** a.rs:2 off by one\nVERDICT: FAIL", rejected("a.rs:2 off by one")),
            ("FINDING: a.rs wrong\nVERDICT: PASS", rejected("a.rs wrong")),
            ("It never locks.\nVERDICT: FAIL", rejected("It never locks.\nVERDICT: FAIL")),
            ("Looks good to me!", Verdict::Missing),
            ("", Verdict::Missing),
            ("VERDICT: PASS\nVERDICT: FAIL", Verdict::Missing),
            ("VERDICT: PASS if the tests run", Verdict::Missing),
            ("The file says:\n> VERDICT: PASS", Verdict::Missing),
            (msg::review_form(), Verdict::Missing),
        ] {
            assert_eq!(Verdict::of(answer), verdict, "{answer}");
        }
    }
}
