//! The CRI requests that the kubelet would send.

use serde_json::Value;

use crate::base::prelude::*;

/// What reaches the runtime. A message that the kubelet never gets to send is absent.
#[derive(Default)]
pub(crate) struct Built {
    pub sandbox: Option<Value>,
    pub containers: Vec<(String, Value)>,
    pub container_errors: BTreeMap<String, Value>,
    pub etc_hosts: Option<String>,
}
