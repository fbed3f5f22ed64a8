//! What is written of an image: the `spec` of an ImageFacts.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::files::Entry;
use crate::manifests::{Config, Descriptor, Layer};

/// One image, as its tag or digest stands now.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Image {
    /// The registry says that it has no such tag or digest.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) missing: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) digest: String,
    /// Whether a runtime picks its platform from an index.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) indexed: bool,
    /// Its platforms, in the order of the index.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub platforms: Vec<Platform>,
}

/// An image for one system and CPU.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Platform {
    os: String,
    architecture: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    variant: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    os_version: String,
    /// What the index says of it, for as long as its own manifest has not been read.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_flag")]
    pub(crate) unread: Option<Descriptor>,
    #[serde(skip_serializing_if = "String::is_empty")]
    user: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    entrypoint: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cmd: Vec<String>,
    /// `PATH`, the only variable that is kept. The others may hold secrets.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    working_dir: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    volumes: Vec<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) files: BTreeMap<String, Entry>,
    #[serde(skip)]
    pub(crate) layers: Vec<Layer>,
}

impl Platform {
    pub(crate) fn new(config: Config, layers: Vec<Layer>) -> Self {
        let run = config.config.unwrap_or_default();
        let mut variables = run.env.iter().flatten();
        Self {
            os: config.os,
            architecture: config.architecture,
            variant: config.variant,
            os_version: config.os_version,
            unread: None,
            user: run.user.unwrap_or_default(),
            entrypoint: run.entrypoint.unwrap_or_default(),
            cmd: run.cmd.unwrap_or_default(),
            path: variables.rfind(|variable| variable.starts_with("PATH=")).map(|path| path["PATH=".len()..].into()),
            working_dir: run.working_dir.unwrap_or_default(),
            volumes: run.volumes.unwrap_or_default().into_keys().collect(),
            files: BTreeMap::new(),
            layers,
        }
    }

    /// A platform of which only its entry in an index is known.
    pub(crate) fn listed(entry: &Descriptor, listed_as: &Config) -> Self {
        let config = Config { config: None, ..listed_as.clone() };
        Self { unread: Some(entry.clone()), ..Self::new(config, Vec::new()) }
    }
}

fn as_flag<S: serde::Serializer>(entry: &Option<Descriptor>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(entry.is_some())
}
