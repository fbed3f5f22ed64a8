//! What the commands gather from a live cluster. Every request is a GET, and none is for a Secret unless asked.

mod connection;
mod gaps;
mod source;

use podfate_api::Json;
use podfate_manifests::Input;
use serde_json::Value;

pub use self::connection::ConnectionArgs;
pub use self::gaps::Gaps;

/// Reads a stored object as `kubectl get -o yaml` would show it, so that findings can point into it.
pub fn shown(object: &Json) -> anyhow::Result<Input> {
    let mut object: Value = object.read()?;
    if let Some(metadata) = object["metadata"].as_object_mut() {
        metadata.remove("managedFields");
    }
    let [kind, name] = [&object["kind"], &object["metadata"]["name"]].map(|text| text.as_str().unwrap_or_default());
    Ok(podfate_manifests::read_bytes(&format!("{}/{name}", kind.to_lowercase()), podfate_manifests::to_yaml(&object)))
}
