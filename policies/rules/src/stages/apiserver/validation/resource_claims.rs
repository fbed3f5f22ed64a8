//! A pod's claims on devices, and its containers' use of them.

use super::errors::Errors;
use crate::base::json::to_value;
use crate::base::names;
use crate::base::prelude::*;
use crate::model::pod::{ContainerRef, Pod};

pub(super) fn check(pod: &Pod, errors: &mut Errors) {
    let mut declared = BTreeSet::new();
    for (index, claim) in pod.spec.resource_claims.items().iter().enumerate() {
        let field = || path!(spec.resourceClaims[index]);
        errors.require_format(&claim.name, names::dns_label, || path!(field(), name));
        if !declared.insert(claim.name.as_str()) {
            errors.duplicate(path!(field(), name), &claim.name);
        }
        match (&claim.resource_claim_name, &claim.resource_claim_template_name) {
            (Some(name), None) => errors.format(name, names::dns_subdomain, || path!(field(), resourceClaimName)),
            (None, Some(name)) => {
                errors.format(name, names::dns_subdomain, || path!(field(), resourceClaimTemplateName))
            }
            (None, None) => {
                let detail = "must specify one of: `resourceClaimName`, `resourceClaimTemplateName`";
                errors.invalid_value(field(), &to_value(claim), detail);
            }
            (Some(_), Some(_)) => {
                let detail = "at most one of `resourceClaimName` or `resourceClaimTemplateName` may be specified";
                errors.invalid_value(field(), &to_value(claim), detail);
            }
        }
    }
    pod.containers().for_each(|container| check_uses(container, &declared, errors));
    if pod.spec.resources.as_ref().is_some_and(|resources| resources.claims.is_some()) {
        errors.forbidden(path!(spec.resources.claims), "claims may not be set for Resources at pod-level");
    }
}

fn check_uses(container: ContainerRef, declared: &BTreeSet<&str>, errors: &mut Errors) {
    let uses = container.resources.as_ref().map_or(&[][..], |resources| resources.claims.items());
    for (index, used) in uses.iter().enumerate() {
        let field = || path!(container.path(), resources.claims[index]);
        if used.name.is_empty() {
            errors.required(field(), "");
            continue;
        }
        if let Some(request) = used.request.given() {
            errors.format(request, names::dns_label, || path!(field(), request));
        }
        // A use without a request is of the whole claim.
        let overlaps = |earlier: &v1::ResourceClaim| {
            earlier.name == used.name && earlier.request.given().zip(used.request.given()).is_none_or(|(a, b)| a == b)
        };
        if uses.iter().take(index).any(overlaps) {
            errors.duplicate(field(), &used.name);
        }
        if !declared.contains(used.name.as_str()) {
            errors.not_found(field(), &used.name, "resourceClaims");
        }
    }
}
