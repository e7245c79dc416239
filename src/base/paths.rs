//! Paths as the file system would follow them, whether or not they exist yet.

use std::path::{Component, Path, PathBuf};

/// Resolves links and `..` in an absolute path. Parts that do not exist are kept as written.
pub fn resolve(path: &Path) -> PathBuf {
    follow(path, &mut 40)
}

fn follow(path: &Path, links_left: &mut usize) -> PathBuf {
    if let Ok(real) = dunce::canonicalize(path) {
        return real;
    }
    let mut real = PathBuf::new();
    let mut missing = 0usize;
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => {
                real.pop();
                missing = missing.saturating_sub(1);
            }
            Component::Normal(name) if missing > 0 => {
                real.push(name);
                missing += 1;
            }
            _ => {
                real.push(part);
                match real.read_link() {
                    Ok(target) if *links_left > 0 => {
                        *links_left -= 1;
                        real.pop();
                        real = follow(&real.join(target), links_left);
                    }
                    Err(error)
                        if error.kind() != std::io::ErrorKind::InvalidInput
                            && matches!(part, Component::Normal(_))
                            && !real.exists() =>
                    {
                        missing = 1
                    }
                    _ => {}
                }
            }
        }
    }
    real
}

/// Resolves all but the last part, as `rm` and `mv` do: they act on a link, not on its target.
pub fn resolve_parent(path: &Path) -> PathBuf {
    match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => resolve(parent).join(name),
        _ => resolve(path),
    }
}

/// `path` below `root`, with forward slashes as git spells it.
pub fn relative(root: &Path, path: &Path) -> Option<String> {
    let below = path.strip_prefix(root).ok()?;
    Some(crate::text::words::join(below.iter().map(|part| part.to_string_lossy()), "/"))
}

/// Whether a path from a document stays below the folder that it is relative to.
pub fn stays_inside(path: &str) -> bool {
    !path.starts_with('~')
        && Path::new(path)
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub fn extension(path: &str) -> &str {
    file_name(path).rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// Whether `path` is `folder` or lies below it. Both are spelled as git spells them.
pub fn is_within(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
