//! The quota plugin's `limitedResources`: pods that may exist only where a quota covers them.

use super::scopes;
use crate::base::prelude::*;
use crate::cluster::objects::namespace_policy::Scope;
use crate::cluster::{Cluster, ContextKind};
use crate::model::pod::Pod;
use crate::model::{ApiError, Denial, Example, Fact, Finding, Rule, Source, Warning};

pub(in crate::stages::apiserver) static UNCOVERED: Rule = Rule {
    id: "quota-must-cover-pod",
    source: Source::ApiServer,
    summary: "The API server takes such a pod only where a ResourceQuota covers it, and its namespace has none.",
    help: "
        An API server can limit the pods of some scope to the namespaces that have a quota for it. GKE does so for the
        classes `system-node-critical` and `system-cluster-critical`, and podfate assumes that on GKE's nodes. For any
        other cluster, give the AdmissionConfiguration with `--cluster`. Add a quota with that scope, or use another class.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata: {name: agent}
        spec:
          priorityClassName: system-node-critical
          containers: [{name: app, image: app}]
        ---  # right
        apiVersion: v1  # right
        kind: ResourceQuota  # right
        metadata: {name: critical}  # right
        spec:  # right
          hard: {pods: 100}  # right
          scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: Exists}]}  # right
        ",
    )
    .on_pool("node: {metadata: {labels: {cloud.google.com/gke-nodepool: workers}}}")
    .with_options("complete: true"),
    upstream: Some(
        "kubernetes/staging/src/k8s.io/apiserver/pkg/admission/plugin/resourcequota/controller.go: CheckRequest",
    ),
    denial: Denial::Never,
    warning: Warning::IfObjectsAreCurrent,
};

const QUOTAS: Fact = Fact {
    id: "namespace-quotas",
    how_to_supply: "Add a ResourceQuota with that scope, or give the namespace's with `podfate snapshot -n NAME`.",
};

const GKE_POOL_LABEL: &str = "cloud.google.com/gke-nodepool";
const CRITICAL_CLASSES: [&str; 2] = ["system-node-critical", "system-cluster-critical"];

pub(in crate::stages::apiserver) fn check(pod: &Pod, cluster: &Cluster) -> Option<Finding> {
    let of_gke = scope_of_gke(pod, cluster);
    let limited = cluster.objects.limited_scopes.as_deref().unwrap_or(of_gke.as_slice());
    let is_covered = |limit: &Scope| {
        let mut all = cluster.objects.quotas.all_in(pod.namespace()).flat_map(|(_, quota)| &quota.scopes);
        all.any(|scope| scope.scope_name == limit.scope_name && scopes::holds(scope, pod))
    };
    let uncovered = Vec::from_iter(limited.iter().filter(|limit| scopes::holds(limit, pod) && !is_covered(limit)));
    let field = match uncovered.first()?.scope_name.as_str() {
        "PriorityClass" => path!(spec.priorityClassName),
        "CrossNamespacePodAffinity" => path!(spec.affinity),
        _ => path!(spec),
    };
    let spelt = |it: &&Scope| format!("{{{} {} [{}]}}", it.scope_name, it.operator, it.values.items().join(" "));
    let scopes = Vec::from_iter(uncovered.iter().map(spelt)).join(" ");
    if !cluster.has_all(ContextKind::ResourceQuota, pod.namespace()) {
        let message = format!("the pod needs a quota that matches these scopes, and none was given: [{scopes}]");
        return Some(UNCOVERED.unknown(&QUOTAS, field, message));
    }
    let finding = UNCOVERED.error(field, format!("insufficient quota to match these scopes: [{scopes}]"));
    let fix = format!("Add a ResourceQuota with that scope to the namespace {}.", pod.namespace());
    Some(finding.api_error(ApiError::OtherForbidden).fix(fix))
}

/// GKE's setting, where it bears on the pod. GKE makes the quota for its own namespaces.
fn scope_of_gke(pod: &Pod, cluster: &Cluster) -> Option<Scope> {
    let is_gkes_own = || ["kube-system", "gke-", "gmp-"].iter().any(|start| pod.namespace().starts_with(start));
    let is_gke = || cluster.pools.iter().any(|pool| pool.typical_node().label(GKE_POOL_LABEL).is_some());
    (CRITICAL_CLASSES.contains(&pod.spec.priority_class_name.text()) && is_gke() && !is_gkes_own()).then(|| Scope {
        scope_name: "PriorityClass".into(),
        operator: "In".into(),
        values: Some(CRITICAL_CLASSES.map(String::from).into()),
    })
}
