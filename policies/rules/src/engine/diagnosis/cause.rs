//! The words for each cause of a pod's trouble.

use podfate_api::Cause;

pub(in crate::engine) fn is_trouble(cause: Cause) -> bool {
    !matches!(cause, Cause::None | Cause::Starting)
}

/// Completes "The cause lies with".
pub(in crate::engine) fn party(cause: Cause) -> &'static str {
    match cause {
        Cause::None | Cause::Starting => "nothing",
        Cause::Kubelet => "the kubelet",
        Cause::Runtime => "the container runtime",
        Cause::Scheduling => "scheduling",
        Cause::ImagePull => "the image pull",
        Cause::Network => "the network plugin (CNI)",
        Cause::Storage => "a volume or its driver (CSI)",
        Cause::Node => "the node",
        Cause::Application => "the application",
        Cause::Eviction => "an eviction",
        Cause::Deletion => "the pod's deletion",
        Cause::Controller => "the API server, which refuses the controller's pods",
    }
}

pub(in crate::engine) fn next_step(cause: Cause) -> &'static str {
    match cause {
        Cause::None => "",
        Cause::Starting => "Ask again in a moment. Events expire, by default after an hour.",
        Cause::Kubelet => "Change the field, or create the object, that the kubelet's message names.",
        Cause::Runtime => "Read the observed message, then the container runtime's log on the node.",
        Cause::Scheduling => "Compare the pod's selectors, tolerations, requests and claims with the nodes.",
        Cause::ImagePull => "Check the image's name and tag, imagePullSecrets, and the node's way to the registry.",
        Cause::Network => "Check the CNI plugin's pod on this node, and whether the node has run out of addresses.",
        Cause::Storage => "Check the claim, its VolumeAttachment, and the CSI driver's pod on this node.",
        Cause::Node => "Check that the node is up and that its kubelet reaches the API server.",
        Cause::Application => "Read the container's log, with `kubectl logs --previous` if it has restarted.",
        Cause::Eviction => "This pod will not start again. Check the node's pressure and the pod's limits.",
        Cause::Deletion => "Check the pod's finalizers and grace period, and that its node is up.",
        Cause::Controller => {
            "The API server refuses the pods. Change the template, or create the object that is named."
        }
    }
}
