//! The image comes before the config, so a bad one hides every other error of its container.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::model::pod::{ContainerRef, ImageUse};
use crate::model::versions::Gate;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;
use crate::stages::kubelet::sandbox::references::{Lookup, ObjectKind};

pub(crate) static UNUSABLE: Rule = Rule {
    id: "image-unusable",
    source: Source::Kubelet,
    summary: "The image's name does not parse, or its pull policy is Never and the node lacks it.",
    help: "
        The API server takes almost any text as an image's name, and the kubelet is the first to parse it. A name that
        does not parse, often for a capital letter or an unfilled template, leaves the container waiting with
        InvalidImageName. With `imagePullPolicy: Never`, an image that the node lacks gives ErrImageNeverPull. Correct
        the name, or load the image onto the node.
    ",
    example: Example::pod(
        "
        containers:
          - {name: app, image: 'ghcr.io/Example/app:1.2'}  # wrong
          - {name: app, image: 'ghcr.io/example/app:1.2'}  # right
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/images/image_manager.go: EnsureImageExists"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

pub(crate) static NOT_FOUND: Rule = Rule {
    id: "image-not-found",
    source: Source::Kubelet,
    summary: "The registry says that it has no such tag or digest.",
    help: "
        `podfate images` asked the registry for the image, and was told that it does not exist. The container waits with
        ErrImagePull and ImagePullBackOff, unless its node has the image already and the pull policy is not Always.
        Correct the tag, or push the image and read it again.
    ",
    example: Example::pod("containers: [{name: app, image: 'example.com/app:1.2'}]").on("
        apiVersion: podfate.dev/v1alpha1
        kind: ImageFacts
        metadata: {name: 'example.com/app:1.2'}
        spec: {missing: true}  # wrong
        spec: {platforms: [{os: linux, architecture: amd64, cmd: [/app]}]}  # right
        "),
    upstream: Some("kubernetes/pkg/kubelet/images/image_manager.go: EnsureImageExists"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(crate) static PULL_SECRET: Rule = Rule {
    id: "pull-secret-missing",
    source: Source::Kubelet,
    summary: "An image pull secret does not exist, so the kubelet pulls without it.",
    help: "
        A missing image pull secret does not stop the pod: the kubelet writes a FailedToRetrieveImagePullSecret event
        and pulls without it. A public or cached image still works, and a private one ends in ImagePullBackOff. Create
        the Secret in the pod's namespace, or remove its name.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec:
          imagePullSecrets: [{name: registry}]
          containers: [{name: app, image: app}]
        ---  # right
        {apiVersion: v1, kind: Secret, metadata: {name: registry}}  # right
        ",
    )
    .with_options("complete: true"),
    upstream: Some("kubernetes/pkg/kubelet/kubelet_pods.go: getPullSecretsForPod"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) const INVALID_NAME: &str = "InvalidImageName";

pub(super) fn is_about_image(error: &Finding) -> bool {
    [&UNUSABLE, &NOT_FOUND].contains(&error.rule)
}

pub(crate) fn check_pull_secrets(sync: &mut PodSync) {
    const REASON: &str = "FailedToRetrieveImagePullSecret";
    let field = || path!(spec.imagePullSecrets);
    let names = sync.pod.spec.image_pull_secrets.items().iter().map(|secret| secret.name.as_str());
    let is_missing = |name: &&str| {
        !name.is_empty() && matches!(ObjectKind::Secret.look_up(sync, name, true, field), Lookup::Missing(_))
    };
    let missing = names.filter(is_missing).collect::<Vec<_>>().join(", ");
    if !missing.is_empty() {
        let message = format!(
            "Unable to retrieve some image pull secrets ({missing}); attempting to pull the image may not succeed."
        );
        sync.event(REASON, &message, None);
        sync.add(PULL_SECRET.warning(field(), message).reason(REASON).fix("Create the Secret, or remove its name."));
    }
}

/// Finds what is wrong with the images of the container's image volumes, which come first, and with its own.
pub(super) fn check<'a>(sync: &mut PodSync<'a>, container: ContainerRef<'a>) -> Vec<Finding> {
    let (pod, mut errors) = (sync.pod, Vec::new());
    let has_image_volumes = sync.node.kubelet.enables(Gate::ImageVolume);
    for (index, volume) in pod.used_volumes().filter(|_| has_image_volumes) {
        let is_mounted = || container.volume_mounts.items().iter().any(|mount| mount.name == volume.name);
        if let Some(image) = pod.image_of_volume(volume).filter(|_| is_mounted()) {
            errors.extend(error(sync, image, &|| path!(spec.volumes[index].image.reference)));
        }
    }
    errors.extend(error(sync, pod.image_of(container), &|| path!(container.path(), image)));
    errors
}

fn error(sync: &mut PodSync, image: ImageUse, field: LazyPath) -> Option<Finding> {
    let name = Some(image.written).filter(|name| !name.is_empty())?;
    let canonical = match image.canonical {
        Ok(canonical) => canonical,
        Err(cause) => {
            let message =
                format!("Failed to apply default image tag {0}: couldn't parse image name {0}: {cause}", quote(name));
            let error = UNUSABLE.error(field(), message).reason(INVALID_NAME);
            return Some(error.fix("Write it as registry/repository:tag, in lower case."));
        }
    };
    if sync.cluster.facts_of_image(canonical).is_some_and(|facts| facts.missing) && sync.context().pulls(image) {
        let error = NOT_FOUND.error(field(), format!("{canonical}: not found")).reason("ErrImagePull");
        return Some(error.of_failed_lookup().fix("Correct the tag, or push the image first."));
    }
    if image.pull_policy != "Never" || sync.context().image_on_node(image).is_some() {
        return None;
    }
    if !sync.cluster.assumptions.complete {
        sync.assume("image", name, field);
        return None;
    }
    let message = format!("Container image {} is not present with pull policy of Never", quote(name));
    let fix = "Load the image onto the node, or change imagePullPolicy.";
    Some(UNUSABLE.error(field(), message).reason("ErrImageNeverPull").fix(fix))
}
