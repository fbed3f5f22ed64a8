//! The image comes before the config, so a bad one hides every other error of its container.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::model::pod::Slot;
use crate::model::{Denial, Finding, Rule, Source};
use crate::stages::kubelet::sandbox::volumes::{Lookup, ObjectKind};
use crate::stages::kubelet::trial::Trial;

pub(crate) static UNUSABLE: Rule = Rule {
    id: "image-unusable",
    source: Source::Kubelet,
    summary: "The image's name does not parse, or its pull policy is Never and the node lacks it.",
    denial: Denial::Lasting,
    ..Rule::UNDESCRIBED
};

pub(crate) static PULL_SECRET: Rule = Rule {
    id: "pull-secret-missing",
    source: Source::Kubelet,
    summary: "An image pull secret does not exist, so the kubelet pulls without it.",
    ..Rule::UNDESCRIBED
};

pub(super) const INVALID_NAME: &str = "InvalidImageName";

pub(crate) fn check_pull_secrets(trial: &mut Trial) {
    const FIELD: &str = "spec.imagePullSecrets";
    const REASON: &str = "FailedToRetrieveImagePullSecret";
    let names = trial.pod.spec.image_pull_secrets.items().iter().map(|secret| secret.name.as_str());
    let is_missing = |name: &&str| {
        !name.is_empty() && matches!(ObjectKind::Secret.look_up(trial, name, || FIELD.into()), Lookup::Missing(_))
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
    if let Err(cause) = trial.pod.canonical_image(slot) {
        let message =
            format!("Failed to apply default image tag {0}: couldn't parse image name {0}: {cause}", quote(name));
        return Some(
            UNUSABLE
                .error(field(), message)
                .reason(INVALID_NAME)
                .fix("Write it as registry/repository:tag, in lower case."),
        );
    }
    let is_needed = slot.image_pull_policy.text() == "Never" && trial.site().image(slot).is_none();
    (is_needed && trial.is_missing("image", name, field)).then(|| {
        let finding = UNUSABLE
            .error(field(), format!("Container image {} is not present with pull policy of Never", quote(name)));
        finding.reason("ErrImageNeverPull").fix("Load the image onto the node, or change imagePullPolicy.")
    })
}
