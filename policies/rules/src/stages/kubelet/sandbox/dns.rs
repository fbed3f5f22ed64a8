//! The pod's resolver settings: the host's, then the policy, then `dnsConfig`, then the limits.

use super::resolv_conf::{self, Dns};
use crate::base::go::quote;
use crate::base::ip;
use crate::base::prelude::*;
use crate::model::pod::{MAX_DNS_SEARCH_LINE, MAX_DNS_SEARCHES, MAX_DNS_SERVERS};
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static TRIMMED: Rule = Rule {
    id: "dns-trimmed",
    source: Source::Kubelet,
    summary: "The pod has too many name servers or search domains, and the kubelet leaves some out.",
    help: "
        A pod's resolv.conf holds at most 3 name servers and 32 search domains. The API server counts only those in
        `dnsConfig`, and the kubelet then puts the cluster's and the node's before them. The pod starts without the
        last ones, and gets a DNSConfigForming event. List fewer, or set `dnsPolicy: None` and list all that the pod
        needs.
    ",
    example: Example::pod(
        "
        dnsConfig:
          nameservers: [192.0.2.1, 192.0.2.2, 192.0.2.3]  # wrong
          nameservers: [192.0.2.1, 192.0.2.2]  # right
        containers: [{name: app, image: app}]
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/network/dns/dns.go: formDNSConfigFitsLimits"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(crate) static NO_CLUSTER_DNS: Rule = Rule {
    id: "no-cluster-dns",
    source: Source::Kubelet,
    summary: "The kubelet has no clusterDNS, so a ClusterFirst pod gets the node's resolver.",
    help: "
        With the default `dnsPolicy`, ClusterFirst, a pod asks the name servers in the kubelet's `clusterDNS`. If that
        list is empty, the kubelet gives the pod the node's resolver and writes a MissingClusterDNS event. The pod
        starts, but Service names do not resolve. Set `clusterDNS` to the address of the cluster's DNS Service.
    ",
    example: Example::pod(
        "
        containers: [{name: app, image: app}]
        ",
    )
    .on("
        apiVersion: kubelet.config.k8s.io/v1beta1
        kind: KubeletConfiguration
        clusterDNS: []  # wrong
        clusterDNS: [10.96.0.10]  # right
        "),
    upstream: Some("kubernetes/pkg/kubelet/network/dns/dns.go: GetPodDNS"),
    denial: Denial::Never,
    warning: Warning::Always,
};

const MAX_DOMAIN: usize = 253;

fn without_repeats(items: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    items.into_iter().filter(|item| seen.insert(item.clone())).collect()
}

/// Makes the pod's DNS settings. Unless `is_wanted`, the result is left empty where nothing can be wrong with it.
pub(super) fn configure(sync: &mut PodSync, is_wanted: bool) -> Dns {
    let (pod, node) = (sync.pod, sync.node);
    let is_plain = pod.spec.dns_config.is_none() && node.facts.resolv_conf.is_none() && !node.is_windows();
    if !is_wanted && is_plain && (1..=MAX_DNS_SERVERS).contains(&node.config.cluster_dns.len()) {
        return Dns::default();
    }
    let mut dns = by_policy(sync);
    if let Some(config) = &pod.spec.dns_config {
        dns.servers = without_repeats(dns.servers.drain(..).chain(config.nameservers.items().iter().cloned()));
        dns.searches = without_repeats(dns.searches.drain(..).chain(config.searches.items().iter().cloned()));
        for option in config.options.items() {
            let name = option.name.text();
            dns.options.push(option.value.given().map_or_else(|| name.into(), |value| format!("{name}:{value}")));
        }
        dns.drop_replaced_options();
    }
    trim(sync, &mut dns);
    dns
}

fn by_policy(sync: &mut PodSync) -> Dns {
    let (pod, node) = (sync.pod, sync.node);
    let host = resolv_conf::of_host(sync);
    let wants_cluster = match pod.spec.dns_policy.text() {
        "None" => return Dns::default(),
        "Default" => false,
        "ClusterFirstWithHostNet" => true,
        _ => !pod.spec.host_network.on(),
    };
    let servers: Vec<String> =
        node.config.cluster_dns.iter().filter_map(|it| ip::parse(it)).map(|ip| ip.to_string()).collect();
    if wants_cluster && !servers.is_empty() {
        let mut searches = host.unwrap_or_default().searches;
        let domain = &node.config.cluster_domain;
        if !domain.is_empty() {
            let own = [format!("{}.svc.{domain}", pod.namespace()), format!("svc.{domain}"), domain.clone()];
            searches = without_repeats(own.into_iter().chain(searches));
        }
        return Dns { servers, searches, options: vec!["ndots:5".into()] };
    }
    if wants_cluster {
        let cause = r#"kubelet does not have ClusterDNS IP configured and cannot create Pod using "ClusterFirst" policy. Falling back to "Default" policy."#;
        sync.event("MissingClusterDNS", &format!("pod: {}. {cause}", quote(&pod.full_name())), None);
        let finding = NO_CLUSTER_DNS.warning(path!(spec.dnsPolicy), cause).reason("MissingClusterDNS");
        sync.add(
            finding.consequence("Service names do not resolve.").fix("Set clusterDNS in the kubelet's configuration."),
        );
    }
    if let Some(host) = host {
        return host;
    }
    let loopback =
        |ip: &String| if ip::parse(ip).is_some_and(|ip| ip.is_ipv6()) { "::1" } else { "127.0.0.1" }.to_owned();
    let servers: Vec<String> = node.member.node_ips.iter().map(loopback).collect();
    let servers = if servers.is_empty() { vec!["127.0.0.1".into()] } else { servers };
    Dns { servers, searches: vec![".".into()], options: Vec::new() }
}

fn trim(sync: &mut PodSync, dns: &mut Dns) {
    let mut warn = |finding: Finding| {
        sync.event("DNSConfigForming", &finding.message, None);
        sync.add(finding.reason("DNSConfigForming").fix("List fewer, here or on the node, or use dnsPolicy: None."));
    };
    if dns.servers.len() > MAX_DNS_SERVERS {
        dns.servers.truncate(MAX_DNS_SERVERS);
        let kept = dns.servers.join(" ");
        let message = format!(
            "Nameserver limits were exceeded, some nameservers have been omitted, the applied nameserver line is: {kept}"
        );
        warn(TRIMMED.warning(path!(spec.dnsConfig.nameservers), message));
    }
    let count = dns.searches.len();
    dns.searches.truncate(MAX_DNS_SEARCHES);
    dns.searches.retain(|search| search.len() <= MAX_DOMAIN);
    while dns.searches.join(" ").len() > MAX_DNS_SEARCH_LINE {
        dns.searches.pop();
    }
    if dns.searches.len() < count {
        let kept = dns.searches.join(" ");
        let message = format!(
            "Search Line limits were exceeded, some search paths have been omitted, the applied search line is: {kept}"
        );
        warn(TRIMMED.warning(path!(spec.dnsConfig.searches), message));
    }
}
