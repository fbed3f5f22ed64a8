//! The kubelet's three jobs as typed calls: the WIT's interfaces `admission`, `sandbox` and `status`.
//!
//! Each call reads its cluster anew. Kubernetes objects are JSON text.

use crate::instance::Answer;
use crate::{Error, Policy, text, wit};
use podfate_api::{Finding, Options, Outcome, StatusReport};
use wasmtime::component::{ComponentNamedList, Lift, Lower};

/// What the API server and the kubelet do with one pod on one node.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Admission {
    /// How far the pod gets.
    pub outcome: Outcome,
    /// The first objection's reason, as Kubernetes reports it. Empty if there is none.
    pub reason: String,
    /// The first objection's message.
    pub message: String,
    /// Everything that the rules have to say.
    pub findings: Vec<Finding>,
}

/// What the kubelet asks of the container runtime. CRI messages are proto JSON, with Secrets' real values.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SandboxRequests {
    /// How far the pod gets.
    pub decision: Admission,
    /// The RunPodSandboxRequest, if the kubelet gets that far.
    pub sandbox: Option<String>,
    /// Each container's name and ContainerConfig, in the order of creation.
    pub containers: Vec<(String, String)>,
    /// The hosts file, if the kubelet writes one.
    pub hosts_file: Option<String>,
}

impl Policy {
    /// Tells whether a pod gets past the API server and the kubelet's admission. `runs` means admitted.
    pub fn admit(&self, pod: &str, cluster: &[String], options: &Options) -> Result<Admission, Error> {
        self.typed("admission", "admit", (pod, cluster, text::write("options", options)?)).map(admission)
    }

    /// Builds what the kubelet asks of the container runtime for a pod.
    pub fn build_sandbox(&self, pod: &str, cluster: &[String], options: &Options) -> Result<SandboxRequests, Error> {
        let wit::Requests { decision, sandbox, containers, hosts_file } =
            self.typed("sandbox", "build", (pod, cluster, text::write("options", options)?))?;
        Ok(SandboxRequests { decision: admission(decision), sandbox, containers, hosts_file })
    }

    /// Computes the status that the kubelet settles on, from the pod's present one and the state of the `runtime`.
    pub fn settle_status(
        &self,
        pod: &str,
        runtime: &str,
        cluster: &[String],
        options: &Options,
    ) -> Result<StatusReport, Error> {
        status_report(self.typed("status", "settle", (pod, runtime, cluster, text::write("options", options)?))?)
    }

    /// Gives the `new` PodStatus with what the kubelet would have kept of the `old` one put back.
    pub fn preserve_status(&self, old: &str, new: &str) -> Result<StatusReport, Error> {
        status_report(self.typed("status", "preserve", (old, new))?)
    }

    fn typed<R: Lift + Send>(
        &self,
        interface: &str,
        name: &str,
        arguments: impl ComponentNamedList + Lower + Send,
    ) -> Result<R, Error> {
        self.on_an_instance(|instance| {
            let function = instance.export::<_, Answer<R>>(&format!("podfate:policy/{interface}@1.0.0"), name)?;
            Ok(instance.call(self.limits().time, function, arguments)??)
        })
    }
}

fn admission(wit::Decision { outcome, reason, message, findings }: wit::Decision) -> Admission {
    Admission { outcome: outcome.into(), reason, message, findings: findings.into_iter().map(Into::into).collect() }
}

fn status_report(wit::StatusReport { status, findings }: wit::StatusReport) -> Result<StatusReport, Error> {
    Ok(StatusReport { status: text::read(&status)?, findings: findings.into_iter().map(Into::into).collect() })
}
