//! The params with which a binding has its policy evaluated.

use crate::base::prelude::*;
use crate::base::selector;
use crate::cluster::policies::params::{Param, Params, PartlyKnown};
use crate::cluster::policies::policy::{Binding, ParamSource, Policy};
use crate::cluster::policies::spec::{ParamKind, ParamRef};
use crate::cluster::{Cluster, Presence};
use crate::model::kinds::group_of;

/// The value of `params` in one evaluation.
pub(super) enum Found<'a> {
    Given(&'a PartlyKnown),
    Null,
    /// These params were not given. If they may be absent, so may the evaluation be.
    Unseen {
        what: String,
        may_be_skipped: bool,
    },
    /// There is no evaluation, but this error.
    Misconfigured(String),
}

/// One item for each evaluation.
pub(super) fn find<'a>(policy: &Policy, binding: &'a Binding, namespace: &str, cluster: &'a Cluster) -> Vec<Found<'a>> {
    let kind = policy.param_kind.as_ref().and_then(|kind| Some((kind, cluster.policies.params(kind)?)));
    match (kind, &binding.params) {
        (_, ParamSource::Own(constraint)) => vec![Found::Given(constraint)],
        (Some((kind, given)), _) if is_unserved(kind, given, cluster) => {
            let version = if kind.api_version.contains('/') { "" } else { "/" };
            vec![Found::Misconfigured(format!(
                "failed to configure policy: failed to find resource referenced by paramKind: '{version}{}, Kind={}'",
                kind.api_version, kind.kind
            ))]
        }
        (Some((kind, given)), ParamSource::Referenced(reference)) => {
            look_up(kind, given, reference, namespace, cluster)
        }
        _ => vec![Found::Null],
    }
}

/// Whether the kind is a custom one of which a complete input has neither the definition nor an object.
fn is_unserved(kind: &ParamKind, given: &Params, cluster: &Cluster) -> bool {
    let group = group_of(&kind.api_version);
    let is_custom = group.contains('.') && !group.ends_with(".k8s.io");
    cluster.assumptions.complete && is_custom && given.is_namespaced.is_none() && given.objects.is_empty()
}

fn look_up<'a>(
    kind: &ParamKind,
    given: &'a Params,
    reference: &ParamRef,
    of_request: &str,
    cluster: &Cluster,
) -> Vec<Found<'a>> {
    let misconfigured = |why: &str| vec![Found::Misconfigured(format!("failed to configure binding: {why}"))];
    if given.is_namespaced == Some(false) && !reference.namespace.is_empty() {
        return misconfigured("paramRef.namespace must not be provided for a cluster-scoped `paramKind`");
    }
    let namespace = if reference.namespace.is_empty() { of_request } else { &reference.namespace };
    let nearby = || given.objects.iter().filter(|it| it.namespace.is_empty() || it.namespace == namespace);
    let is_meant = |param: &&Param| match &param.labels {
        _ if !reference.name.is_empty() => param.name == reference.name,
        Some(labels) => selector::matches(&reference.selector, |key| labels.get(key)),
        None => selector::is_empty(&reference.selector),
    };
    let found = Vec::from_iter(nearby().filter(is_meant).map(|param| Found::Given(&param.value)));
    if !found.is_empty() {
        return found;
    }
    let is_missing = match given.context_kind {
        Some(kind) if !reference.name.is_empty() => {
            cluster.presence(kind, namespace, &reference.name) == Presence::Missing
        }
        Some(kind) => cluster.has_all(kind, namespace) && nearby().all(|param| param.labels.is_some()),
        None => cluster.assumptions.complete,
    };
    let is_required = reference.parameter_not_found_action != "Allow";
    match (is_missing, is_required) {
        (true, true) => misconfigured("no params found for policy binding with `Deny` parameterNotFoundAction"),
        (true, false) => Vec::new(),
        (false, _) => {
            let what = format!("the policy's params, {} {}", kind.kind, reference.name);
            vec![Found::Unseen { what: what.trim_end().into(), may_be_skipped: !is_required }]
        }
    }
}
