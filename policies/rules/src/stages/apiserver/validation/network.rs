//! Ports, DNS, host names and host aliases.

use super::errors::{Area, Errors};
use crate::base::ip;
use crate::base::json::to_value;
use crate::base::names::{self, is_lower_alphanumeric, is_word};
use crate::base::prelude::*;
use crate::model::pod::{MAX_DNS_SEARCH_LINE, MAX_DNS_SEARCHES, MAX_DNS_SERVERS, Pod};
use crate::model::versions::{Gate, KubeComponent};
use crate::model::{Denial, Example, Rule, Source, Warning};

pub(super) static AREA: Area = Area {
    rule: Rule {
        id: "invalid-network",
        source: Source::ApiServer,
        summary: "The API server refuses a port, the DNS settings, a host name or a host alias.",
        help: "
            A port's name has at most 15 characters, a host port may be used once in a pod, and DNS settings must fit
            a resolv.conf. For a Pod or a built-in workload, `kubectl apply` fails with the message that the finding
            shows. Correct the field that it names.
        ",
        example: Example::pod(
            "
            containers:
              - name: app
                image: nginx
                ports: [{name: prometheus-metrics, containerPort: 9090}]  # wrong
                ports: [{name: metrics, containerPort: 9090}]  # right
            ",
        ),
        upstream: Some("kubernetes/pkg/apis/core/validation/validation.go: validateContainerPorts"),
        denial: Denial::IfApiServerIsKnown,
        warning: Warning::Always,
    },
    fix: "Correct the field as the message says.",
};

const MAX_HOSTNAME_OVERRIDE: usize = 64;

pub(super) fn check(pod: &Pod, api: &KubeComponent, errors: &mut Errors) {
    let spec = &pod.spec;
    check_ports(pod, errors);
    check_dns(spec, api, errors);
    for (name, field) in [(&spec.hostname, "hostname"), (&spec.subdomain, "subdomain")] {
        if let Some(name) = name.given() {
            errors.format(name, names::dns_label, || path!(spec).key(field));
        }
    }
    if let Some(name) = &spec.hostname_override {
        let field = || path!(spec.hostnameOverride);
        for (conflicts, other) in [(spec.set_hostname_as_fqdn, "setHostnameAsFQDN"), (spec.host_network, "hostNetwork")]
        {
            if conflicts.on() {
                errors.forbidden(field(), &format!("may not be specified when {other} is true"));
            }
        }
        if name.len() > MAX_HOSTNAME_OVERRIDE {
            errors.too_long(field(), MAX_HOSTNAME_OVERRIDE);
        }
        errors.format(name, names::dns_subdomain, field);
    }
    for (index, alias) in spec.host_aliases.items().iter().enumerate() {
        errors.format(&alias.ip, address_format(api), || path!(spec.hostAliases[index].ip));
        for (position, name) in alias.hostnames.items().iter().enumerate() {
            errors.format(name, names::dns_subdomain, || path!(spec.hostAliases[index].hostnames[position]));
        }
    }
}

fn address_format(api: &KubeComponent) -> fn(&str) -> Option<&'static str> {
    const DETAIL: &str = "must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)";
    if api.enables(Gate::StrictIPCIDRValidation) {
        |text| text.parse::<core::net::IpAddr>().ok().is_none_or(|ip| ip != ip.to_canonical()).then_some(DETAIL)
    } else {
        |text| ip::parse(text).is_none().then_some(DETAIL)
    }
}

pub(super) fn port_name(name: &str) -> Option<&'static str> {
    if name.len() > 15 {
        return Some("must be no more than 15 characters");
    }
    if name.is_empty() || !name.bytes().all(|byte| is_lower_alphanumeric(&byte) || byte == b'-') {
        Some("must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)")
    } else if !name.contains(char::is_alphabetic) {
        Some("must contain at least one letter (a-z)")
    } else if name.contains("--") {
        Some("must not contain consecutive hyphens")
    } else {
        (name.starts_with('-') || name.ends_with('-')).then_some("must not begin or end with a hyphen")
    }
}

