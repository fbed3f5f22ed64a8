//! The cgroup that the runtime puts the pod under.

use crate::base::prelude::*;
use crate::cluster::Machine;
use crate::model::pod::Pod;
use crate::model::pod::resources::{self, Qos};
use crate::model::versions::Gate;

pub(super) fn parent(pod: &Pod, machine: &Machine) -> String {
    if machine.is_windows() || machine.config.cgroups_per_qos == Some(false) {
        return String::new();
    }
    let class = match resources::qos(pod, &machine.kubelet) {
        Qos::Guaranteed => None,
        Qos::Burstable => Some("burstable"),
        Qos::BestEffort => Some("besteffort"),
    };
    let own = format!("pod{}", pod.uid());
    let root = machine.config.cgroup_root.split('/').filter(|part| !part.is_empty());
    let parts = root.chain(["kubepods"]).chain(class).chain([own.as_str()]);
    let of_runtime =
        machine.facts.cgroup_driver.given().filter(|_| machine.kubelet.enables(Gate::KubeletCgroupDriverFromCRI));
    if of_runtime.or(machine.config.cgroup_driver.given()) != Some("systemd") {
        return parts.fold(String::new(), |path, part| path + "/" + part);
    }
    // A slice's name holds its ancestors', joined by dashes, so a name's own dashes must go.
    let (mut path, mut ancestors) = (String::new(), Vec::new());
    for part in parts {
        ancestors.push(part.replace('-', "_"));
        path += &format!("/{}.slice", ancestors.join("-"));
    }
    path
}
