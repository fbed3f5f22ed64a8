//! What a finding means for the pod. Its severity and its stock consequence follow from this.

use super::controller::Controller;
use super::{Moment, Outcome, Severity, Stage};

/// What happens to the pod because of one finding.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effect {
    /// The pod does not start.
    Stops(Failure),
    /// The pod stays Pending, since no node of the cluster suits it or has room.
    Unschedulable(Replicas),
    /// The pod starts, but not as asked.
    Degrades,
    /// The answer hangs on the fact with this id.
    Needs(&'static str),
    /// Nothing happens. The id is that of a fact that was assumed, if one was.
    Note(Option<&'static str>),
}

/// Where a pod is stopped.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Failure {
    /// Who stops it. `None` for an error that no pod's start has met, such as a node's own or an audit's.
    pub stage: Option<Stage>,
    /// The step of its start at which it is stopped, where that is known.
    pub moment: Option<Moment>,
    pub replicas: Replicas,
    pub refusal: Option<KubeletRefusal>,
}

/// Which of a workload's pods are held back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Replicas {
    #[default]
    All,
    /// All but the first few, as under a quota with room for one.
    Later,
}

/// How the kubelet refuses a pod, with what decides how that looks to a user.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KubeletRefusal {
    /// The outcome that it causes, or would cause if it came first.
    pub outcome: Outcome,
    pub controller: Controller,
    pub is_running: bool,
}

impl Effect {
    pub fn severity(&self) -> Severity {
        match self {
            Self::Stops(_) => Severity::Error,
            Self::Unschedulable(_) | Self::Degrades => Severity::Warning,
            Self::Needs(_) => Severity::Unknown,
            Self::Note(_) => Severity::Note,
        }
    }

    /// What a user sees, for a finding that has no sentence of its own. Empty if the effect does not tell.
    pub fn stock_consequence(&self) -> &'static str {
        match self {
            Self::Stops(Failure { stage: Some(Stage::ApiServer), .. }) => {
                "The API server refuses it, so no pod is created."
            }
            Self::Stops(Failure { stage: Some(Stage::Controller), .. }) => {
                "kubectl apply succeeds. The API server then refuses each pod, and only a FailedCreate event tells."
            }
            Self::Stops(Failure { stage: Some(Stage::Scheduler), .. }) => "The pod stays Pending.",
            Self::Stops(Failure { refusal: Some(refusal), .. }) => refusal.consequence(),
            Self::Unschedulable(Replicas::All) => "No node runs the pod.",
            _ => "",
        }
    }
}

impl KubeletRefusal {
    fn consequence(&self) -> &'static str {
        match self.outcome {
            Outcome::Invalid | Outcome::Unknown | Outcome::Runs => "",
            Outcome::Rejected if self.is_running => "The pod runs now, and fails when its node's kubelet restarts.",
            _ if self.is_running => "The pod runs now, and gets stuck when it has to be started again.",
            Outcome::Rejected => after_rejection(self.controller),
            Outcome::SandboxError => {
                "The pod stays in ContainerCreating while the kubelet retries without end. Only its events say why."
            }
            Outcome::ContainerError => "The pod stays Pending while the kubelet retries this container without end.",
        }
    }
}

/// What the user sees when the kubelet rejects every pod of this controller.
fn after_rejection(controller: Controller) -> &'static str {
    match controller {
        Controller::None => "The pod fails at once and is never retried.",
        Controller::Deployment | Controller::ReplicaSet => {
            "Each pod fails at once, and the ReplicaSet makes failed pods without end."
        }
        Controller::ReplicationController | Controller::DeploymentConfig => {
            "Each pod fails at once, and the ReplicationController makes failed pods without end."
        }
        Controller::StatefulSet | Controller::DaemonSet | Controller::Custom => {
            "Each pod fails at once, and its controller replaces it again and again."
        }
        Controller::Job | Controller::CronJob => {
            "Each pod fails at once, until the Job reaches its backoffLimit and fails."
        }
    }
}
