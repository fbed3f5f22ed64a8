//! The node that podfate assumes when nobody describes one.

use super::kinds::{Facts, Handler, HandlerFeatures, KubeletConfig, NodeObject, Os, Runtime, RuntimeFeatures};
use super::pool::{Growth, Pool};
use super::split::split;
use crate::base::prelude::*;
use crate::model::versions::Version;

/// Makes one stock pool for each system. A workload only ever reaches the one that it asks for.
pub(in crate::cluster) fn pools(config: Option<&KubeletConfig>, version: Version) -> Vec<Pool> {
    [Os::Linux, Os::Windows].into_iter().map(|os| pool(os, config, version)).collect()
}

fn pool(os: Os, config: Option<&KubeletConfig>, version: Version) -> Pool {
    let on_linux = Some(os == Os::Linux);
    let features = HandlerFeatures { user_namespaces: on_linux, recursive_read_only_mounts: on_linux };
    let facts = Facts {
        os: Some(os),
        app_armor: on_linux,
        cgroup_driver: config.is_none().then(|| "systemd".into()),
        runtime: Some(Runtime {
            handlers: Some(vec![Handler { name: String::new(), features }]),
            features: Some(RuntimeFeatures {
                supplemental_groups_policy: on_linux,
                user_namespaces_host_network: on_linux,
                mount_options: on_linux,
            }),
            ..Runtime::default()
        }),
        ..Facts::default()
    };
    let (mut machine, member) = split(NodeObject::default(), facts, config, version);
    machine.config_is_known = true;
    machine.has_any_labels = true;
    machine.is_stock = true;
    let mut pool = Pool::new(format!("stock-{}", os.name()), 1, machine, member, Vec::new());
    pool.growth = Growth::Uncounted;
    pool
}
