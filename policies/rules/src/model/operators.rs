//! The kinds of well-known operators: those that carry pod templates, and those whose pods podfate cannot foresee.

use serde_json::Value;

use self::Operator::{JobSet, Keda, Knative, Kruise, KruiseJob, Kubeflow, LeaderWorkerSet, Plain, Ray, Volcano};
use super::controller::Controller;
use crate::base::json;
use crate::base::prelude::*;

pub(crate) const RAY_SUBMITTER: &str = "submitterPodTemplate";

/// An operator, as far as it has ways of its own between a template and a pod.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    JobSet,
    Keda,
    Knative,
    Kruise(Controller),
    KruiseJob,
    Kubeflow,
    LeaderWorkerSet,
    /// It takes the template as it is.
    Plain,
    Ray,
    UnitedDeployment,
    Volcano,
}

impl Operator {
    /// The controller whose ways it has.
    pub fn controller(self) -> Controller {
        if let Kruise(controller) = self { controller } else { Controller::Custom }
    }
}

/// A group, a kind, its operator, and where the templates stand.
pub(crate) const TEMPLATED: &[(&str, &str, Operator, &[&str])] = &[
    ("keda.sh", "ScaledJob", Keda, &["spec.jobTargetRef.template"]),
    ("jobset.x-k8s.io", "JobSet", JobSet, &["spec.replicatedJobs[*].template.spec.template"]),
    (
        "leaderworkerset.x-k8s.io",
        "LeaderWorkerSet",
        LeaderWorkerSet,
        &["spec.leaderWorkerTemplate.leaderTemplate", "spec.leaderWorkerTemplate.workerTemplate"],
    ),
    ("ray.io", "RayCluster", Ray, &["spec.headGroupSpec.template", "spec.workerGroupSpecs[*].template"]),
    (
        "ray.io",
        "RayJob",
        Ray,
        &[
            "spec.rayClusterSpec.headGroupSpec.template",
            "spec.rayClusterSpec.workerGroupSpecs[*].template",
            "spec.submitterPodTemplate",
        ],
    ),
    (
        "ray.io",
        "RayCronJob",
        Ray,
        &[
            "spec.jobTemplate.rayClusterSpec.headGroupSpec.template",
            "spec.jobTemplate.rayClusterSpec.workerGroupSpecs[*].template",
            "spec.jobTemplate.submitterPodTemplate",
        ],
    ),
    (
        "ray.io",
        "RayService",
        Ray,
        &["spec.rayClusterConfig.headGroupSpec.template", "spec.rayClusterConfig.workerGroupSpecs[*].template"],
    ),
    ("serving.knative.dev", "Service", Knative, IN_SPEC),
    ("serving.knative.dev", "Configuration", Knative, IN_SPEC),
    ("kubeflow.org", "JAXJob", Kubeflow, BY_ROLE),
    ("kubeflow.org", "MPIJob", Kubeflow, BY_ROLE),
    ("kubeflow.org", "PaddleJob", Kubeflow, BY_ROLE),
    ("kubeflow.org", "PyTorchJob", Kubeflow, BY_ROLE),
    ("kubeflow.org", "TFJob", Kubeflow, BY_ROLE),
    ("kubeflow.org", "XGBoostJob", Kubeflow, BY_ROLE),
    ("kubeflow.org", "Notebook", Plain, IN_SPEC),
    ("batch.volcano.sh", "Job", Volcano, &["spec.tasks[*].template"]),
    ("batch.volcano.sh", "CronJob", Volcano, &["spec.jobTemplate.spec.tasks[*].template"]),
    ("apps.kruise.io", "CloneSet", Kruise(Controller::Custom), IN_SPEC),
    ("apps.kruise.io", "StatefulSet", Kruise(Controller::StatefulSet), IN_SPEC),
    ("apps.kruise.io", "DaemonSet", Kruise(Controller::DaemonSet), IN_SPEC),
    ("apps.kruise.io", "BroadcastJob", KruiseJob, IN_SPEC),
    ("apps.kruise.io", "AdvancedCronJob", KruiseJob, &["spec.template.*.spec.template"]),
    ("apps.kruise.io", "UnitedDeployment", Operator::UnitedDeployment, &["spec.template.*.spec.template"]),
];

const IN_SPEC: &[&str] = &["spec.template"];
/// The place of templates that are kept by role, such as `spec.pytorchReplicaSpecs.Worker.template`.
const BY_ROLE: &[&str] = &["spec.*.*.template"];

/// What an operator makes of the template at `template`.
///
/// It makes none of a template that it does not use, and several kinds of pod of one that it varies. Each variant is
/// the field that says how.
pub(crate) fn variants(operator: Operator, object: &Value, template: &FieldPath) -> Vec<Option<FieldPath>> {
    let subsets = path!(spec.topology.subsets).children_in(json::at(object, "spec.topology.subsets"));
    let submits_by_job =
        || matches!(json::text_at(template.parent().find_in(object), "submissionMode"), "" | "K8sJobMode");
    match operator {
        Operator::UnitedDeployment if !subsets.is_empty() => {
            subsets.into_iter().map(|(field, _)| Some(field)).collect()
        }
        Ray if template.name() == RAY_SUBMITTER && !submits_by_job() => Vec::new(),
        _ => vec![None],
    }
}

/// The kinds whose operator builds the pods in its own code, by group.
const OPAQUE: &[(&str, &[&str])] = &[
    (
        "argoproj.io",
        &["CronWorkflow", "EventSource", "Sensor", "Workflow", "WorkflowTemplate", "ClusterWorkflowTemplate"],
    ),
    ("elasticsearch.k8s.elastic.co", &["Elasticsearch"]),
    ("flink.apache.org", &["FlinkDeployment"]),
    ("kafka.strimzi.io", &["Kafka", "KafkaBridge", "KafkaConnect", "KafkaMirrorMaker2", "KafkaNodePool"]),
    ("kubevirt.io", &["VirtualMachine"]),
    ("monitoring.coreos.com", &["Alertmanager", "Prometheus", "PrometheusAgent", "ThanosRuler"]),
    ("opentelemetry.io", &["OpenTelemetryCollector"]),
    ("postgresql.cnpg.io", &["Cluster"]),
    ("rabbitmq.com", &["RabbitmqCluster"]),
    ("serving.kserve.io", &["InferenceService"]),
    ("sparkoperator.k8s.io", &["ScheduledSparkApplication", "SparkApplication"]),
    ("tekton.dev", &["Pipeline", "PipelineRun", "Task", "TaskRun"]),
    ("trainer.kubeflow.org", &["TrainJob"]),
];

pub(crate) fn makes_unseen_pods(group: &str, kind: &str) -> bool {
    OPAQUE.iter().any(|(known, kinds)| *known == group && kinds.contains(&kind))
}
