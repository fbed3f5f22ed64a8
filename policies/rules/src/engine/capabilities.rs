//! What a host needs to render a chart as an install would.

use podfate_api::{Capabilities, CapabilitiesAnswer};

use super::Fleet;
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::model::versions::apis;

fn of_control_plane(cluster: &Cluster) -> Capabilities {
    let version = cluster.api.version;
    Capabilities {
        version: format!("1.{}.{}", version.minor, version.patch.unwrap_or_default()),
        api_versions: apis::discovery(version).into_iter().collect(),
    }
}

impl Fleet {
    pub(crate) fn capabilities(&self) -> CapabilitiesAnswer {
        let changed = self.changed.as_ref().map(|changed| of_control_plane(&changed.cluster));
        CapabilitiesAnswer { now: of_control_plane(&self.cluster), changed }
    }
}
