//! Compiled policies on disk.
//!
//! Machine code from disk runs outside the sandbox, and cache folders get shared, saved and restored. So an entry
//! is signed, together with the digest of its component, by a private key that is kept outside the cache.
//! Whatever goes wrong here only costs a compilation.

use etcetera::{BaseStrategy, choose_base_strategy};
use hmac::{Hmac, Mac};
use sha2::Sha256;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use wasmtime::Engine;
use wasmtime::component::Component;

const MAX_ENTRIES: usize = 16;

pub(crate) struct Cache {
    folder: PathBuf,
    key: [u8; 32],
}

impl Cache {
    pub(crate) fn of_user() -> Option<Self> {
        Self::open(cache_folder()?.join("compiled"), &key_file()?).ok()
    }

    fn open(folder: PathBuf, key_file: &Path) -> io::Result<Self> {
        if !key_file.exists() {
            let mut key = [0; 32];
            getrandom::fill(&mut key).map_err(|error| io::Error::other(error.to_string()))?;
            // Losing a race to another process is fine: its key is read below.
            let _ = stage(key_file, &[&key])?.persist_noclobber(key_file);
        }
        let mut file = File::open(key_file)?;
        ensure_private(&file)?;
        let mut key = [0; 32];
        file.read_exact(&mut key)?;
        Ok(Self { folder, key })
    }

    #[allow(unsafe_code)]
    pub(crate) fn get(&self, engine: &Engine, sha256: &str) -> Option<Component> {
        let name = entry_name(engine, sha256);
        let entry = fs::read(self.folder.join(&name)).ok()?;
        let (signature, code) = entry.split_first_chunk::<32>()?;
        self.mac(&name, code).verify_slice(signature).ok()?;
        // SAFETY: the signature shows that `put` wrote these bytes, and the bytes that were checked are those loaded.
        unsafe { Component::deserialize(engine, code) }.ok()
    }

    pub(crate) fn put(&self, sha256: &str, component: &Component) -> wasmtime::Result<()> {
        let (name, code) = (entry_name(component.engine(), sha256), component.serialize()?);
        let path = self.folder.join(&name);
        let signature = self.mac(&name, &code).finalize().into_bytes();
        stage(&path, &[&signature, &code])?.persist(&path)?;
        Ok(self.evict_oldest()?)
    }

    fn mac(&self, name: &str, code: &[u8]) -> Hmac<Sha256> {
        let mac = Hmac::<Sha256>::new_from_slice(&self.key).expect("HMAC takes a key of any length");
        mac.chain_update(name).chain_update(code)
    }

    fn evict_oldest(&self) -> io::Result<()> {
        let mut entries: Vec<_> = fs::read_dir(&self.folder)?.flatten().map(|entry| entry.path()).collect();
        entries.retain(|path| path.extension().is_some_and(|extension| extension == "code"));
        entries.sort_by_cached_key(|path| path.metadata().and_then(|metadata| metadata.modified()).ok());
        entries.iter().rev().skip(MAX_ENTRIES).try_for_each(fs::remove_file)
    }
}

/// The folder in which podfate keeps what it has compiled, fetched and rendered, if the user has a home.
///
/// It is `podfate` under `$XDG_CACHE_HOME` or `~/.cache`, and on Windows under `%LOCALAPPDATA%`.
pub fn cache_folder() -> Option<PathBuf> {
    Some(choose_base_strategy().ok()?.cache_dir().join("podfate"))
}

/// Where the signing key lies: under `$XDG_STATE_HOME` or `~/.local/state`, and on Windows under `%APPDATA%`.
fn key_file() -> Option<PathBuf> {
    let folders = choose_base_strategy().ok()?;
    Some(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("podfate").join("cache.key"))
}

fn entry_name(engine: &Engine, sha256: &str) -> String {
    let mut hasher = DefaultHasher::new();
    engine.precompile_compatibility_hash().hash(&mut hasher);
    format!("{sha256}-{:016x}.code", hasher.finish())
}

/// A private file beside `path`, to be renamed to it, so that nobody reads half of one.
fn stage(path: &Path, parts: &[&[u8]]) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    parts.iter().try_for_each(|part| file.write_all(part))?;
    Ok(file)
}

