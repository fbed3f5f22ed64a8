//! What a pod's sandbox and its containers share.

use super::{hostname, user_namespace};

/// What the sandbox and its containers share.
pub(super) struct Sandbox {
    pub hostname: hostname::Hostname,
    pub user_namespace: user_namespace::UserNamespace,
}
