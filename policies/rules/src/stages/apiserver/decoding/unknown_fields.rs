//! Fields that are not in the server's schema.

use super::reason::REASON;
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::model::written::Written;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static UNKNOWN: Rule = Rule {
    id: "unknown-field",
    source: Source::ApiServer,
    summary: "A workload, or an object that pods refer to, has a field that the API server does not know.",
    help: "
        `kubectl apply` and server-side apply, which Flux uses, refuse an object with an unknown field. Helm lets the
        API server drop it, so there this is a warning: the pod runs without the setting. A field of a later Kubernetes
        is an error only if a ControlPlane gives the server's version. Nothing is reported for a server that is newer
        than podfate. A near miss of a known field is found by `misspelt-field`. Besides workloads, podfate knows the
        fields of ConfigMaps, Secrets, Services, ServiceAccounts and claims.
    ",
    example: Example::pod(
        "
        containers:
          - name: app
            image: app
            healthCheck: {path: /}  # wrong
            livenessProbe: {httpGet: {path: /, port: 80}}  # right
        ",
    ),
    upstream: Some("kubernetes/staging/src/k8s.io/apiserver/pkg/endpoints/handlers/create.go: createHandler"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn check(written: &Written, is_refused: bool, cluster: &Cluster) -> Vec<Finding> {
    let server = cluster.api.version;
    let finding = |field: &FieldPath| {
        let name = if written.hides_names { "in a Secret".into() } else { quote(&field.to_string()) };
        let message = format!("unknown field {name}");
        if is_refused {
            return UNKNOWN.error(field.clone(), message).reason(REASON);
        }
        let effect = "Helm lets the API server drop it, and the pod runs without it. kubectl would refuse it.";
        UNKNOWN.warning(field.clone(), message).consequence(effect)
    };
    let strange = written.unknown_to(server).filter(|typo| typo.advice.is_none());
    let strange = strange.map(|typo| finding(&typo.field).fix("Remove it. `kubectl explain` lists the fields."));
    // A server whose version is a guess may be newer than its kubelets. Where this is silent, the gate's rule warns.
    let too_new = written.too_new_for(server).filter(|_| is_refused && cluster.api_is_known);
    let upgrade = |(field, first)| finding(field).fix(format!("Remove it, or upgrade the control plane to 1.{first}."));
    strange.chain(too_new.map(upgrade)).collect()
}
