//! The charts and values files that one run has read.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use tempfile::TempDir;

use super::local::LocalCharts;
use crate::Settings;
use crate::file::{File, Files};
use crate::memo::Memo;
use crate::tree::Location;
use crate::unjudged::{Cause, Result};

/// What the installs of one run share.
#[derive(Default)]
pub struct Charts {
    local: OnceLock<LocalCharts>,
    pub(super) files: Memo<PathBuf, Result<Files>>,
    given: Memo<PathBuf, Result<Arc<File>>>,
    /// The folders that Helm reads charts from.
    pub(super) copies: Memo<String, Result<Arc<TempDir>>>,
}

impl Charts {
    /// A file of `--values`, which is read once, since it may be a pipe.
    pub fn given_values(&self, path: &Path) -> Result<Arc<File>> {
        let unreadable = |error| Cause::Broken.because(format_args!("{}: {error}", path.display()));
        self.given.get(path.into(), || File::given(path).map(Arc::new).map_err(unreadable))
    }

    /// A chart of `--charts`.
    pub fn local(&self, settings: &Settings, name: &str, range: &str) -> Option<Location> {
        self.all_local(settings).find(name, range).ok()
    }

    /// The charts of `--charts`, which are read when they are first asked for.
    pub(super) fn all_local(&self, settings: &Settings) -> &LocalCharts {
        self.local.get_or_init(|| LocalCharts::read(&settings.charts))
    }
}
