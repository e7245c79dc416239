//! `.loop/state/`: what one worktree remembers between commands. Git ignores it.

use crate::{
    base::{Digest, Dir, Result, dir::Lock},
    messages as msg,
};
use serde::{Serialize, de::DeserializeOwned};

pub const PATH: &str = ".loop/state";

#[derive(Clone, Copy)]
pub struct State<'a>(pub(super) &'a Dir);

impl State<'_> {
    /// The folder, which may not exist.
    pub fn existing(self) -> Result<Dir> {
        self.0.sub(PATH)
    }

    /// The folder, ready to be written to.
    pub fn dir(self) -> Result<Dir> {
        let dir = self.existing()?;
        if !dir.has(".gitignore") {
            dir.write_state(".gitignore", b"*\n")?;
        }
        Ok(dir)
    }

    pub fn lock(self, name: &str) -> Result<Lock> {
        self.dir()?.lock(&format!("locks/{name}"))
    }

    /// An error means that the file is there and cannot be understood.
    pub fn try_load<T: DeserializeOwned>(self, name: &str) -> Result<Option<T>> {
        let Some(text) = self.0.read(&format!("{PATH}/{name}.json"))? else { return Ok(None) };
        let damaged = |error| {
            crate::base::Error::failed(msg::state_damaged(PATH, name, &error))
                .hint(msg::delete_to_go_on())
        };
        serde_json::from_str(text.raw()).map(Some).map_err(damaged)
    }

    /// For a value that is safe to lose: a cache, or proof, whose absence passes nothing.
    pub fn load<T: DeserializeOwned>(self, name: &str) -> Option<T> {
        self.try_load(name).ok().flatten()
    }

    pub fn has(self, name: &str) -> bool {
        self.0.has(&format!("{PATH}/{name}.json"))
    }

    pub fn save(self, name: &str, value: &impl Serialize) -> Result<()> {
        self.dir()?.write_state(&format!("{name}.json"), &serde_json::to_vec(value)?)
    }

    pub fn remove(self, name: &str) -> Result<()> {
        self.dir()?.remove(&format!("{name}.json"))
    }

    /// Changes a value under its lock. One that cannot be read is replaced.
    pub fn update<T: Serialize + DeserializeOwned + Default, R>(
        self,
        name: &str,
        change: impl FnOnce(&mut T) -> R,
    ) -> Result<R> {
        self.update_or(name, T::default, change)
    }

    /// Like `update`, with what stands in for a value that cannot be read.
    pub fn update_or<T: Serialize + DeserializeOwned + Default, R>(
        self,
        name: &str,
        unreadable: impl FnOnce() -> T,
        change: impl FnOnce(&mut T) -> R,
    ) -> Result<R> {
        let _lock = self.lock("state")?;
        let mut value =
            self.try_load(name).map_or_else(|_| unreadable(), Option::unwrap_or_default);
        let result = change(&mut value);
        self.save(name, &value)?;
        Ok(result)
    }

    /// The value of `compute`, kept for as long as `inputs`, which name all it depends on, stay the same.
    pub fn cached<T: Serialize + DeserializeOwned>(
        self,
        name: &str,
        inputs: impl AsRef<[u8]>,
        compute: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let name = format!("cache/{name}");
        let mut key = Digest::of(inputs);
        key ^= Digest::of(env!("CARGO_PKG_VERSION"));
        if let Some((_, value)) =
            self.load::<(Digest, T)>(&name).filter(|(stored, _)| *stored == key)
        {
            return Ok(value);
        }
        let value = compute()?;
        // A cache that cannot be written only costs time.
        let _ = self.save(&name, &(key, &value));
        Ok(value)
    }
}
