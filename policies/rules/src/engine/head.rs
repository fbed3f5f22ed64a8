//! What identifies an object, read without parsing the rest.

use podfate_api::Head;
use serde::Deserialize;

use crate::base::prelude::*;

/// Reads what identifies an object. One that is unreadable has an empty head, and is reported when it is judged.
pub(super) fn head_of(object: &str) -> Head {
    #[derive(Default, Deserialize)]
    #[serde(default, rename_all = "camelCase")]
    struct Top {
        api_version: String,
        kind: String,
        metadata: Option<Metadata>,
    }
    #[derive(Default, Deserialize)]
    struct Metadata {
        namespace: Option<String>,
        name: Option<String>,
    }
    let Top { api_version, kind, metadata } = serde_json::from_str(object).unwrap_or_default();
    let Metadata { namespace, name } = metadata.unwrap_or_default();
    Head { api_version, kind, namespace, name }
}
