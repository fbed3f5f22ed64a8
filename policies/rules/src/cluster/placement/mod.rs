//! Whether a pod suits a node. The scheduler asks, and the kubelet asks again of a pod that comes without it.

pub(crate) mod affinity;
pub(crate) mod features;
pub(crate) mod room;
pub(crate) mod taints;
