//! When, on its node, a pod is stopped.

/// A step of a pod's start on its node, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Moment {
    /// Admission, the volumes and the sandbox.
    Sandbox,
    /// The init container with this index.
    InitContainer(usize),
    /// The regular containers, which do not wait for each other.
    Containers,
}
