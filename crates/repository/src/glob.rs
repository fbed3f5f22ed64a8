//! Patterns for paths, as Flux and Argo CD take them.

use globset::{GlobBuilder, GlobMatcher};

use crate::unjudged::{Cause, Result};

/// Compiles a pattern. `crosses_folders` if a `*` matches slashes too.
pub fn glob(pattern: &str, crosses_folders: bool) -> Result<GlobMatcher> {
    let glob = GlobBuilder::new(pattern).literal_separator(!crosses_folders).build();
    glob.map(|it| it.compile_matcher()).map_err(|error| Cause::Broken.because(error))
}

/// The folders before a pattern's first wildcard.
pub fn fixed_part(pattern: &str) -> &str {
    &pattern[..pattern.find(['*', '?', '[', '{']).map_or(pattern.len(), |at| pattern[..at].rfind('/').unwrap_or(0))]
}
