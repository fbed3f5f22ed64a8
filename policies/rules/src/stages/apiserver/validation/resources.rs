//! Requests and limits, of containers and of the pod.

use super::errors::{Area, Errors};
use super::resource_claims;
use crate::base::names;
use crate::base::prelude::*;
use crate::base::quantity::{self, canonical, milli};
use crate::model::pod::Pod;
use crate::model::pod::resources::{self, Side, is_extended, is_huge_pages};
use crate::model::versions::{KubeComponent, VersionChange};
use crate::model::{Denial, Example, Rule, Source, Warning};

pub(super) static AREA: Area = Area {
    rule: Rule {
        id: "invalid-resources",
        source: Source::ApiServer,
        summary: "The API server refuses the requests or limits of a container or of the pod.",
        help: "
            A request may not exceed its limit, and for huge pages and extended resources the two must be equal.
            Pod-level amounts must cover those of the containers. For a Pod or a built-in workload, `kubectl apply`
            fails with the message that the finding shows. Lower the request or raise the limit.
        ",
        example: Example::pod(
            "
            containers:
              - name: app
                image: nginx
                resources: {requests: {memory: 1Gi}, limits: {memory: 512Mi}}  # wrong
                resources: {requests: {memory: 1Gi}, limits: {memory: 1Gi}}  # right
            ",
        ),
        upstream: Some("kubernetes/pkg/apis/core/validation/validation.go: validateResourceRequirements"),
        denial: Denial::IfApiServerIsKnown,
        warning: Warning::Always,
    },
    fix: "Correct the amounts as the message says.",
};

pub(super) fn check(pod: &Pod, api: &KubeComponent, errors: &mut Errors) {
    for container in pod.containers() {
        check_block(&container.resources, &|| path!(container.path(), resources), errors);
    }
    resource_claims::check(pod, errors);
    if pod.spec.overhead.is_some() {
        let as_limits = v1::ResourceRequirements { limits: pod.spec.overhead.clone(), ..Default::default() };
        check_block(&Some(as_limits), &|| path!(spec.overhead), errors);
    }
    let own = &pod.spec.resources;
    if own.is_none() {
        return;
    }
    check_block(own, &|| path!(spec.resources), errors);
    for side in [Side::Requests, Side::Limits] {
        let of_containers = resources::of_containers(pod, side);
        for (name, amount) in side.of(own).entries() {
            let field = || path!(spec.resources).key(side.name()).then(name);
            if !resources::is_pod_level(name) || (is_huge_pages(name) && !api.has(VersionChange::PodLevelHugePages)) {
                errors.unsupported(field(), name, &["cpu", "hugepages-", "memory"]);
            }
            let must_cover = side == Side::Requests || is_huge_pages(name);
            if let Some(sum) = of_containers.get(name).filter(|sum| must_cover && **sum > milli(amount)) {
                let (side, sum) = (side.name(), quantity::spell(*sum).0);
                errors.invalid(
                    field(),
                    &canonical(amount),
                    &format!("must be greater than or equal to aggregate container {side} of {sum}"),
                );
            }
        }
    }
    for container in pod.regular_containers() {
        for (name, limit) in Side::Limits.of(&container.resources).entries() {
            if let Some(most) = Side::Limits.of(own).entry_of(name).filter(|most| milli(most) < milli(limit)) {
                let detail = format!("must be less than or equal to pod limits of {}", canonical(most));
                let field = || path!(container.path(), resources.limits[name]);
                let reported =
                    || path!(spec.resources).then(&format!("containers[{}][{name}].limits", container.index));
                errors.renaming(&field, &reported).invalid(field(), &canonical(limit), &detail);
            }
        }
    }
}

fn check_block(block: &Option<v1::ResourceRequirements>, field: LazyPath, errors: &mut Errors) {
    let at = |side: Side, name: &str| field().key(side.name()).then(name);
    // A request that was copied from its limit would only repeat the limit's error.
    let limits = Side::Limits.of(block);
    let own_requests =
        Side::Requests.of(block).entries().filter(|(name, request)| limits.entry_of(name) != Some(request));
    let all = limits
        .entries()
        .map(|entry| (Side::Limits, entry))
        .chain(own_requests.clone().map(|entry| (Side::Requests, entry)));
    for (side, (name, amount)) in all.clone() {
        if let Some(detail) = flaw_in_name(name) {
            errors.invalid(at(side, name), name, detail);
        } else if let Some(detail) = flaw_in_amount(name, milli(amount)) {
            errors.invalid(at(side, name), &canonical(amount), detail);
        }
    }
    for (name, request) in own_requests {
        let is_exact = is_extended(name) || is_huge_pages(name);
        match limits.entry_of(name) {
            None if is_exact => {
                errors.required(path!(field(), limits), "Limit must be set for non overcommitable resources")
            }
            Some(limit) if milli(request) > milli(limit) || (is_exact && milli(request) != milli(limit)) => {
                let relation = if is_exact { "equal" } else { "less than or equal" };
                let (entry, list) = (|| at(Side::Requests, name), || path!(field(), requests));
                let detail = format!("must be {relation} to {name} limit of {}", canonical(limit));
                errors.renaming(&entry, &list).invalid(entry(), &canonical(request), &detail);
                errors.last_depends_on([path!(limits[name])]);
            }
            _ => {}
        }
    }
    let mut names = all.map(|(_, (name, _))| name);
    if names.clone().any(|name| is_huge_pages(name)) && !names.any(|name| name == "cpu" || name == "memory") {
        errors.forbidden(field(), "HugePages require cpu or memory");
    }
}

fn flaw_in_name(name: &str) -> Option<&'static str> {
    match name {
        "cpu" | "memory" | "ephemeral-storage" => None,
        _ if name.starts_with("requests.") && name.contains('/') && !name.contains("kubernetes.io/") => {
            Some("doesn't follow extended resource name standard")
        }
        _ if name.contains('/') || is_huge_pages(name) => names::qualified_name(name),
        _ => Some("must be a standard resource for containers"),
    }
}

fn flaw_in_amount(name: &str, amount: quantity::Milli) -> Option<&'static str> {
    let is_whole_pages = |size: &str| quantity::parse(size).is_some_and(|size| size > 0 && amount % size == 0);
    if amount < 0 {
        Some("must be greater than or equal to 0")
    } else if is_extended(name) && amount % 1000 != 0 {
        Some("must be an integer")
    } else {
        name.strip_prefix("hugepages-")
            .filter(|size| !is_whole_pages(size))
            .map(|_| "must be a multiple of the page size")
    }
}
