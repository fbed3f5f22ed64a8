//! Lists whose entries have a key, and that validation lets repeat it.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::workload::WorkloadObject;
use crate::model::written::Applier;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static REPEATED: Rule = Rule {
    id: "duplicate-list-key",
    source: Source::ApiServer,
    summary: "Two variables, ports, host aliases, pull secrets or finalizers have the same key.",
    help: "
        Server-side apply, which Flux uses, refuses a list with two entries of one key. The API server takes it from
        `kubectl apply` and from Helm, so there this is a warning: of two variables the last counts, and a later update
        may lose both. Keep one entry.
    ",
    example: Example::pod(
        "
        containers:
          - name: app
            image: app
            env:
              - {name: MODE, value: test}  # wrong
              - {name: MODE, value: live}
        ",
    ),
    upstream: Some("structured-merge-diff/typed/validate.go: validatingObjectWalker.visitListItems"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn check(workload: &WorkloadObject, pod: &Pod, applier: Applier) -> Vec<Finding> {
    let (mut findings, at, spec) = (Vec::new(), &workload.source.template, &pod.spec);
    let mut report = |field: FieldPath, key: String| findings.push(finding(field, &key, applier));
    for container in pod.containers() {
        for (index, name) in repeats(container.env.items(), |variable| &variable.name) {
            report(path!(at.join(container.path()), env[index]), format!("name={}", quote(name)));
        }
        let ports =
            repeats(container.ports.items(), |port| (port.container_port, port.protocol.given().unwrap_or("TCP")));
        for (index, (port, protocol)) in ports {
            let key = format!("containerPort={port},protocol={}", quote(protocol));
            report(path!(at.join(container.path()), ports[index]), key);
        }
    }
    for (index, ip) in repeats(spec.host_aliases.items(), |alias| &alias.ip) {
        report(path!(at, spec.hostAliases[index]), format!("ip={}", quote(ip)));
    }
    for (index, name) in repeats(spec.image_pull_secrets.items(), |secret| &secret.name) {
        report(path!(at, spec.imagePullSecrets[index]), format!("name={}", quote(name)));
    }
    for (index, name) in repeats(workload.metadata.finalizers.items(), |name| name) {
        report(path!(metadata.finalizers[index]), format!("={}", quote(name)));
    }
    findings
}

/// The index and key of each entry whose key an earlier one has.
fn repeats<'a, T, K: Ord + Copy>(list: &'a [T], key: impl Fn(&'a T) -> K) -> impl Iterator<Item = (usize, K)> {
    let mut seen = BTreeSet::new();
    list.iter().map(key).enumerate().filter(move |(_, key)| !seen.insert(*key))
}

fn finding(field: FieldPath, key: &str, applier: Applier) -> Finding {
    let message = format!("duplicate entries for key [{key}]");
    let finding = if applier == Applier::ServerSide {
        REPEATED.error(field, message)
    } else {
        REPEATED
            .warning(field, message)
            .consequence("An update may lose both entries, and server-side apply refuses them.")
    };
    finding.fix("Remove one of them.")
}
