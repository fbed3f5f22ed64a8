//! What an operator does to a template before it makes pods of it, and how many it makes.

mod draft;
mod job_set;
mod knative;
mod kubeflow;
mod leader_worker_set;
mod ray;
mod united_deployment;
mod volcano;

use serde_json::Value;

use self::draft::Draft;
use crate::base::InputError;
use crate::base::prelude::*;
use crate::model::controller::Controller;
use crate::model::operators::Operator;
use crate::model::pod::Pod;
use crate::model::workload::WorkloadObject;

/// Completes a template of `object` as its operator does. A built-in workload stays as it is.
pub(crate) fn complete(object: &Value, workload: &mut WorkloadObject, pod: &mut Pod) -> Result<(), InputError> {
    let Some(operator) = workload.source.operator else { return Ok(()) };
    let draft = &mut Draft { object, workload, pod };
    match operator {
        Operator::JobSet => job_set::complete(draft),
        Operator::Keda => draft.run_to_completion("OnFailure"),
        Operator::Knative => knative::complete(draft),
        Operator::KruiseJob => draft.run_to_completion("Never"),
        Operator::Kubeflow => kubeflow::complete(draft),
        Operator::LeaderWorkerSet => leader_worker_set::complete(draft),
        Operator::Ray => ray::complete(draft),
        Operator::UnitedDeployment => united_deployment::complete(draft)?,
        Operator::Volcano => volcano::complete(draft),
        Operator::Kruise(_) | Operator::Plain => {}
    }
    if operator.controller() == Controller::Custom {
        let claims = &draft.workload.spec.volume_claim_templates;
        let names = Vec::from_iter(claims.iter().map(|claim| String::from(claim.metadata.name.text())));
        names.iter().for_each(|name| draft.supply_volume(name));
    }
    Ok(())
}
