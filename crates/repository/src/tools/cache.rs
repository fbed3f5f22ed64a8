//! Keeps what a renderer printed, by a digest of all that it was given. A cache that cannot be used is no error.
//!
//! A rendering may hold Secrets, so each entry is sealed with a key that is derived from that digest. Only somebody who
//! has the same input can open it, and a damaged entry is a miss.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use ring::rand::{SecureRandom, SystemRandom};

use super::Output;
use crate::file::Hasher;

const KEPT_UNUSED: Duration = Duration::from_secs(14 * 24 * 60 * 60);

pub struct Cache {
    folder: Option<PathBuf>,
    has_grown: AtomicBool,
}

impl Cache {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, has_grown: AtomicBool::new(false) }
    }

    fn entry(&self, digest: &[u8]) -> Option<(PathBuf, LessSafeKey)> {
        let key = UnboundKey::new(&CHACHA20_POLY1305, Hasher::new().add("key").add(digest).finish().as_ref()).ok()?;
        Some((self.folder.as_ref()?.join(Hasher::new().add("name").add(digest).hex()), LessSafeKey::new(key)))
    }

    pub fn get(&self, digest: &[u8]) -> Option<Output> {
        let (path, key) = self.entry(digest)?;
        let (mut file, mut nonce, mut bytes) = (File::open(path).ok()?, [0; NONCE_LEN], Vec::new());
        file.read_exact(&mut nonce).and_then(|()| file.read_to_end(&mut bytes)).ok()?;
        let length = key.open_in_place(Nonce::assume_unique_for_key(nonce), Aad::empty(), &mut bytes).ok()?.len();
        bytes.truncate(length);
        _ = file.set_modified(SystemTime::now());
        Some(match bytes.pop()? {
            0 => Output { succeeded: false, stdout: Vec::new(), stderr: String::from_utf8(bytes).ok()? },
            _ => Output { succeeded: true, stdout: bytes, stderr: String::new() },
        })
    }

    /// The entry is whole or absent.
    pub fn put(&self, digest: &[u8], output: &Output) -> Option<()> {
        let ((path, key), mut nonce) = (self.entry(digest)?, [0; NONCE_LEN]);
        let text = if output.succeeded { &output.stdout } else { output.stderr.as_bytes() };
        let mut bytes = [text, &[output.succeeded.into()]].concat();
        SystemRandom::new().fill(&mut nonce).ok()?;
        key.seal_in_place_append_tag(Nonce::assume_unique_for_key(nonce), Aad::empty(), &mut bytes).ok()?;
        fs::create_dir_all(path.parent()?).ok()?;
        let mut file = tempfile::NamedTempFile::new_in(path.parent()?).ok()?;
        file.write_all(&nonce).and_then(|()| file.write_all(&bytes)).ok()?;
        self.has_grown.store(true, Ordering::Relaxed);
        file.persist(path).ok().map(drop)
    }

    /// Removes the entries that no run has used for long, after a run that added some.
    pub fn tidy(&self) {
        let Some(folder) = self.folder.as_ref().filter(|_| self.has_grown.swap(false, Ordering::Relaxed)) else {
            return;
        };
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let unused = entry.metadata().and_then(|about| about.modified()).ok().and_then(|at| at.elapsed().ok());
            if unused.is_some_and(|unused| unused > KEPT_UNUSED) {
                _ = fs::remove_file(entry.path());
            }
        }
    }
}