#[cfg(unix)]
fn ensure_private(file: &File) -> io::Result<()> {
    use std::os::unix::fs::MetadataExt;
    let metadata = file.metadata()?;
    let private = metadata.uid() == rustix::process::geteuid().as_raw() && metadata.mode() & 0o077 == 0;
    if private { Ok(()) } else { Err(io::ErrorKind::PermissionDenied.into()) }
}

/// A Windows profile is closed to other users by its inherited access list.
#[cfg(not(unix))]
fn ensure_private(_: &File) -> io::Result<()> {
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{compile, engine};

    struct Fixture {
        home: tempfile::TempDir,
        engine: Engine,
    }

    impl Fixture {
        fn new() -> Self {
            Self { home: tempfile::tempdir().unwrap(), engine: engine().unwrap() }
        }

        fn cache(&self, key: &str) -> io::Result<Cache> {
            Cache::open(self.home.path().join("cache"), &self.home.path().join(key))
        }

        /// Loads a component that exports `name`, under the digest `name`, and says whether that is what came back.
        fn loads(&self, key: &str, name: &str) -> bool {
            let bytes = wat::parse_str(format!("(component (type $t u8) (export \"{name}\" (type $t)))")).unwrap();
            compile(&self.engine, &bytes, name, self.cache(key).ok()).unwrap().get_export_index(None, name).is_some()
        }

        fn has(&self, name: &str) -> bool {
            self.cache("key").unwrap().get(&self.engine, name).is_some()
        }

        fn entry(&self, name: &str) -> PathBuf {
            self.home.path().join("cache").join(entry_name(&self.engine, name))
        }
    }

    #[test]
    fn a_second_load_compiles_nothing() {
        let fixture = Fixture::new();
        assert!(fixture.loads("key", "a"));
        compile(&fixture.engine, b"would not compile", "a", fixture.cache("key").ok()).unwrap();
    }

    #[test]
    fn another_policys_entry_is_not_run() {
        let fixture = Fixture::new();
        assert!(fixture.loads("key", "a") && fixture.loads("key", "b"));
        fs::copy(fixture.entry("b"), fixture.entry("a")).unwrap();
        assert!(!fixture.has("a"));
        assert!(fixture.loads("key", "a") && fixture.has("a"));
    }

    #[test]
    fn a_changed_or_cut_entry_is_not_run() {
        let fixture = Fixture::new();
        assert!(fixture.loads("key", "a"));
        let whole = fs::read(fixture.entry("a")).unwrap();
        let mut changed = whole.clone();
        changed[whole.len() / 2] ^= 1;
        for entry in [&changed[..], &whole[..whole.len() - 1], &whole[32..], &[]] {
            fs::write(fixture.entry("a"), entry).unwrap();
            assert!(!fixture.has("a"));
        }
    }

    #[test]
    fn an_entry_from_another_user_or_machine_is_not_run() {
        let fixture = Fixture::new();
        assert!(fixture.loads("their-key", "a") && fixture.entry("a").exists());
        assert!(!fixture.has("a"));
    }

    #[test]
    #[cfg(unix)]
    fn a_key_that_others_can_read_is_not_used() {
        use std::os::unix::fs::PermissionsExt;
        let fixture = Fixture::new();
        assert!(fixture.cache("key").is_ok());
        fs::set_permissions(fixture.home.path().join("key"), fs::Permissions::from_mode(0o644)).unwrap();
        assert!(fixture.cache("key").is_err());
        assert!(fixture.loads("key", "a") && !fixture.entry("a").exists());
    }

    #[test]
    fn a_folder_that_cannot_be_written_is_no_error() {
        let fixture = Fixture::new();
        fs::write(fixture.home.path().join("cache"), "a file").unwrap();
        assert!(fixture.loads("key", "a"));
    }

    #[test]
    fn old_entries_are_evicted() {
        let fixture = Fixture::new();
        assert!((0..MAX_ENTRIES + 3).all(|n| fixture.loads("key", &format!("a{n}"))));
        assert_eq!(fs::read_dir(fixture.home.path().join("cache")).unwrap().count(), MAX_ENTRIES);
    }

    #[test]
    fn the_signature_is_hmac_sha256() {
        // RFC 4231, test case 2. HMAC pads a short key with zeros.
        let mut key = [0; 32];
        key[..4].copy_from_slice(b"Jefe");
        let mac = Cache { folder: PathBuf::new(), key }.mac("what do ya want ", b"for nothing?");
        let hex = format!("{:x}", mac.finalize().into_bytes());
        assert_eq!(hex, "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
    }
}
