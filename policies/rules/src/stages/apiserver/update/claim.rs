//! A claim may only grow, and only if its class lets it.

use serde_json::Value;

use super::refusal::{is_immutable, refusal};
use crate::base::go::quote;
use crate::base::json::text_at;
use crate::base::prelude::*;
use crate::base::quantity;
use crate::cluster::Cluster;
use crate::model::fields::Difference;
use crate::model::update::Update;
use crate::model::versions::Gate;
use crate::model::{ApiError, Effect, Finding};

const MOVE: &str = "Keep the old value. Or make a claim with a new name, and copy the data into it.";

pub(super) fn check(update: &Update, cluster: &Cluster) -> Vec<Finding> {
    // Such a claim was written only to say that it exists.
    if path!(spec.accessModes).find_in(&update.old).is_null() {
        return Vec::new();
    }
    let size = path!(spec.resources.requests.storage);
    let is_refused = |it: &&Difference| match it.field.name().as_str() {
        "storage" | "volumeAttributesClassName" => false,
        // The server fills these in, so it cannot be told whether a new value is that one.
        "dataSource" | "dataSourceRef" | "storageClassName" | "volumeName" => {
            it.old.as_ref().is_some_and(|old| !old.is_null()) && !it.new.is_null()
        }
        _ => true,
    };
    let words = "spec: Forbidden: spec is immutable after creation except resources.requests and \
        volumeAttributesClassName for bound claims";
    let changed = update.below(&path!(spec)).find(is_refused).map(|it| refusal(it, words, MOVE));
    let of_mode = update
        .below(&path!(spec.volumeMode))
        .map(|it| refusal(it, is_immutable("volumeMode", &quote(it.new.as_str().unwrap_or("Filesystem"))), MOVE));
    changed.into_iter().chain(of_mode).chain(update.below(&size).find_map(|it| resize(update, it, cluster))).collect()
}

fn resize(update: &Update, difference: &Difference, cluster: &Cluster) -> Option<Finding> {
    let amount = |value: &Value| quantity::parse(value.as_str()?);
    let (old, new) = (amount(difference.old.as_ref()?)?, amount(&difference.new)?);
    if new < old {
        // A request may be taken back while the volume has not yet grown to it.
        let capacity = quantity::parse(text_at(&update.old, "status.capacity.storage"));
        let may_recover = cluster.api.enables(Gate::RecoverVolumeExpansionFailure);
        let floor = if may_recover { "status.capacity" } else { "previous value" };
        let words = format!("spec.resources.requests.storage: Forbidden: field can not be less than {floor}");
        return capacity
            .filter(|_| may_recover)
            .is_none_or(|capacity| new <= capacity)
            .then(|| refusal(difference, words, MOVE));
    }
    let objects = &cluster.objects;
    let named = [&update.old, &update.new].into_iter().find_map(|it| path!(spec.storageClassName).find_in(it).as_str());
    let default =
        || objects.storage_classes.iter().find(|(_, class)| class.is_default()).map(|(name, _)| name.as_str());
    let name = named.or_else(default)?;
    let allows = if name.is_empty() { Some(false) } else { objects.storage_classes.get(name)?.allow_volume_expansion };
    let words = format!(
        "persistentvolumeclaims {} is forbidden: only dynamically provisioned pvc can be resized and the storageclass \
         that provisions the pvc must support resize",
        quote(text_at(&update.new, "metadata.name"))
    );
    let fix = format!("Set allowVolumeExpansion: true in its StorageClass, if the driver can. Or else: {MOVE}");
    let finding = refusal(difference, words, fix).api_error(ApiError::OtherForbidden);
    match allows {
        Some(true) => None,
        Some(false) => Some(finding),
        // A snapshot of an earlier release leaves the field out whatever it is.
        None => {
            let effect = format!("The claim grows, and StorageClass {name} does not say that it allows that.");
            Some(finding.with_effect(Effect::Degrades).consequence(effect))
        }
    }
}
