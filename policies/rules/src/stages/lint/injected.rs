//! Pods to which another project's webhook adds containers.

use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::model::pod::Pod;
use crate::model::{Denial, Example, Finding, Rule, Sink, Source, Warning};

pub(crate) static NOT_JUDGED: Rule = Rule {
    id: "injection-not-judged",
    source: Source::Podfate,
    summary: "A webhook adds containers to this pod, and podfate judged it without them.",
    help: "
        Service meshes and secret agents add a sidecar when the pod is created. It has its own image, resources and
        privileges, which no manifest shows. `podfate check --live` judges the pods as the cluster has them.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata:
          name: web
          labels: {sidecar.istio.io/inject: 'true'}  # wrong
        spec:
          containers: [{name: app, image: nginx}]
        ",
    ),
    upstream: None,
    denial: Denial::Never,
    warning: Warning::Always,
};

/// Who injects, the pod's label or annotation that asks for it, and the namespace's labels that do.
const INJECTORS: &[(&str, &str, &[&str])] = &[
    ("Istio", "sidecar.istio.io/inject", &["istio-injection", "istio.io/rev"]),
    ("Linkerd", "linkerd.io/inject", &[]),
    ("Consul", "consul.hashicorp.com/connect-inject", &[]),
    ("Kuma", "kuma.io/sidecar-injection", &["kuma.io/sidecar-injection"]),
    ("Dapr", "dapr.io/enabled", &[]),
    ("Vault", "vault.hashicorp.com/agent-inject", &[]),
    ("OpenTelemetry", "sidecar.opentelemetry.io/inject", &[]),
];

pub(crate) fn check(pod: &Pod, cluster: &Cluster, sink: &mut Sink) {
    sink.extend(sidecar(pod, cluster));
}

/// The note that a webhook will add a sidecar to the pod, if one will.
pub(crate) fn sidecar(pod: &Pod, cluster: &Cluster) -> Option<Finding> {
    let is_on = |value: &String| !["false", "disabled"].contains(&value.as_str());
    let of_namespace = cluster.objects.namespaces.get(pod.namespace());
    let (injector, field) = INJECTORS.iter().find_map(|&(injector, key, namespace_keys)| {
        let labelled = pod.metadata.labels.entry_of(key).map(|value| (value, path!(metadata.labels[key])));
        let asked =
            labelled.or_else(|| Some((pod.metadata.annotations.entry_of(key)?, path!(metadata.annotations[key]))));
        match asked {
            Some((value, field)) => is_on(value).then_some((injector, field)),
            None => namespace_keys
                .iter()
                .any(|key| of_namespace.and_then(|it| it.get(*key)).is_some_and(is_on))
                .then_some((injector, FieldPath::ROOT)),
        }
    })?;
    let finding = NOT_JUDGED.note(field, format!("the sidecar that {injector} injects was not judged"));
    Some(finding.fix("`podfate check --live` judges the pods as the cluster has them."))
}
