//! One file's content, read, hashed and parsed at most once.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};
use std::{fs, io};

use podfate_manifests::{Input, Object};
use regex::Regex;
use ring::digest::{Context, Digest, SHA256};

/// The API groups of the objects that stand for releases, where they are the `apiVersion` of something.
static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"apiVersion"?: *["']?(?:(?:kustomize|helm)\.toolkit\.fluxcd\.io|argoproj\.io)/"#).expect("it is valid")
});

pub struct File {
    /// Its path, as the user would name it.
    pub name: String,
    /// Where it lies on disk, without links. Empty for a file that podfate made.
    pub real: PathBuf,
    pub bytes: Vec<u8>,
    /// Whether it is of the user's repository, and so a place to point at.
    pub is_own: bool,
    digest: OnceLock<Digest>,
    input: OnceLock<Input>,
    may_define: OnceLock<bool>,
}

/// The files that a program gets to see, by their paths in its temporary folder.
#[derive(Clone, Default)]
pub struct Files(pub BTreeMap<String, Arc<File>>);

/// A SHA-256 of several parts, which no other way to divide the same bytes has.
pub struct Hasher(Context);

impl File {
    pub fn read(real: &Path, name: String, is_own: bool) -> io::Result<Self> {
        let about = fs::metadata(real)?;
        if !about.is_file() {
            return Err(io::Error::other("not a file"));
        }
        let bytes = podfate_manifests::read_limited(fs::File::open(real)?, about.len())?;
        Ok(Self { name, real: real.into(), is_own, ..Self::new(bytes) })
    }

    /// A file that a flag names, and that may be a pipe.
    pub fn given(path: &Path) -> io::Result<Self> {
        let bytes = podfate_manifests::read_limited(fs::File::open(path)?, 0)?;
        let real = path.canonicalize().unwrap_or_default();
        Ok(Self { name: path.to_string_lossy().into(), real, is_own: true, ..Self::new(bytes) })
    }

    pub fn made(bytes: impl Into<Vec<u8>>) -> Arc<Self> {
        Arc::new(Self::new(bytes.into()))
    }

    fn new(bytes: Vec<u8>) -> Self {
        let (name, real) = (String::new(), PathBuf::new());
        Self {
            name,
            real,
            bytes,
            is_own: false,
            digest: OnceLock::new(),
            input: OnceLock::new(),
            may_define: OnceLock::new(),
        }
    }

    /// Its text, or empty if it is not text.
    pub fn text(&self) -> Cow<'_, str> {
        str::from_utf8(&self.bytes)
            .map_or_else(|_| podfate_manifests::decode(self.bytes.clone()).unwrap_or_default().into(), Cow::from)
    }

    pub fn digest(&self) -> &[u8] {
        self.digest.get_or_init(|| ring::digest::digest(&SHA256, &self.bytes)).as_ref()
    }

    pub fn input(&self) -> &Input {
        self.input.get_or_init(|| podfate_manifests::read_bytes(&self.name, self.bytes.clone()))
    }

    pub fn objects(&self) -> &[Object] {
        &self.input().objects
    }

    /// Its first document, which need not be an object of Kubernetes.
    pub fn value(&self) -> serde_json::Value {
        self.objects().first().map(Object::value).unwrap_or_default()
    }

    /// Whether it may hold, or as a template make, an object of Flux or Argo CD. This parses nothing.
    pub fn may_define(&self) -> bool {
        *self.may_define.get_or_init(|| DEFINITION.is_match(&self.text()))
    }
}

impl Files {
    pub fn add(&mut self, path: impl Into<String>, file: Arc<File>) {
        self.0.insert(path.into(), file);
    }

    pub fn write_into(&self, folder: &Path) -> io::Result<()> {
        for (path, file) in &self.0 {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, &file.bytes)?;
        }
        Ok(())
    }
}

impl Hasher {
    pub fn new() -> Self {
        Self(Context::new(&SHA256))
    }

    pub fn add(mut self, part: impl AsRef<[u8]>) -> Self {
        self.0.update(&(part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part.as_ref());
        self
    }

    pub fn add_all(self, parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        parts.into_iter().fold(self, Self::add).add("")
    }

    pub fn add_files(self, files: &Files) -> Self {
        self.add_all(files.0.iter().flat_map(|(path, file)| [path.as_bytes(), file.digest()]))
    }

    pub fn finish(self) -> Digest {
        self.0.finish()
    }

    pub fn hex(self) -> String {
        hex(self.finish())
    }

    /// The plain SHA-256 of some bytes.
    pub fn hex_of(bytes: &[u8]) -> String {
        hex(ring::digest::digest(&SHA256, bytes))
    }
}

fn hex(digest: Digest) -> String {
    digest.as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}
