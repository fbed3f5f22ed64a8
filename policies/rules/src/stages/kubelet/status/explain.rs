//! Findings that say why a settled status is what it is.

use super::addresses;
use super::inputs::SyncInputs;
use super::preserve::{IPS_DROPPED, REASON_DROPPED, REASON_LOST};
use super::view::{SUCCEEDED, StatusView};
use super::worker::Worker;
use crate::base::ip;
use crate::base::prelude::*;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static PHASE: Rule = Rule {
    id: "status-phase",
    source: Source::Kubelet,
    summary: "Why a pod's phase is what it is.",
    help: "
        The kubelet works the phase out from the containers' states and the restart policy. A pod is Pending until
        every container has started, and Running while one runs or will be restarted. After that it has Succeeded if
        all exited with code 0, and Failed otherwise. This note names the container that decides, and comes with every
        status: after the change below it says Succeeded instead of Failed.
    ",
    example: Example::pod(
        "
        restartPolicy: Never
        containers: [{name: app, image: app}]
        ",
    )
    .asking(
        "status",
        "
        runtime:
          sandboxes: [{state: SANDBOX_NOTREADY}]
          containers:
            - {metadata: {name: app}, state: CONTAINER_EXITED, exitCode: 1}  # wrong
            - {metadata: {name: app}, state: CONTAINER_EXITED, exitCode: 0}  # right
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/kubelet_pods.go: getPhase"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) static REASON: Rule = Rule {
    id: "status-reason",
    source: Source::Kubelet,
    summary: "Where a pod's reason comes from.",
    help: "
        The kubelet sets `status.reason` when it rejects or evicts a pod, or ends it at its deadline, and other
        components set it too. Whoever wrote it, the kubelet carries it into each new status for as long as the phase
        stays the same. This note says which of those happened, and needs no action.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec:
          containers: [{name: app, image: app}]
        status:
          phase: Pending
          reason: NodeLost  # wrong
        ",
    )
    .asking(
        "status",
        "
        runtime:
          sandboxes: [{state: SANDBOX_READY}]
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/kubelet_pods.go: generateAPIPodStatus"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) static STOPPING: Rule = Rule {
    id: "status-stopping",
    source: Source::Kubelet,
    summary: "The kubelet is stopping the pod, and holds its last phase back until it has.",
    help: "
        A terminal phase tells the scheduler that the pod's resources are free. So after an eviction or a deadline the
        kubelet keeps the old phase in the API until the containers and the sandbox have stopped. The pod looks
        Running for up to its grace period. If it stays so for longer, look for a container that the runtime cannot
        stop.
    ",
    example: Example::pod(
        "
        containers: [{name: app, image: app, resources: {limits: {ephemeral-storage: 1Mi}}}]
        ",
    )
    .asking(
        "status",
        "
        runtime:
          sandboxes: [{state: SANDBOX_READY}]
          containers: [{metadata: {name: app}, state: CONTAINER_RUNNING}]
          diskUsage: {app: 2000000}  # wrong
          diskUsage: {app: 1000}  # right
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/status/status_manager.go: mergePodStatus"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) static UPDATE_REFUSED: Rule = Rule {
    id: "status-update-refused",
    source: Source::Kubelet,
    summary: "The kubelet drops its own status updates, because a container that had ended for good runs again.",
    help: "
        Unless the restart policy is Always, the kubelet holds that a container that has ended for good cannot run
        again, and drops any status that says otherwise. A lost sandbox causes just that, because the new one runs the
        init containers again. `kubectl get pod` then shows a stale status until that container ends. Look in the
        pod's events for why the sandbox was lost.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec:
          restartPolicy: OnFailure
          initContainers: [{name: setup, image: app}]
          containers: [{name: app, image: app}]
        status:
          phase: Running
          initContainerStatuses: [{name: setup, state: {terminated: {exitCode: 0}}}]
        ",
    )
    .asking(
        "status",
        "
        runtime:
          sandboxes: [{state: SANDBOX_READY}]
          containers:
            - {metadata: {name: setup, attempt: 1}, state: CONTAINER_RUNNING}  # wrong
            - {metadata: {name: setup, attempt: 1}, state: CONTAINER_EXITED}  # right
        ",
    )
    .on_pool(
        "
        node: {status: {nodeInfo: {kubeletVersion: v1.34.3}}}
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/status/status_manager.go: checkContainerStateTransition"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn findings(inputs: &SyncInputs, worker: &Worker) -> Vec<Finding> {
    let mut findings = vec![phase(inputs, worker)];
    findings.extend(reason(inputs, worker));
    findings.extend(lost_reasons(inputs, worker));
    findings.extend(dropped_addresses(inputs, &worker.api));
    findings
}

fn phase(inputs: &SyncInputs, worker: &Worker) -> Finding {
    let Worker { api, cached, decision, .. } = worker;
    let shown = api.phase.text();
    if let Some((field, name)) = &worker.refused {
        let message =
            format!("the status stays as it is, because container \"{name}\" had ended for good and runs again");
        let finding = UPDATE_REFUSED.warning(field.clone(), message);
        return finding
            .consequence("The pod's status is stale until that container ends again.")
            .fix("Look for a lost sandbox in the pod's events: a new sandbox runs the init containers again.");
    }
    if !api.is_terminal() && cached.is_terminal() {
        let message =
            format!("the phase is still {shown}, but the kubelet has decided on {}: {}", decision.phase, decision.why);
        let consequence = "The API shows a terminal phase once the kubelet has stopped the containers and the sandbox.";
        return STOPPING.note(decision.field.clone(), message).reason(cached.reason.text()).consequence(consequence);
    }
    let finding = PHASE.note(decision.field.clone(), format!("the phase is {shown}: {}", decision.why));
    if inputs.is_deleted() && !api.is_terminal() {
        return finding
            .consequence("The pod is being deleted, so its containers' exit codes will decide its last phase.");
    }
    finding
}

fn reason(inputs: &SyncInputs, worker: &Worker) -> Option<Finding> {
    let (status, given) = (&worker.api, &inputs.pod.status);
    let reason = status.reason.given()?;
    let origin = match &worker.eviction {
        Some(eviction) if eviction.reason == reason => "the kubelet set it when it stopped the pod",
        _ if given.reason != status.reason => "the kubelet's own last status had it, and that comes before the API's",
        _ if given.phase == status.phase => "a reason stays, whoever set it, for as long as the phase does",
        _ => "it was still in the API when the pod ended, and the kubelet copied it into the new phase",
    };
    Some(REASON.note(path!(status.reason), format!("the reason is {reason}: {origin}")).reason(reason))
}

/// The reasons that the API, the kubelet's cache or an eviction had, and that the settled status lacks.
fn lost_reasons(inputs: &SyncInputs, worker: &Worker) -> Vec<Finding> {
    let (status, phase) = (&worker.api, worker.api.phase.text());
    let evicted =
        worker.eviction.as_ref().map(|eviction| (eviction.reason, &*eviction.message, eviction.decision.phase));
    let earlier = inputs.runtime.cached.iter().chain([&inputs.pod.status]);
    let earlier = earlier.filter_map(|old| Some((old.reason.given()?, old.message.text(), old.phase.text())));
    let mut accounted = vec![status.reason.text(), worker.cached.reason.text()];
    let mut findings = Vec::new();
    for (reason, message, its_phase) in evicted.into_iter().chain(earlier) {
        if accounted.contains(&reason) {
            continue;
        }
        accounted.push(reason);
        let said = if message.is_empty() { reason.into() } else { format!("{reason} (\"{}\")", message.trim_end()) };
        let lost = |why: &str| {
            let finding =
                REASON_LOST.warning(path!(status.reason), format!("the kubelet loses the reason {said}: {why}"));
            finding.consequence("Only the pod's events, while they last, tell why it ended.")
        };
        let finding = match status.reason.given() {
            _ if phase == SUCCEEDED && its_phase == "Failed" => {
                lost("every container exited with code 0 when it was stopped, which turns Failed into Succeeded")
                    .consequence("The pod looks as if it had finished its work, and a Job counts it as a success.")
                    .fix("Make the containers exit with another code than 0 when SIGTERM interrupts them.")
            }
            Some(other) => REASON_DROPPED.note(path!(status.reason), format!("the reason {said} gives way to {other}")),
            None if its_phase != phase => {
                let message = format!("the reason {said} goes, because the phase changes from {its_phase} to {phase}");
                REASON_DROPPED.note(path!(status.reason), message)
            }
            None if worker.decision.field == path!(status.phase)
                && inputs.runtime.cached.as_ref().is_some_and(|own| own.is_terminal()) =>
            {
                lost("it has finished with the pod, and restores its own last status")
                    .fix("Record it in a condition, which the kubelet leaves alone.")
            }
            None => lost("the containers' exit codes give another phase than the API's, so it keeps no reason")
                .fix("Record it in a condition, which the kubelet leaves alone."),
        };
        findings.push(finding.reason(reason));
    }
    findings
}

fn dropped_addresses(inputs: &SyncInputs, status: &v1::PodStatus) -> Option<Finding> {
    let kept: Vec<_> = addresses::of_status(status).iter().map(|address| ip::parse(address)).collect();
    let mut dropped = addresses::reported(inputs);
    dropped.retain(|address| !kept.contains(&ip::parse(address)));
    let message =
        format!("the runtime also reports [{}]; the kubelet keeps the first address of each family", dropped.join(" "));
    (!dropped.is_empty()).then(|| IPS_DROPPED.note(path!(status.podIPs), message))
}
