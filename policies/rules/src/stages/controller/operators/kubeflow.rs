//! Kubeflow's training jobs, which keep their templates by role.

use super::draft::{Draft, words};
use crate::base::prelude::*;

pub(super) fn complete(draft: &mut Draft) {
    let role = draft.above(1);
    let (is_worker, is_mpi) = (role.name() == "Worker", draft.workload.kind == "MPIJob");
    let is_mpi_operators = is_mpi && draft.workload.api_version.ends_with("/v2beta1");
    let default_policy = match draft.workload.kind.as_str() {
        "PyTorchJob" | "PaddleJob" => "OnFailure",
        _ if is_mpi_operators && !is_worker => "OnFailure",
        _ => "Never",
    };
    // The role's policy replaces the template's. Under ExitCode the operator makes a new pod itself.
    let policy =
        draft.text(&path!(role, restartPolicy)).map(|policy| if policy == "ExitCode" { "Never" } else { policy });
    draft.pod.spec.restart_policy = policy.map(String::from);
    draft.run_to_completion(default_policy);

    let elastic = path!(spec.elasticPolicy.minReplicas);
    if let Some(least) = draft.number(&elastic).filter(|_| is_worker) {
        draft.count(least, elastic);
    }
    if is_mpi_operators {
        draft.supply_volume("ssh-auth");
    }
    let idle = draft.pod.spec.containers.first_mut().filter(|it| is_mpi && is_worker && it.command.items().is_empty());
    match idle {
        Some(worker) if !is_mpi_operators => (worker.command, worker.args) = (words(&["sleep"]), words(&["365d"])),
        Some(worker) if worker.args.items().is_empty() => worker.command = words(&["/usr/sbin/sshd", "-De"]),
        _ => {}
    }
}
