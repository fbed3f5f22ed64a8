//! The pod's resolver settings: the host's, then the policy, then `dnsConfig`, then the limits.

use serde::Serialize;

use crate::base::go::quote;
use crate::base::ip;
use crate::base::prelude::*;
use crate::model::pod::{MAX_DNS_SEARCH_LINE, MAX_DNS_SEARCHES, MAX_DNS_SERVERS};
use crate::model::{Finding, Rule, Source};
use crate::stages::kubelet::trial::Trial;

pub(crate) static TRIMMED: Rule = Rule {
    id: "dns-trimmed",
    source: Source::Kubelet,
    summary: "The pod has too many name servers or search domains, and the kubelet leaves some out.",
    ..Rule::UNDESCRIBED
};

pub(crate) static NO_CLUSTER_DNS: Rule = Rule {
    id: "no-cluster-dns",
    source: Source::Kubelet,
    summary: "The kubelet has no clusterDNS, so a ClusterFirst pod gets the node's resolver.",
    ..Rule::UNDESCRIBED
};

pub(crate) static RESOLV_CONF: Rule = Rule {
    id: "resolv-conf-unreadable",
    source: Source::Kubelet,
    summary: "The kubelet cannot parse the node's resolv.conf, whatever the pod's DNS policy.",
    ..Rule::UNDESCRIBED
};

const MAX_DOMAIN: usize = 253;

#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Dns {
    servers: Vec<String>,
    searches: Vec<String>,
    options: Vec<String>,
}

impl Dns {
    /// Of options with one name, the last counts.
    fn drop_replaced_options(&mut self) {
        let mut seen = BTreeSet::new();
        self.options.reverse();
        self.options.retain(|option| seen.insert(option.split(':').next().map(String::from)));
        self.options.reverse();
    }
}

pub(crate) fn parse_resolv_conf(text: &str) -> Result<Dns, &'static str> {
    let mut dns = Dns::default();
    for mut words in text.lines().map(str::split_whitespace) {
        match words.next() {
            Some("nameserver") => dns.servers.push(words.next().ok_or("nameserver list is empty ")?.into()),
            Some("search") => {
                dns.searches = words
                    .filter(|word| *word != ".")
                    .map(|word| word.strip_suffix('.').unwrap_or(word).into())
                    .collect();
            }
            Some("options") => dns.options.extend(words.map(String::from)),
            _ => {}
        }
    }
    dns.drop_replaced_options();
    Ok(dns)
}

fn without_repeats(items: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    items.into_iter().filter(|item| seen.insert(item.clone())).collect()
}

/// Unless `is_wanted`, the result is left empty where nothing can be wrong with it.
pub(super) fn configure(trial: &mut Trial, is_wanted: bool) -> Dns {
    let (pod, node) = (trial.pod, trial.node);
    let is_plain = pod.spec.dns_config.is_none() && node.facts.resolv_conf.is_none();
    if !is_wanted && is_plain && (1..=MAX_DNS_SERVERS).contains(&node.config.cluster_dns.len()) {
        return Dns::default();
    }
    let mut dns = by_policy(trial);
    if let Some(config) = &pod.spec.dns_config {
        dns.servers = without_repeats(dns.servers.drain(..).chain(config.nameservers.items().iter().cloned()));
        dns.searches = without_repeats(dns.searches.drain(..).chain(config.searches.items().iter().cloned()));
        for option in config.options.items() {
            let name = option.name.text();
            dns.options.push(option.value.given().map_or_else(|| name.into(), |value| format!("{name}:{value}")));
        }
        dns.drop_replaced_options();
    }
    trim(trial, &mut dns);
    dns
}

fn by_policy(trial: &mut Trial) -> Dns {
    let (pod, node) = (trial.pod, trial.node);
    let reads_host = node.config.resolv_conf.as_deref() != Some("");
    let host = parse_resolv_conf(if reads_host { node.facts.resolv_conf.text() } else { "" }).unwrap_or_else(|error| {
        super::fail(
            trial,
            RESOLV_CONF
                .error("spec.dnsPolicy", error)
                .fix("Give each nameserver line of the node's resolv.conf an address."),
        );
        Dns::default()
    });
    let wants_cluster = match pod.spec.dns_policy.text() {
        "None" => return Dns::default(),
        "Default" => false,
        "ClusterFirstWithHostNet" => true,
        _ => !pod.spec.host_network.on(),
    };
    let servers: Vec<String> =
        node.config.cluster_dns.iter().filter_map(|it| ip::parse(it)).map(|ip| ip.to_string()).collect();
    if wants_cluster && !servers.is_empty() {
        let searches = match node.config.cluster_domain.as_str() {
            "" => host.searches,
            domain => {
                let own = [format!("{}.svc.{domain}", pod.namespace()), format!("svc.{domain}"), domain.into()];
                without_repeats(own.into_iter().chain(host.searches))
            }
        };
        return Dns { servers, searches, options: vec!["ndots:5".into()] };
    }
    if wants_cluster {
        let cause = r#"kubelet does not have ClusterDNS IP configured and cannot create Pod using "ClusterFirst" policy. Falling back to "Default" policy."#;
        trial.event("MissingClusterDNS", &format!("pod: {}. {cause}", quote(&pod.full_name())), None);
        let finding = NO_CLUSTER_DNS.warning("spec.dnsPolicy", cause).reason("MissingClusterDNS");
        trial.add(
            finding.consequence("Service names do not resolve.").fix("Set clusterDNS in the kubelet's configuration."),
        );
    }
    if reads_host {
        return host;
    }
    let loopback =
        |ip: &String| if ip::parse(ip).is_some_and(|ip| ip.is_ipv6()) { "::1" } else { "127.0.0.1" }.to_owned();
    let servers: Vec<String> = node.member.node_ips.iter().map(loopback).collect();
    let servers = if servers.is_empty() { vec!["127.0.0.1".into()] } else { servers };
    Dns { servers, searches: vec![".".into()], options: Vec::new() }
}

fn trim(trial: &mut Trial, dns: &mut Dns) {
    let mut warn = |finding: Finding| {
        trial.event("DNSConfigForming", &finding.message, None);
        trial.add(finding.reason("DNSConfigForming").fix("List fewer, here or on the node, or use dnsPolicy: None."));
    };
    if dns.servers.len() > MAX_DNS_SERVERS {
        dns.servers.truncate(MAX_DNS_SERVERS);
        let kept = dns.servers.join(" ");
        let message = format!(
            "Nameserver limits were exceeded, some nameservers have been omitted, the applied nameserver line is: {kept}"
        );
        warn(TRIMMED.warning("spec.dnsConfig.nameservers", message));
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
        warn(TRIMMED.warning("spec.dnsConfig.searches", message));
    }
}
