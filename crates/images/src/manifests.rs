//! Indexes, manifests and configs, in Docker's form and OCI's. One struct reads all of a kind.

use std::collections::BTreeMap;
use std::io::Read;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub const MAX_DOCUMENT_BYTES: u64 = 8 << 20;

/// An image's manifest, or an index if it has `manifests`.
#[derive(Deserialize)]
pub struct Manifest {
    pub manifests: Option<Vec<Descriptor>>,
    pub config: Option<Descriptor>,
    #[serde(default)]
    pub layers: Vec<Descriptor>,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Descriptor {
    #[serde(default)]
    pub media_type: String,
    pub digest: String,
    pub platform: Option<Config>,
    #[serde(default)]
    pub annotations: BTreeMap<String, String>,
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Config {
    pub os: String,
    pub architecture: String,
    pub variant: String,
    #[serde(rename = "os.version")]
    pub os_version: String,
    pub config: Option<Run>,
    pub rootfs: RootFs,
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "PascalCase")]
pub struct Run {
    pub user: Option<String>,
    pub env: Option<Vec<String>>,
    pub entrypoint: Option<Vec<String>>,
    pub cmd: Option<Vec<String>>,
    pub working_dir: Option<String>,
    pub volumes: Option<BTreeMap<String, Value>>,
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct RootFs {
    pub diff_ids: Option<Vec<String>>,
}

#[derive(Clone)]
pub struct Layer {
    pub digest: String,
    /// Its name in a `docker save` archive, where `digest` is that of the unpacked bytes.
    pub member: Option<String>,
}

/// Where the parts of one image are.
pub trait Store {
    /// Reads a manifest. `None` for a platform that an archive leaves out.
    fn manifest(&self, digest: &str) -> Result<Option<Vec<u8>>>;
    fn config(&self, digest: &str) -> Result<Vec<u8>>;
    /// Opens a layer as it is stored, and not yet checked against its digest.
    fn layer(&self, layer: &Layer) -> Result<Box<dyn Read>>;
}

/// Keeps only what `Config` reads, and of the variables only `PATH`. The others, and the history, may hold secrets.
pub fn without_secrets(config: &[u8]) -> Result<Vec<u8>> {
    let mut config: Config = parse(config, "config")?;
    let variables = config.config.iter_mut().filter_map(|run| run.env.as_mut());
    variables.for_each(|variables| variables.retain(|variable| variable.starts_with("PATH=")));
    Ok(serde_json::to_vec(&config)?)
}

pub fn read_document(reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_DOCUMENT_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MAX_DOCUMENT_BYTES,
        "a manifest or config is over the limit of {} MiB",
        MAX_DOCUMENT_BYTES >> 20
    );
    Ok(bytes)
}

/// Parses a JSON document, in which null stands for an absent field as it does in Go.
///
/// The error leaves out the text, since a config holds variables.
pub fn parse<T: DeserializeOwned>(bytes: &[u8], what: &str) -> Result<T> {
    let without_nulls = || {
        let mut document = serde_json::from_slice(bytes).ok()?;
        drop_nulls(&mut document);
        serde_json::from_value(document).ok()
    };
    serde_json::from_slice(bytes).or_else(|error| {
        without_nulls()
            .with_context(|| format!("its {what} is malformed at line {}, column {}", error.line(), error.column()))
    })
}

fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            // A path is a volume by being a key, whatever its value.
            fields.retain(|key, field| !field.is_null() || key.starts_with('/'));
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}
