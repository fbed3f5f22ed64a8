//! Keeps on disk what a digest names, since that never changes. A cache that cannot be used is no error.
//!
//! Configs are kept without their secrets and layers as tables, so their own digests cannot vouch for them. Each file
//! therefore starts with a hash of its name and its content.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use crate::digest;

const SEAL_BYTES: usize = 64;

pub struct Cache(pub Option<PathBuf>);

impl Cache {
    fn path(&self, kind: &str, digest: &str) -> Result<PathBuf> {
        let (algorithm, hex) = digest::parts(digest)?;
        Ok(self.0.as_ref().context("there is no cache")?.join(format!("{kind}-{algorithm}-{hex}")))
    }

    /// Opens a file's content, unless that has changed since it was saved under this name.
    pub fn open(&self, kind: &str, digest: &str) -> Option<BufReader<File>> {
        let mut file = File::open(self.path(kind, digest).ok()?).ok()?;
        let (expected, mut found) = (seal(&mut file, kind, digest).ok()?, [0; SEAL_BYTES]);
        file.read_exact(&mut found).ok()?;
        (found == expected.as_bytes()).then(|| BufReader::new(file))
    }

    /// The file is whole or absent, and only its owner can read it.
    pub fn save(&self, kind: &str, digest: &str, write: impl FnOnce(&mut dyn Write) -> Result<()>) {
        let attempt = || -> Result<()> {
            let path = self.path(kind, digest)?;
            let folder = path.parent().context("the cache has no folder")?;
            fs::create_dir_all(folder)?;
            let mut file = BufWriter::new(tempfile::NamedTempFile::new_in(folder)?);
            file.write_all(&[0; SEAL_BYTES])?;
            write(&mut file)?;
            let mut file = file.into_inner()?;
            let seal = seal(file.as_file_mut(), kind, digest)?;
            file.write_all(seal.as_bytes())?;
            file.persist(path)?;
            Ok(())
        };
        _ = attempt();
    }
}

/// Hashes a file's name and what follows its seal, and goes back to its start.
fn seal(file: &mut File, kind: &str, digest: &str) -> io::Result<String> {
    let mut hash = Sha256::new_with_prefix(format!("{kind} {digest}\n"));
    file.seek(SeekFrom::Start(SEAL_BYTES as u64))?;
    io::copy(file, &mut hash)?;
    file.rewind()?;
    Ok(format!("{:x}", hash.finalize()))
}
