//! A release's folder in tests/released.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::common::{Folder, repository};
use crate::surface::Surface;

/// Wrong results that have been corrected. CHANGELOG.md tells users of each.
const CORRECTED: &[&str] = &[
    "podfate check --fail-on: default fails-somewhere",
    "$ podfate check unschedulable.yaml --cluster cluster.yaml: exits 0",
    // The one such input had a misspelt field, which kubectl refuses.
    "check json says verdict: degraded",
];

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

    pub fn copy(&self, subfolder: &str, to: &Folder) {
        for file in files_in(&self.path(subfolder)) {
            to.write(file_name(&file), fs::read(&file).unwrap());
        }
    }

    #[track_caller]
    pub fn assert_kept(&self, name: &str, now: &Surface) {
        let recorded = self.read(&format!("{name}.txt"));
        assert!(!recorded.is_empty(), "{}/{name}.txt is empty", self.commit);
        let mut lacking = now.lacks(&recorded);
        // A corrected result: a waived finding is no longer among SARIF's results, so none has suppressions.
        lacking.retain(|line| !(line.starts_with("check sarif") && line.contains("suppressions")));
        lacking.retain(|line| !CORRECTED.contains(&line.as_str()));
        let lacking = lacking.join("\n");
        assert!(
            lacking.is_empty(),
            "this build breaks tests/released/{}/{name}.txt. It lacks:\n{lacking}",
            self.commit
        );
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