fn check_ports(pod: &Pod, errors: &mut Errors) {
    let mut on_host = BTreeSet::new();
    for container in pod.containers() {
        // Init containers run one at a time, so each is only held against itself.
        let (mut names, mut own) = (BTreeSet::new(), BTreeSet::new());
        let taken = if container.is_init { &mut own } else { &mut on_host };
        for (index, port) in container.spec.ports.items().iter().enumerate() {
            let field = || path!(container.path(), ports[index]);
            if let Some(name) = port.name.given() {
                errors.format(name, port_name, || path!(field(), name));
                if !names.insert(name) {
                    errors.duplicate(path!(field(), name), name);
                }
            }
            errors.one_of(port.protocol.given(), &["SCTP", "TCP", "UDP"], || path!(field(), protocol));
            if port.container_port == 0 {
                errors.required(path!(field(), containerPort), "");
            }
            let host_port = port.host_port.unwrap_or_default();
            for (number, key) in [(port.container_port, "containerPort"), (host_port, "hostPort")] {
                if !(0..=65535).contains(&number) {
                    errors.invalid_value(field().key(key), &number, "must be between 1 and 65535, inclusive");
                }
            }
            let (protocol, address) = (port.protocol.text(), port.host_ip.text());
            if host_port != 0 && !taken.insert((protocol, address, host_port)) {
                errors.duplicate(path!(field(), hostPort), &format!("{protocol}/{address}/{host_port}"));
            }
            if pod.spec.host_network.on() && !container.is_init && host_port != 0 && host_port != port.container_port {
                errors.invalid_value(
                    path!(field(), hostPort),
                    &host_port,
                    "must match `containerPort` when `hostNetwork` is true",
                );
            }
        }
    }
}

fn check_dns(spec: &v1::PodSpec, api: &KubeComponent, errors: &mut Errors) {
    let policy = spec.dns_policy.given();
    errors.one_of(policy, &["ClusterFirstWithHostNet", "ClusterFirst", "Default", "None"], || path!(spec.dnsPolicy));
    let Some(config) = &spec.dns_config else {
        if policy == Some("None") {
            errors.required(path!(spec.dnsConfig), "must provide `dnsConfig` when `dnsPolicy` is None");
        }
        return;
    };
    let (servers, field) = (config.nameservers.items(), || path!(spec.dnsConfig.nameservers));
    if servers.is_empty() && policy == Some("None") {
        errors.required(field(), "must provide at least one DNS nameserver when `dnsPolicy` is None");
    } else if servers.len() > MAX_DNS_SERVERS {
        errors.invalid_value(field(), &to_value(&servers), "must not have more than 3 nameservers");
    }
    for (index, server) in servers.iter().enumerate() {
        errors.format(server, address_format(api), || field().then(index));
    }

    let (searches, field) = (config.searches.items(), || path!(spec.dnsConfig.searches));
    if searches.len() > MAX_DNS_SEARCHES {
        errors.invalid_value(field(), &to_value(&searches), "must not have more than 32 search paths");
    }
    if searches.join(" ").len() > MAX_DNS_SEARCH_LINE {
        errors.invalid_value(
            field(),
            &to_value(&searches),
            "must not have more than 2048 characters (including spaces) in the search list",
        );
    }
    for (index, search) in searches.iter().enumerate() {
        let name = search.strip_suffix('.').unwrap_or(search);
        let is_relaxed_label =
            |label: &str| is_word(label.strip_prefix('_').unwrap_or(label), is_lower_alphanumeric, b"-_");
        let is_relaxed = search == "." || (name.len() <= 253 && name.split('.').all(is_relaxed_label));
        if !(is_relaxed && api.enables(Gate::RelaxedDNSSearchValidation)) {
            errors.format(name, names::dns_subdomain, || field().then(index));
        }
    }
    for (index, _) in config.options.items().iter().enumerate().filter(|(_, option)| option.name.given().is_none()) {
        errors.required(path!(spec.dnsConfig.options[index]), "must not be empty");
    }
}
