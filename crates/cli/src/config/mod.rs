//! The configuration file: waivers, custom kinds, the verdict that fails a run, and the repository's layout.
//!
//! It is read strictly, because a misspelt key would quietly widen a waiver or loosen a gate.

mod document;

use std::path::{Path, PathBuf};

use clap::ValueHint;
use podfate_api::{FailOn, Options};
use podfate_host::Error;
use podfate_manifests::Object;
use podfate_repository::Layout;

use self::document::Document;
use crate::input::{Unreadable, one_document, problem_with};

const DEFAULT_FILE: &str = ".podfate.yaml";

#[derive(Debug, clap::Args)]
pub struct ConfigArgs {
    /// Waivers, custom kinds, failOn, releases and environments [default: .podfate.yaml, if it exists]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    config: Option<PathBuf>,
}

/// A checked configuration, or the empty one.
#[derive(Default)]
pub struct Config {
    source: Option<Object>,
    document: Document,
    pub layout: Layout,
}

impl ConfigArgs {
    pub fn load(&self) -> anyhow::Result<Config> {
        let found = || Some(Path::new(DEFAULT_FILE)).filter(|path| path.exists());
        let Some(path) = self.config.as_deref().or_else(found) else { return Ok(Config::default()) };
        let source = one_document(path)?;
        let document = Document::read(&source).map_err(|problem| Unreadable(vec![*problem]))?;
        Ok(Config { layout: document.layout(), source: Some(source), document })
    }
}

impl Config {
    pub fn file(&self) -> Option<&str> {
        self.source.as_ref().map(Object::file)
    }

    /// What its paths are relative to.
    pub fn folder(&self) -> &Path {
        self.file().and_then(|file| Path::new(file).parent()).unwrap_or(Path::new(""))
    }

    /// The environments that have cluster files, with those.
    pub fn cluster_files(&self) -> impl Iterator<Item = (&String, Vec<PathBuf>)> {
        let with_files = self.layout.environments.iter().filter(|(_, it)| !it.cluster.is_empty());
        with_files.map(|(name, it)| (name, it.cluster.iter().map(|file| self.folder().join(file)).collect()))
    }

    /// The line of each waiver.
    pub fn waiver_lines(&self) -> Vec<usize> {
        let line = |index| Some(self.source.as_ref()?.locate(&format!("waivers[{index}]")).line);
        (0..self.document.waivers.as_ref().map_or(0, Vec::len)).filter_map(line).collect()
    }

    pub fn fail_on(&self) -> Option<FailOn> {
        self.document.fail_on
    }

    /// Its share of the policy's options.
    pub fn options(&self) -> Options {
        Options {
            waivers: self.document.waivers.iter().flatten().cloned().map(Into::into).collect(),
            custom_kinds: self.document.custom_kinds.iter().flatten().cloned().map(Into::into).collect(),
            ..Options::default()
        }
    }

    /// Points into this file if that is what kept a fleet from loading, as a waiver of an unknown rule does.
    pub fn blame(&self, error: anyhow::Error) -> anyhow::Error {
        let (Some(source), Some(Error::Input(fault))) = (&self.source, error.downcast_ref()) else { return error };
        let option = fault.field.split(['[', '.']).next().unwrap_or_default();
        if fault.input == "options" && ["waivers", "customKinds"].contains(&option) {
            problem_with(source, Error::Input(fault.clone())).into()
        } else {
            error
        }
    }
}
