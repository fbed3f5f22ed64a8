//! Sysctl names, and the kernel namespaces that they belong to.

use alloc::borrow::Cow;

use crate::base::prelude::*;
use crate::model::pod::Pod;

const IPC: &[&str] =
    &["sem", "shm", "shmall", "shmmax", "shmmni", "shm_rmid_forced", "msg", "msgmax", "msgmnb", "msgmni"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Namespace {
    Ipc,
    Net,
}

impl Namespace {
    /// Of a normalised name, or of an allowed pattern with its `*`.
    pub fn of(name: &str) -> Option<Self> {
        let name = name.trim_end_matches('*');
        let is_ipc =
            name.strip_prefix("kernel.").is_some_and(|rest| IPC.contains(&rest)) || name.starts_with("fs.mqueue.");
        if is_ipc { Some(Self::Ipc) } else { name.starts_with("net.").then_some(Self::Net) }
    }

    pub fn is_shared_with_host(self, pod: &Pod) -> bool {
        if self == Self::Ipc { pod.spec.host_ipc.on() } else { pod.spec.host_network.on() }
    }
}

/// A name may be written with slashes, in which case its dots belong to an interface's name.
pub(crate) fn normalise(name: &str) -> Cow<'_, str> {
    if name.chars().find(|c| matches!(c, '.' | '/')) != Some('/') {
        return name.into();
    }
    let swap = |c| match c {
        '/' => '.',
        '.' => '/',
        other => other,
    };
    name.chars().map(swap).collect()
}
