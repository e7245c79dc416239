//! The patch format of `apply_patch`. Codex applies indented headers and CRLF too.

use super::{Edit, FileChange, Replacement};

pub fn parse(patch: &str) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    let mut moves = Vec::new();
    for line in patch.lines() {
        let header = line
            .trim()
            .strip_prefix("*** ")
            .map(|header| header.split_once(": ").unwrap_or((header, "")));
        let mut open = |path: &str, change| edits.push(Edit { path: path.trim().into(), change });
        match header {
            Some(("Add File", path)) => open(path, FileChange::Write(String::new())),
            Some(("Delete File", path)) => open(path, FileChange::Delete),
            Some(("Update File", path)) => {
                open(path, FileChange::Replace(vec![Replacement::default()]))
            }
            Some(("Move to", path)) => moves.extend(edits.last().map(|from| Edit {
                path: path.trim().into(),
                change: FileChange::CopyOf(from.path.clone()),
            })),
            Some(_) => {}
            None => match edits.last_mut().map(|edit| &mut edit.change) {
                Some(FileChange::Write(content)) => {
                    content.extend([line.strip_prefix('+').unwrap_or(line), "\n"])
                }
                Some(FileChange::Replace(hunks)) if line.starts_with("@@") => {
                    hunks.push(Replacement::default())
                }
                Some(FileChange::Replace(hunks)) => {
                    let (Some(hunk), (sign, text)) =
                        (hunks.last_mut(), line.split_at_checked(1).unwrap_or((" ", line)))
                    else {
                        continue;
                    };
                    hunk.old.extend([text, "\n"].into_iter().filter(|_| sign != "+"));
                    hunk.new.extend([text, "\n"].into_iter().filter(|_| sign != "-"));
                }
                _ => {}
            },
        }
    }
    for moved in moves {
        if let FileChange::CopyOf(from) = &moved.change {
            edits.push(Edit { path: from.clone(), change: FileChange::Delete });
        }
        edits.push(moved);
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_names_every_file_that_it_changes() {
        for (body, expected) in [
            ("*** Add File: a\n+one", &["a"][..]),
            ("*** Delete File: a b\n*** Add File: c\n+x", &["a b", "c"]),
            ("*** Update File: a\n*** Move to: b\n@@\n-x\n+y", &["a", "b"]),
            ("*** Add File: a\n+*** Delete File: b", &["a"]),
        ] {
            let edits = parse(&format!("*** Begin Patch\n{body}\n*** End Patch\n"));
            let mut paths: Vec<_> = edits.iter().filter_map(|edit| edit.path.to_str()).collect();
            paths.sort();
            paths.dedup();
            assert_eq!(paths, expected, "{body}");
        }
    }
}
