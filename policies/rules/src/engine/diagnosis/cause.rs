//! Where the cause of a pod's trouble lies.

use serde::Serialize;

/// Where the cause of a pod's trouble lies. These ids are public.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Cause {
    /// The pod runs, or has finished.
    None,
    /// Nothing has gone wrong so far.
    Starting,
    Kubelet,
    Runtime,
    Scheduling,
    ImagePull,
    Network,
    Storage,
    Node,
    Application,
    Eviction,
    Deletion,
    /// The pod was never made.
    Controller,
}

impl Cause {
    pub fn is_trouble(self) -> bool {
        !matches!(self, Self::None | Self::Starting)
    }

    /// Completes "The cause lies with".
    pub fn party(self) -> &'static str {
        match self {
            Self::None | Self::Starting => "nothing",
            Self::Kubelet => "the kubelet",
            Self::Runtime => "the container runtime",
            Self::Scheduling => "scheduling",
            Self::ImagePull => "the image pull",
            Self::Network => "the network plugin (CNI)",
            Self::Storage => "a volume or its driver (CSI)",
            Self::Node => "the node",
            Self::Application => "the application",
            Self::Eviction => "an eviction",
            Self::Deletion => "the pod's deletion",
            Self::Controller => "the API server, which refuses the controller's pods",
        }
    }

    pub fn next_step(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Starting => "Ask again in a moment. Events expire, by default after an hour.",
            Self::Kubelet => "The observed message is the kubelet's own; change the field or the object that it names.",
            Self::Runtime => "Read the observed message, then the container runtime's log on the node.",
            Self::Scheduling => "Compare the pod's selectors, tolerations, requests and claims with the nodes.",
            Self::ImagePull => "Check the image's name and tag, imagePullSecrets, and the node's way to the registry.",
            Self::Network => "Check the CNI plugin's pod on this node, and whether the node has run out of addresses.",
            Self::Storage => "Check the claim, its VolumeAttachment, and the CSI driver's pod on this node.",
            Self::Node => "Check that the node is up and that its kubelet reaches the API server.",
            Self::Application => "Read the container's log, with `kubectl logs --previous` if it has restarted.",
            Self::Eviction => "This pod will not start again. Check the node's pressure and the pod's limits.",
            Self::Deletion => "Check the pod's finalizers and grace period, and that its node is up.",
            Self::Controller => {
                "The API server refuses the pods. Change the template, or create the object that is named."
            }
        }
    }
}
