//! File names that have a meaning.

use std::path::Path;

/// The file name that objects from standard input carry.
pub const STDIN_NAME: &str = "<stdin>";

/// The names of the file that makes its folder a kustomization.
pub const KUSTOMIZATIONS: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/// Whether a file has an extension that folders are searched for.
pub fn is_manifest(path: &Path) -> bool {
    path.extension().is_some_and(|found| ["yaml", "yml", "json"].iter().any(|known| found.eq_ignore_ascii_case(known)))
}
