//! The hash of what the component is built from. The component carries it, so a stale one shows without a rebuild.

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

const SECTION: &str = "podfate-sources";

/// The component's source files, relative to `root`, in a fixed order.
pub fn list(root: &Path) -> Result<Vec<PathBuf>> {
    let is_source = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_test = name == "tests" || name.ends_with(".cases.yaml");
        !(is_test || name.starts_with('.') || name.ends_with('~') || name.ends_with(".wasm") || name == "target")
    };
    let mut files = Vec::new();
    for folder in ["policies", "wit"] {
        for entry in WalkDir::new(root.join(folder)).sort_by_file_name().into_iter().filter_entry(is_source) {
            let entry = entry?;
            if entry.file_type().is_file() {
                files.push(entry.path().strip_prefix(root)?.into());
            }
        }
    }
    Ok(files)
}

/// The custom section that ends a component built from the sources in `root` by `recipe`.
pub fn stamp(root: &Path, recipe: &str) -> Result<Vec<u8>> {
    let mut hash = Sha256::new_with_prefix(recipe);
    for file in list(root)? {
        let mut content = fs::read(root.join(&file)).with_context(|| format!("cannot read {}", file.display()))?;
        // A Windows checkout has other line ends and separators.
        content.retain(|&byte| byte != b'\r');
        hash.update(format!("\0{}\0{}\0", file.to_string_lossy().replace('\\', "/"), content.len()));
        hash.update(content);
    }
    let hex = format!("{:x}", hash.finalize());
    // Section id 0, then two lengths that are below 128 and so take one byte each.
    let header = [0, u8::try_from(1 + SECTION.len() + hex.len())?, u8::try_from(SECTION.len())?];
    Ok([&header, SECTION.as_bytes(), hex.as_bytes()].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stamp_follows_sources_and_recipe_and_nothing_else() {
        let root = tempfile::tempdir().unwrap();
        let stamp_after = |file: &str, content: &str| {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
            stamp(root.path(), "recipe").unwrap()
        };
        fs::create_dir(root.path().join("wit")).unwrap();
        let mut last = stamp_after("policies/rules/src/lib.rs", "a\n");
        for file in ["policies/rules/src/lib.rs", "policies/rules/src/new.rs", "policies/Cargo.lock", "wit/a.wit"] {
            let next = stamp_after(file, "b\n");
            assert_ne!(next, last, "{file}");
            last = next;
        }
        for file in ["policies/podfate.wasm", "policies/target/x", "policies/.DS_Store", "README.md", "wit/a.wit"] {
            assert_eq!(stamp_after(file, "b\r\n"), last, "{file}");
        }
        for file in ["policies/rules/src/new.cases.yaml", "policies/rules/tests/cases/main.rs"] {
            assert_eq!(stamp_after(file, "c\n"), last, "{file}");
        }
        assert_ne!(stamp(root.path(), "another recipe").unwrap(), last);
    }
}
