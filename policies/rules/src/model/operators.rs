//! The kinds of well-known operators: those that carry pod templates, and those whose pods podfate cannot foresee.

use super::controller::Controller;
use super::controller::Controller::{Custom, DaemonSet, StatefulSet};

pub(crate) const KNATIVE: &str = "serving.knative.dev";

/// A group, a kind, whose ways its controller has, and where the templates stand.
pub(crate) const TEMPLATED: &[(&str, &str, Controller, &[&str])] = &[
    ("keda.sh", "ScaledJob", Custom, &["spec.jobTargetRef.template"]),
    ("jobset.x-k8s.io", "JobSet", Custom, &["spec.replicatedJobs[*].template.spec.template"]),
    (
        "leaderworkerset.x-k8s.io",
        "LeaderWorkerSet",
        Custom,
        &["spec.leaderWorkerTemplate.leaderTemplate", "spec.leaderWorkerTemplate.workerTemplate"],
    ),
    ("ray.io", "RayCluster", Custom, &["spec.headGroupSpec.template", "spec.workerGroupSpecs[*].template"]),
    (
        "ray.io",
        "RayJob",
        Custom,
        &["spec.rayClusterSpec.headGroupSpec.template", "spec.rayClusterSpec.workerGroupSpecs[*].template"],
    ),
    (
        "ray.io",
        "RayService",
        Custom,
        &["spec.rayClusterConfig.headGroupSpec.template", "spec.rayClusterConfig.workerGroupSpecs[*].template"],
    ),
    (KNATIVE, "Service", Custom, IN_SPEC),
    (KNATIVE, "Configuration", Custom, IN_SPEC),
    ("kubeflow.org", "JAXJob", Custom, BY_ROLE),
    ("kubeflow.org", "MPIJob", Custom, BY_ROLE),
    ("kubeflow.org", "PaddleJob", Custom, BY_ROLE),
    ("kubeflow.org", "PyTorchJob", Custom, BY_ROLE),
    ("kubeflow.org", "TFJob", Custom, BY_ROLE),
    ("kubeflow.org", "XGBoostJob", Custom, BY_ROLE),
    ("kubeflow.org", "Notebook", Custom, IN_SPEC),
    ("batch.volcano.sh", "Job", Custom, &["spec.tasks[*].template"]),
    ("apps.kruise.io", "CloneSet", Custom, IN_SPEC),
    ("apps.kruise.io", "StatefulSet", StatefulSet, IN_SPEC),
    ("apps.kruise.io", "DaemonSet", DaemonSet, IN_SPEC),
    ("apps.kruise.io", "BroadcastJob", Custom, IN_SPEC),
    ("apps.kruise.io", "AdvancedCronJob", Custom, &["spec.template.*.spec.template"]),
    ("apps.kruise.io", "UnitedDeployment", Custom, &["spec.template.*.spec.template"]),
];

const IN_SPEC: &[&str] = &["spec.template"];
/// The place of templates that are kept by role, such as `spec.pytorchReplicaSpecs.Worker.template`.
const BY_ROLE: &[&str] = &["spec.*.*.template"];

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
