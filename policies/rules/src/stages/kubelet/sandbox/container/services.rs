//! The variables that announce Services.

use crate::base::prelude::*;
use crate::stages::kubelet::pod_sync::PodSync;

const API_SERVICE: &str = "kubernetes";
/// The address of a Service that has not been given one yet.
const PLACEHOLDER_IP: &str = "10.96.0.1";

/// All of them, or at least those that are `wanted`. A namespace may have thousands of Services.
pub(super) fn variables(sync: &PodSync, wanted: Option<&[String]>) -> Labels {
    let (pod, services) = (sync.pod, &sync.cluster.objects.services);
    let https = v1::ServicePort { name: Some("https".into()), port: 443, ..v1::ServicePort::default() };
    let usual = v1::ServiceSpec { ports: Some(vec![https]), ..v1::ServiceSpec::default() };
    let mut linked = BTreeMap::from([(API_SERVICE, services.get("default", API_SERVICE).unwrap_or(&usual))]);
    if pod.spec.enable_service_links.on() {
        let has_ip = |spec: &v1::ServiceSpec| spec.cluster_ip.text() != "None" && spec.type_.text() != "ExternalName";
        let expected_pods: Vec<_> = match wanted {
            None => services.all_in(pod.namespace()).collect(),
            Some(names) => names
                .iter()
                .flat_map(|name| announcers(name))
                .filter_map(|name| services.entry(pod.namespace(), &name))
                .collect(),
        };
        linked.extend(
            expected_pods.into_iter().filter(|(_, spec)| has_ip(spec)).map(|(name, spec)| (name.as_str(), spec)),
        );
    }
    let mut variables = Labels::new();
    for (name, spec) in linked {
        announce(name, spec, &mut variables);
    }
    variables
}

/// The names of the Services that could have this variable.
fn announcers(variable: &str) -> impl Iterator<Item = String> {
    let ends = variable.match_indices("_SERVICE_").chain(variable.match_indices("_PORT"));
    ends.filter_map(|(end, _)| Some(variable.get(..end)?.to_lowercase().replace('_', "-")))
}

fn announce(service: &str, spec: &v1::ServiceSpec, variables: &mut Labels) {
    let mut set = |suffix: &str, value: &str| {
        variables.insert(format!("{service}_{suffix}").to_uppercase().replace('-', "_"), value.into());
    };
    let ip = spec.cluster_ip.given().unwrap_or(PLACEHOLDER_IP);
    set("SERVICE_HOST", ip);
    for (index, port) in spec.ports.items().iter().enumerate() {
        let (number, protocol) = (port.port.to_string(), port.protocol.given().unwrap_or("TCP").to_lowercase());
        let url = if ip.contains(':') {
            format!("{protocol}://[{ip}]:{number}")
        } else {
            format!("{protocol}://{ip}:{number}")
        };
        if index == 0 {
            set("SERVICE_PORT", &number);
            set("PORT", &url);
        }
        if let Some(name) = port.name.given() {
            set(&format!("SERVICE_PORT_{name}"), &number);
        }
        for (part, value) in [("", url.as_str()), ("_PROTO", &protocol), ("_PORT", &number), ("_ADDR", ip)] {
            set(&format!("PORT_{number}_{protocol}{part}"), value);
        }
    }
}
