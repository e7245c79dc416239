//! The source as it stands on disk, however much of it is committed: each file's name, mode and
//! content. It costs a `git status`, and nothing is written to `.git`.

use crate::{
    base::{Digest, Result, dir, paths},
    git::{Mode, RawPath, Tracked},
    memory::Memory,
    project::Project,
};
use std::{
    collections::{BTreeSet, HashMap},
    fs::Metadata,
};

/// Tells source from the rest, among paths that git does not ignore.
pub fn source_filter(project: &Project) -> impl Fn(&str) -> bool {
    // A memory folder that cannot be found counts as source, which asks for more proof, not less.
    let memory = Memory::locate(project).ok().and_then(|it| project.relative(it.dir.path()));
    let memory = memory.filter(|folder| !folder.is_empty());
    move |path| {
        project.is_source(path) && !memory.as_ref().is_some_and(|it| paths::is_within(path, it))
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct File {
    pub path: RawPath,
    pub mode: Mode,
    /// Of its path, its mode and its content.
    pub digest: Digest,
}

impl File {
    /// `id` is git's, in hexadecimal.
    pub fn new(path: RawPath, mode: Mode, id: &str) -> Self {
        let digest = Digest::of([&path.0[..], &[0, mode as u8], id.as_bytes()].concat());
        Self { path, mode, digest }
    }
}

#[derive(Debug, Default)]
pub struct Snapshot {
    /// Those of submodules too, under their paths from this root.
    pub(super) files: Vec<File>,
    /// What differs from the last commit, deleted files included.
    pub uncommitted: BTreeSet<RawPath>,
}

/// Reads one repository, which is the project's own or one inside it.
struct Scan<'a> {
    checkout: &'a Project,
    /// Its place in the project.
    folder: &'a RawPath,
    is_source: &'a dyn Fn(&str) -> bool,
    snapshot: &'a mut Snapshot,
}

/// `tracked` is the mode in the index, which is all there is where files have no modes.
fn file_mode(found: &Metadata, tracked: Option<Mode>) -> Mode {
    #[cfg(unix)]
    let is_executable = std::os::unix::fs::PermissionsExt::mode(&found.permissions()) & 0o100 != 0;
    #[cfg(not(unix))]
    let is_executable = found.is_file() && tracked == Some(Mode::Executable);
    match tracked {
        // Without `core.symlinks`, git keeps a link as a plain file.
        Some(Mode::Link) if cfg!(not(unix)) => Mode::Link,
        _ if is_executable => Mode::Executable,
        _ => Mode::File,
    }
}

impl Scan<'_> {
    fn run(&mut self) -> Result<()> {
        let (git, watches_modes) = (self.checkout.git(), self.checkout.repo()?.watches_modes()?);
        let (changed, tracked) = std::thread::scope(|scope| {
            let tracked = scope.spawn(move || git.tracked());
            (
                git.status(&[]),
                tracked.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            )
        });
        let is_source = |path: &RawPath| match self.folder.0.is_empty() {
            true => (self.is_source)(&path.text()),
            false => (self.is_source)(&path.below(self.folder).text()),
        };
        let (mut changed, mut tracked) = (changed?, tracked?);
        changed.retain(|file| is_source(&file.path));
        tracked.retain(|file| is_source(&file.path) || file.mode == Mode::Submodule);
        // A file with a conflict is listed once for each side.
        tracked.dedup_by(|one, other| one.path == other.path);

        // What must be read from disk, with its entry in the index.
        let mut unknown: HashMap<&RawPath, Option<&Tracked>> =
            changed.iter().filter(|file| file.unstaged).map(|file| (&file.path, None)).collect();
        for file in &tracked {
            if file.is_unwatched || file.mode == Mode::Submodule || unknown.contains_key(&file.path)
            {
                unknown.insert(&file.path, Some(file));
            } else if !watches_modes && file.mode != Mode::Link {
                let found = self.metadata(&file.path)?;
                self.add(
                    &file.path,
                    found.map_or(file.mode, |it| file_mode(&it, Some(file.mode))),
                    &file.id,
                );
            } else {
                self.add(&file.path, file.mode, &file.id);
            }
        }
        self.snapshot.uncommitted.extend(changed.iter().map(|file| file.path.below(self.folder)));
        self.read_from_disk(unknown)
    }

    fn read_from_disk(&mut self, unknown: HashMap<&RawPath, Option<&Tracked>>) -> Result<()> {
        let mut plain = Vec::new();
        for (path, tracked) in unknown {
            let place = self.checkout.root.path().join(path.to_path());
            match self.metadata(path)? {
                Some(found) if found.is_file() => {
                    plain.push((path, file_mode(&found, tracked.map(|it| it.mode)), tracked))
                }
                Some(found) if found.is_symlink() => {
                    let id = self
                        .checkout
                        .repo()?
                        .blob_id(place.read_link()?.as_os_str().as_encoded_bytes())?;
                    self.add_read(path, Mode::Link, &id.to_string(), tracked);
                }
                Some(_) if place.join(".git").exists() => {
                    let (checkout, folder) = (&self.checkout.at(&place), &path.below(self.folder));
                    Scan { checkout, folder, is_source: self.is_source, snapshot: self.snapshot }
                        .run()?
                }
                // A submodule that is not checked out is the commit that it names.
                Some(_) if let Some(inner) = tracked.filter(|it| it.mode == Mode::Submodule) => {
                    self.add(path, Mode::Submodule, &inner.id)
                }
                _ => {}
            }
        }
        let paths: Vec<_> = plain.iter().map(|(path, ..)| *path).collect();
        for ((path, mode, tracked), id) in
            plain.into_iter().zip(self.checkout.git().hash_files(&paths)?)
        {
            self.add_read(path, mode, &id, tracked);
        }
        Ok(())
    }

    fn metadata(&self, path: &RawPath) -> Result<Option<Metadata>> {
        let place = self.checkout.root.path().join(path.to_path());
        match place.symlink_metadata() {
            Ok(found) => Ok(Some(found)),
            Err(error) if dir::absent(&error) => Ok(None),
            Err(error) => Err(dir::located(error, dir::Access::Read, &place)),
        }
    }

    fn add(&mut self, path: &RawPath, mode: Mode, id: &str) {
        self.snapshot.files.push(File::new(path.below(self.folder), mode, id));
    }

    /// Like `add`, for a file whose change git may have been told to overlook.
    fn add_read(&mut self, path: &RawPath, mode: Mode, id: &str, tracked: Option<&Tracked>) {
        if tracked.is_some_and(|tracked| tracked.id != id || tracked.mode != mode) {
            self.snapshot.uncommitted.insert(path.below(self.folder));
        }
        self.add(path, mode, id);
    }
}

impl Snapshot {
    pub fn take(project: &Project) -> Result<Self> {
        let (mut snapshot, is_source) = (Self::default(), source_filter(project));
        let root = RawPath(Vec::new());
        Scan { checkout: project, folder: &root, is_source: &is_source, snapshot: &mut snapshot }
            .run()?;
        Ok(snapshot)
    }

    pub fn content(&self) -> Digest {
        let mut content = Digest::default();
        self.files.iter().for_each(|file| content ^= file.digest);
        content
    }

    pub fn paths(&self) -> impl Iterator<Item = &RawPath> {
        self.files.iter().map(|file| &file.path)
    }

    /// The files that are in only one of the two, or are not the same in both.
    pub fn differences(&self, other: &Self) -> BTreeSet<String> {
        let [own, other] =
            [self, other].map(|it| it.files.iter().collect::<std::collections::HashSet<_>>());
        own.symmetric_difference(&other).map(|file| file.path.text().into_owned()).collect()
    }
}
