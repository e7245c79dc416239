//! The files that a task mentions in its sentences, as plans of spec-kit, OpenSpec and Kiro do.
//! They are a guess: they tell an agent where to look, and nothing is held to them.

use super::{FileAction, PlannedFile, files::without_position};
use crate::{base::paths, markdown::Block, text::words::among};
use std::{
    collections::HashSet,
    ops::Range,
    sync::{Arc, OnceLock},
};

const EXTENSIONS: &str = "rs go py pyi rb php java kt kts swift scala cs c h cc cpp hpp ex exs erl hs lean lua dart zig \
    js jsx mjs cjs ts tsx mts vue svelte astro html css scss less sql proto graphql prisma sh bash ps1 tf nix \
    json jsonc yaml yml toml ini cfg conf xml gradle csproj mod lock md mdx rst txt csv ipynb";
const NAMES: &str = "Makefile Dockerfile Justfile justfile Gemfile Rakefile Procfile CODEOWNERS .gitignore .gitattributes \
    .dockerignore .editorconfig .env.example .eslintrc .prettierrc .npmrc";
/// What these tools keep beside a plan. A task reads them.
const OWN_DOCUMENTS: &str = "spec.md plan.md tasks.md design.md requirements.md proposal.md research.md quickstart.md data-model.md intent.md";

/// One task's, which are looked for when they are first wanted. The gate never wants them.
#[derive(Debug, Clone, Default)]
pub struct Guessed {
    plan: Arc<Vec<Block>>,
    task: Range<usize>,
    found: OnceLock<Vec<PlannedFile>>,
}

impl Guessed {
    pub fn new(plan: Arc<Vec<Block>>, task: Range<usize>) -> Self {
        Self { plan, task, found: OnceLock::new() }
    }

    pub fn blocks(&self) -> &[Block] {
        &self.plan[self.task.clone()]
    }

    pub fn beside(&self, stated: &[PlannedFile]) -> &[PlannedFile] {
        self.found.get_or_init(|| files(self.blocks(), stated))
    }
}

/// Beside files that a task states, only those that it takes away are worth a guess.
fn files(blocks: &[Block], stated: &[PlannedFile]) -> Vec<PlannedFile> {
    let mut seen: HashSet<_> =
        stated.iter().map(|it| (it.path.as_str(), it.action == FileAction::Delete)).collect();
    let mut found = Vec::new();
    for block in blocks.iter().filter(|block| !block.is_code()) {
        let (text, mut was_moved) = (&block.text, false);
        for place in places(block) {
            let path = without_position(&text[place.clone()]).trim_start_matches("./");
            let (before, after) = (&text[..place.start], &text[place.end..]);
            let Some(action) = action(before, after, std::mem::take(&mut was_moved)) else {
                continue;
            };
            was_moved = action == FileAction::Delete && is_moved(before, after);
            let is_gone = action == FileAction::Delete;
            if (stated.is_empty() || is_gone) && seen.insert((path, is_gone)) {
                let line = block.line_at(place.start);
                found.push(PlannedFile { action, path: path.to_owned(), line, is_guess: true });
            }
        }
    }
    found
}

/// Where the block's text has something in the form of a path.
fn places(block: &Block) -> Vec<Range<usize>> {
    let text = &block.text;
    let is_inner = |c: char| c.is_ascii_alphanumeric() || "/._-@+~:".contains(c);
    let (mut places, mut read) = (Vec::new(), 0);
    // `f` is for Makefile and its kin.
    for at in memchr::memchr3_iter(b'.', b'/', b'f', text.as_bytes()) {
        if at < read || (text.as_bytes()[at] == b'f' && !text[at..].starts_with("file")) {
            continue;
        }
        let code = block.codes.get(block.codes.partition_point(|code| code.end <= at));
        let code = code.filter(|code| code.contains(&at));
        let place = code.cloned().unwrap_or_else(|| {
            let start = text[..at].trim_end_matches(is_inner).len();
            let word = &text[start..text.len() - text[at..].trim_start_matches(is_inner).len()];
            start..start + word.trim_end_matches(['.', ':', '-']).len()
        });
        read = place.end.max(at + 1);
        let is_call = text[place.end..].starts_with("()");
        if !is_call && is_path(without_position(&text[place.clone()]), code.is_some()) {
            places.push(place);
        }
    }
    places
}

