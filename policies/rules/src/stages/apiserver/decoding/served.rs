//! An object of a built-in kind that makes no pod, in a version that the server does not serve.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::cluster::nodes::facts;
use crate::model::versions::apis::{self, Serving};
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static NOT_SERVED: Rule = Rule {
    id: "api-not-served",
    source: Source::ApiServer,
    summary: "The control plane does not serve an object's built-in kind in that apiVersion.",
    help: "
        Kubernetes removes beta versions of its kinds. Helm and Flux then apply nothing of the release that holds such
        an object, and `kubectl apply` fails for it. So it is reported like a workload, although it makes no pod. An
        alpha or beta version that a cluster must turn on is unknown, and so is a version that is newer than the
        kubelets when no ControlPlane is given. A workload's own apiVersion is judged by `invalid-workload`.
    ",
    example: Example::manifest(
        "
        apiVersion: policy/v1beta1  # wrong
        apiVersion: policy/v1  # right
        kind: PodDisruptionBudget
        metadata: {name: web}
        spec: {maxUnavailable: 1}
        ",
    ),
    upstream: Some("kubernetes/pkg/controlplane/instance.go: DefaultAPIResourceConfigSource"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn check(api_version: &str, kind: &str, cluster: &Cluster) -> Option<Finding> {
    let server = cluster.api.version;
    let name = || format!("kind {} in version {}", quote(kind), quote(api_version));
    let unknown = |fact, condition: String| {
        NOT_SERVED.unknown(fact, path!(apiVersion), format!("{} is served only {condition}", name()))
    };
    let fix = match (apis::serving(api_version, kind, server)?, apis::stable_version(kind, server)) {
        (Serving::IfTurnedOn, _) => return Some(unknown(&facts::OPTIONAL_APIS, "if the cluster turns it on".into())),
        (Serving::From(first), _) if !cluster.api_is_known => {
            return Some(unknown(&facts::CONTROL_PLANE_VERSION, format!("from Kubernetes 1.{first}")));
        }
        (Serving::From(first), _) => format!("Upgrade the control plane to 1.{first} first."),
        (Serving::No, Some(stable)) => format!("Use apiVersion {stable}."),
        (Serving::No, None) => format!("Remove the object: Kubernetes {server} has no stable {kind}."),
    };
    let error = NOT_SERVED.error(path!(apiVersion), format!("no matches for {}", name())).reason("NotFound");
    Some(error.consequence("It cannot be applied. Helm and Flux then apply nothing else of its release.").fix(fix))
}
