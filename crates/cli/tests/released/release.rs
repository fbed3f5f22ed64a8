//! A release's folder in tests/released.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use walkdir::WalkDir;

use crate::breaks::Break;
use crate::common::{Folder, repository};
use crate::surface::{Surface, promises};

pub struct Release {
    /// Also the name of its folder.
    pub commit: String,
}

impl Release {
    /// Every folder with a program. The others hold a format of stored files.
    pub fn all() -> Vec<Self> {
        let mut folders = files_in(&repository().join("tests/released"));
        folders.retain(|folder| folder.join("program.rs").exists());
        assert!(!folders.is_empty(), "tests/released holds no release");
        folders.iter().map(|folder| Self { commit: file_name(folder).to_owned() }).collect()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        repository().join("tests/released").join(&self.commit).join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{}: {error}", self.path(name).display()))
    }

    /// Each recorded file's name, such as `f8a6db5/flags.txt`, with its text.
    pub fn recordings(&self) -> Vec<(String, String)> {
        let files = files_in(&self.path(""));
        let names = files.iter().map(|file| file_name(file)).filter(|name| name.ends_with(".txt"));
        names.map(|name| (format!("{}/{name}", self.commit), self.read(name))).collect()
    }

    pub fn copy(&self, subfolder: &str, to: &Folder) {
        let root = self.path(subfolder);
        for entry in WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
            to.write(entry.path().strip_prefix(&root).unwrap().to_str().unwrap(), fs::read(entry.path()).unwrap());
        }
    }

    /// Fails if `now` lacks a promise of `NAME.txt` that no break drops, or makes one that a break drops.
    #[track_caller]
    pub fn assert_kept(&self, name: &str, now: &Surface) {
        let (file, recorded) = (format!("{}/{name}.txt", self.commit), self.read(&format!("{name}.txt")));
        assert!(!recorded.is_empty(), "{file} is empty");
        let (breaks, lacking) = (Break::all(), now.lacks(&recorded));
        let faults = Vec::from_iter(promises(&recorded).filter_map(|promise| {
            match (lacking.contains(&promise), breaks.iter().find(|listed| listed.drops(&file, &promise))) {
                (true, None) => Some(format!("it lacks {promise}")),
                (false, Some(listed)) => Some(format!("it keeps {promise}, which breaks.txt drops as {}", listed.name)),
                _ => None,
            }
        }));
        assert!(faults.is_empty(), "this build differs from tests/released/{file}:\n{}", faults.join("\n"));
    }
}

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

pub fn file_name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}

pub fn documents(file: &Path) -> Vec<Value> {
    let input = podfate_manifests::read_paths([file]);
    assert!(input.problems.is_empty(), "{:?}", input.problems);
    input.objects.iter().map(|object| object.json().parse().unwrap()).collect()
}

/// The component of the binary under test.
pub fn component() -> Vec<u8> {
    let folder = Folder::new();
    folder.run(&["policy", "export", "podfate.wasm"]).exits(0);
    fs::read(folder.path().join("podfate.wasm")).unwrap()
}
