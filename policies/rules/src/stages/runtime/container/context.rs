//! One container on one sort of node.

use core::cell::RefCell;

use crate::base::prelude::*;
use crate::cluster::objects::images::{Platform, Target};
use crate::cluster::{Cluster, NodeContext};
use crate::model::pod::{ContainerRef, StoredPod};
use crate::model::versions::Gate;

/// All that these rules know of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::stages::runtime) struct Profile<'a> {
    pub target: Target<'a>,
    /// Whether the runtime is containerd. For another, only what the kernel decides is judged.
    pub has_containerd: bool,
    /// Whether pages have 4 KiB. The kernel's limit on one variable is 32 pages.
    pub has_small_pages: bool,
    /// Whether a volume's files may belong to someone other than root.
    pub sets_file_owners: bool,
}

impl<'a> Profile<'a> {
    pub fn of(context: &NodeContext<'a>) -> Self {
        let (node, target) = (context.node, context.target());
        let has_large_pages = match target.architecture {
            Some("arm64") => node.kernel().contains("64k") || node.kernel().contains(".el8"),
            other => other == Some("ppc64le"),
        };
        Self {
            target,
            has_containerd: node.has_containerd(),
            has_small_pages: !has_large_pages,
            sets_file_owners: node.kubelet.enables(Gate::AtomicWriteVolumeUserFields),
        }
    }
}

/// One container on one sort of node.
#[derive(Clone, Copy)]
pub(super) struct ContainerContext<'a> {
    pub pod: &'a StoredPod,
    pub container: ContainerRef<'a>,
    pub cluster: &'a Cluster,
    pub profile: Profile<'a>,
    pub image: Option<&'a Platform>,
    /// Gathers the paths in the image that a rule came to and the facts lack.
    pub unread: Option<&'a RefCell<BTreeSet<String>>>,
}
