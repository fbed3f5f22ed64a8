//! Which addresses a pod shows. The status and the downward API both come from here, so they agree.

use crate::base::ip::parse;
use crate::base::prelude::*;
use crate::cluster::Node;
use crate::model::versions::VersionChange;

/// The first address of the node's primary family, then the first of the other.
pub(crate) fn sorted(addresses: &[String], node: Node) -> Vec<String> {
    let primary_is_v6 = node.member.node_ips.first().and_then(|ip| parse(ip)).is_some_and(|ip| ip.is_ipv6());
    let first_of = |v6: bool| {
        let mut parsed = addresses.iter().filter_map(|text| Some((text, parse(text)?)));
        let (text, ip) = parsed.find(|(_, ip)| ip.is_ipv6() == v6)?;
        Some(if node.kubelet.has(VersionChange::CanonicalPodIps) { ip.to_string() } else { text.clone() })
    };
    first_of(primary_is_v6).into_iter().chain(first_of(!primary_is_v6)).collect()
}

/// The node's first address, then the first of the other family. Internal ones come before external ones.
pub(crate) fn of_host(node: Node) -> Vec<String> {
    let of_type = |kind| node.member.addresses.iter().filter(move |address| address.type_ == kind);
    let mut all = of_type("InternalIP").chain(of_type("ExternalIP")).filter_map(|address| parse(&address.address));
    let Some(first) = all.next() else { return Vec::new() };
    let second = all.find(|ip| ip.is_ipv6() != first.is_ipv6());
    [first].into_iter().chain(second).map(|ip| ip.to_string()).collect()
}