pub(super) fn is_path(text: &str, is_code: bool) -> bool {
    let (name, extension) = (paths::file_name(text), paths::extension(text));
    let (top, below) = text.split_once('/').unwrap_or((text, ""));
    let is_host = !below.is_empty() && among("com org io net dev", paths::extension(top));
    let is_odd =
        text.contains([' ', ':', '=', '"', '\'', '$']) || text.starts_with(['/', '~', '@', '-']);
    // Node.js is a name, and `Button.js` a file.
    let is_product =
        !is_code && extension == "js" && below.is_empty() && top.starts_with(char::is_uppercase);
    let is_file = among(NAMES, name)
        || (among(EXTENSIONS, extension) && name.len() > extension.len() + 1)
        || (is_code
            && !below.is_empty()
            && !extension.is_empty()
            && extension.len() <= 10
            && extension.chars().all(char::is_alphabetic));
    let is_folder = text.ends_with('/') && text.len() > 2 && (is_code || !below.is_empty());
    (is_file || is_folder) && !is_host && !is_odd && !is_product && !among(OWN_DOCUMENTS, text)
}

fn last_words(before: &str) -> Vec<String> {
    let line = before.rsplit('\n').next().unwrap_or(before);
    let words = line.rsplit(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words
        .take(4)
        .map(str::to_lowercase)
        .filter(|word| !among("the a an old new file", word))
        .collect()
}

fn is_moved(before: &str, after: &str) -> bool {
    let after = after.trim_start_matches(['`', ' ']);
    let has_verb =
        last_words(before).first().is_some_and(|it| among("rename move renamed moved", it));
    let next = after
        .strip_prefix("to ")
        .filter(|_| has_verb)
        .or(after.strip_prefix('→'))
        .or(after.strip_prefix("->"));
    let next = next.and_then(|it| it.split_whitespace().next());
    next.is_some_and(|it| is_path(it.trim_matches(['`', ',', '.']), true))
}

/// `None` for a file that is only read.
fn action(before: &str, after: &str, follows_a_move: bool) -> Option<FileAction> {
    let verb = last_words(before).into_iter().next().unwrap_or_default();
    let korean = after.trim_start_matches(['`', ' ', '을', '를']).trim_start_matches("파일 ");
    let is = |english: &str, own: &str| among(english, &verb) || korean.starts_with(own);
    match () {
        () if follows_a_move || is("create 생성 创建", "생성") => Some(FileAction::Create),
        () if is_moved(before, after) || is("delete remove 삭제", "삭제") => {
            Some(FileAction::Delete)
        }
        () if is("read see per like 참고", "참고") => None,
        () => Some(FileAction::Modify),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{markdown::Outline, text::words};

    #[test]
    fn a_path_in_a_sentence_is_found_and_a_name_is_not() {
        for (text, expected) in [
            ("T012 [P] [US1] Add the model in src/models/user.py.", "Modify src/models/user.py"),
            ("1.1 Create `src/diff.ts:12` and Makefile", "Create src/diff.ts, Modify Makefile"),
            ("Rename `a.txt` to `docs/b.txt`", "Delete a.txt, Create docs/b.txt"),
            ("Remove the old lib/x.rb, and fill `app/[id]/`", "Delete lib/x.rb, Modify app/[id]/"),
            ("main.py의 조건을 고치고 `old.py` 삭제", "Modify main.py, Delete old.py"),
            ("Use Node.js and/or `res.json()`, e.g. `GET /a/b`, v1.2, `this.app`, `a/b`", ""),
            ("See docs/a.md, https://a.io/b.html, github.com/a/b.go and quickstart.md", ""),
            ("Run `pytest tests/a.py` for the file", ""),
        ] {
            let found = files(&Outline::parse(text).blocks, &[]);
            let found =
                words::join(found.iter().map(|it| format!("{:?} {}", it.action, it.path)), ", ");
            assert_eq!(found, expected, "{text}");
        }
    }
}
