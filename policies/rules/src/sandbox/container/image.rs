//! The image comes before the config, so a bad one hides every other error of its container.

use crate::cluster::Machine;
use crate::cluster::kinds::Image;
use crate::json::go::quote;
use crate::pod::Slot;
use crate::prelude::*;
use crate::report::{Finding, Rule, source};
use crate::sandbox::volumes::{Lookup, Source};
use crate::trial::Trial;

pub(crate) const UNUSABLE: Rule = Rule {
    id: "image-unusable",
    source: source::KUBELET,
    summary: "The image's name does not parse, or its pull policy is Never and the node lacks it.",
};

pub(crate) const PULL_SECRET: Rule = Rule {
    id: "pull-secret-missing",
    source: source::KUBELET,
    summary: "An image pull secret does not exist, so the kubelet pulls without it.",
};

pub(super) const INVALID_NAME: &str = "InvalidImageName";

/// The facts may list an image as the pod writes it, or as the runtime does.
pub(crate) fn on_node<'a>(slot: Slot, machine: &'a Machine) -> Option<&'a Image> {
    let (images, name) = (Some(&machine.facts.images).filter(|images| !images.is_empty())?, slot.image.text());
    images.get(name).or_else(|| images.get(&crate::image::parse(name).ok()?.canonical()))
}

pub(crate) fn check_pull_secrets(trial: &mut Trial) {
    const FIELD: &str = "spec.imagePullSecrets";
    const REASON: &str = "FailedToRetrieveImagePullSecret";
    let names = trial.pod.spec.image_pull_secrets.items().iter().map(|secret| secret.name.as_str());
    let is_missing = |name: &&str| {
        !name.is_empty() && matches!(Source::Secret.look_up(trial, name, || FIELD.into()), Lookup::Missing(_))
    };
    let missing = names.filter(is_missing).collect::<Vec<_>>().join(", ");
    if !missing.is_empty() {
        let message = format!(
            "Unable to retrieve some image pull secrets ({missing}); attempting to pull the image may not succeed."
        );
        trial.event(REASON, &message, None);
        trial.add(PULL_SECRET.warning(FIELD, message).reason(REASON).fix("Create the Secret, or remove its name."));
    }
}

pub(super) fn check(trial: &mut Trial, slot: Slot) -> Option<Finding> {
    let (name, field) = (slot.image.given()?, || slot.field("image"));
    if let Err(cause) = crate::image::parse(name) {
        let message =
            format!("Failed to apply default image tag {0}: couldn't parse image name {0}: {cause}", quote(name));
        return Some(
            UNUSABLE
                .error(field(), message)
                .reason(INVALID_NAME)
                .fix("Write it as registry/repository:tag, in lower case."),
        );
    }
    let is_needed = slot.image_pull_policy.text() == "Never" && on_node(slot, &trial.node).is_none();
    (is_needed && trial.is_missing("image", name, field)).then(|| {
        let finding = UNUSABLE
            .error(field(), format!("Container image {} is not present with pull policy of Never", quote(name)));
        finding.reason("ErrImageNeverPull").fix("Load the image onto the node, or change imagePullPolicy.")
    })
}
