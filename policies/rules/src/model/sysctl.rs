//! Sysctl names, and the kernel namespaces that they belong to.

use alloc::borrow::Cow;

use crate::base::prelude::*;
use crate::model::pod::Pod;

/// The names below `kernel.` that belong to the IPC namespace.
const IPC: &[&str] =
    &["sem", "shm", "shmall", "shmmax", "shmmni", "shm_rmid_forced", "msg", "msgmax", "msgmnb", "msgmni"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Namespace {
    Ipc,
    Net,
}

impl Namespace {
    /// The namespace of a normalised name, or of an allowed pattern with its `*`.
    pub fn of(name: &str) -> Option<Self> {
        let name = name.trim_end_matches('*');
        let is_ipc_limit = name.strip_prefix("kernel.").is_some_and(|rest| IPC.contains(&rest));
        if is_ipc_limit || name.starts_with("fs.mqueue.") {
            Some(Self::Ipc)
        } else if name.starts_with("net.") {
            Some(Self::Net)
        } else {
            None
        }
    }

    pub fn is_shared_with_host(self, pod: &Pod) -> bool {
        match self {
            Self::Ipc => pod.spec.host_ipc.on(),
            Self::Net => pod.spec.host_network.on(),
        }
    }
}

/// Writes a sysctl's name with dots.
///
/// A name may be written with slashes, in which case its dots belong to an interface's name.
pub(crate) fn normalise(name: &str) -> Cow<'_, str> {
    let first_separator = name.chars().find(|c| matches!(c, '.' | '/'));
    if first_separator != Some('/') {
        return name.into();
    }
    let swap = |c| match c {
        '/' => '.',
        '.' => '/',
        other => other,
    };
    name.chars().map(swap).collect()
}
