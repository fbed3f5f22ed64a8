//! What a host needs to render a chart as an install would.

use serde::Serialize;

use super::Fleet;
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::model::versions::apis;

#[derive(Serialize)]
pub(crate) struct Capabilities {
    now: ControlPlane,
    #[serde(skip_serializing_if = "Option::is_none")]
    changed: Option<ControlPlane>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ControlPlane {
    /// The version with its patch number, which is 0 if nobody gave one.
    version: String,
    api_versions: BTreeSet<String>,
}

impl ControlPlane {
    fn of(cluster: &Cluster) -> Self {
        let version = cluster.api.version;
        Self {
            version: format!("1.{}.{}", version.minor, version.patch.unwrap_or_default()),
            api_versions: apis::discovery(version),
        }
    }
}

impl Fleet {
    pub(crate) fn capabilities(&self) -> Capabilities {
        let changed = self.changed.as_ref().map(|changed| ControlPlane::of(&changed.cluster));
        Capabilities { now: ControlPlane::of(&self.cluster), changed }
    }
}
