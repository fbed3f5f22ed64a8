//! Keeps on disk what a digest names, since that never changes. A cache that cannot be used is no error.

use std::fs::{self, File};
use std::io::{BufReader, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::digest;

pub struct Cache(pub Option<PathBuf>);

impl Cache {
    fn path(&self, kind: &str, digest: &str) -> Result<PathBuf> {
        let (algorithm, hex) = digest::parts(digest)?;
        Ok(self.0.as_ref().context("there is no cache")?.join(format!("{kind}-{algorithm}-{hex}")))
    }

    pub fn open(&self, kind: &str, digest: &str) -> Option<BufReader<File>> {
        File::open(self.path(kind, digest).ok()?).ok().map(BufReader::new)
    }

    /// The file is whole or absent, and only its owner can read it.
    pub fn save(&self, kind: &str, digest: &str, write: impl FnOnce(&mut dyn Write) -> Result<()>) {
        let attempt = || -> Result<()> {
            let path = self.path(kind, digest)?;
            let folder = path.parent().context("the cache has no folder")?;
            fs::create_dir_all(folder)?;
            let mut file = BufWriter::new(tempfile::NamedTempFile::new_in(folder)?);
            write(&mut file)?;
            file.into_inner()?.persist(path)?;
            Ok(())
        };
        _ = attempt();
    }
}
