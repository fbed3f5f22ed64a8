//! A Service's type, selector and ports. Its addresses depend on the cluster, and are left to it.

use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use crate::base::names;
use crate::base::prelude::*;
use crate::stages::apiserver::validation::errors::Errors;
use crate::stages::apiserver::validation::labels::check_labels;
use crate::stages::apiserver::validation::probes::check_port;

pub(super) fn check(spec: &v1::ServiceSpec, errors: &mut Errors) {
    let (kind, ports) = (spec.type_.given().unwrap_or("ClusterIP"), spec.ports.items());
    let is_headless = spec.cluster_ip.text() == "None" || spec.cluster_ips.items() == ["None"];
    if ports.is_empty()
        && !is_headless
        && kind != "ExternalName"
        && !(kind.contains("${") || spec.cluster_ip.text().contains("${"))
    {
        errors.required(path!(spec.ports), "");
    }
    match kind {
        "LoadBalancer" | "NodePort" if is_headless => {
            errors.invalid(path!(spec.clusterIPs[0]), "None", &format!("may not be set to 'None' for {kind} services"));
        }
        "ExternalName" => errors.require(spec.external_name.text(), || path!(spec.externalName)),
        _ => {}
    }
    for (index, port) in ports.iter().enumerate() {
        check_one_port(port, ports.get(..index).unwrap_or_default(), ports.len() > 1, errors);
        if kind == "ClusterIP" && port.node_port.is_some_and(|number| number != 0) {
            errors.forbidden(path!(spec.ports[index].nodePort), "may not be used when `type` is 'ClusterIP'");
        }
    }
    check_labels(&spec.selector, &|| path!(spec.selector), errors);
    errors.one_of(spec.session_affinity.given(), &["ClientIP", "None"], || path!(spec.sessionAffinity));
    errors.one_of(Some(kind), &["ClusterIP", "ExternalName", "LoadBalancer", "NodePort"], || path!(spec).key("type"));
}

fn check_one_port(port: &v1::ServicePort, earlier: &[v1::ServicePort], needs_name: bool, errors: &mut Errors) {
    let field = || path!(spec.ports[earlier.len()]);
    match port.name.given() {
        None if needs_name => errors.required(path!(field(), name), ""),
        None => {}
        Some(name) if earlier.iter().any(|other| other.name == port.name) => {
            errors.duplicate(path!(field(), name), name)
        }
        Some(name) => errors.format(name, names::dns_label, || path!(field(), name)),
    }
    check_port(&IntOrString::Int(port.port), &|| path!(field(), port), errors);
    errors.one_of(port.protocol.given(), &["SCTP", "TCP", "UDP"], || path!(field(), protocol));
    // An empty target is the port itself.
    let is_given =
        |target: &&IntOrString| **target != IntOrString::Int(0) && **target != IntOrString::String("".into());
    port.target_port.iter().filter(is_given).for_each(|it| check_port(it, &|| path!(field(), targetPort), errors));
    let address = |port: &v1::ServicePort| format!("{}/{}", port.port, port.protocol.given().unwrap_or("TCP"));
    if earlier.iter().any(|other| address(other) == address(port)) {
        errors.duplicate(field(), &address(port));
    }
}
