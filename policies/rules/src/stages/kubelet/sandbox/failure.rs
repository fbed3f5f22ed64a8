//! The kubelet's failure to create a sandbox.

use crate::model::{Finding, Outcome};
use crate::stages::kubelet::pod_sync::PodSync;

pub(super) fn fail(sync: &mut PodSync, mut finding: Finding) {
    finding.message.insert_str(0, "Failed to create pod sandbox: ");
    sync.halt(Outcome::SandboxError, finding.reason("FailedCreatePodSandBox"));
}
