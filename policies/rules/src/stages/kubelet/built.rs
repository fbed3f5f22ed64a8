//! The CRI requests that the kubelet would send.

use serde::Serialize;
use serde_json::Value;

use crate::base::prelude::*;

/// What reaches the runtime. A message that the kubelet never gets to send is absent.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Built {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sandbox: Option<Value>,
    #[serde(serialize_with = "as_map", skip_serializing_if = "Vec::is_empty")]
    pub containers: Vec<(String, Value)>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub container_errors: BTreeMap<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub etc_hosts: Option<String>,
}

fn as_map<S: serde::Serializer>(entries: &[(String, Value)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(name, config)| (name, config)))
}
