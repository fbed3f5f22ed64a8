//! Every default that the API server gives a built-in workload.

use serde_json::{Map, Value, json};

use crate::base::image_reference;
use crate::base::json::at;
use crate::base::prelude::*;

const CONTAINER: &str = r#"terminationMessagePath="/dev/termination-log" terminationMessagePolicy="File""#;

/// The defaults that are the same for every object, by struct: how the paths to it end, and each default as `field=JSON`.
pub(super) const CONSTANTS: &[(&str, &[&str], &str)] = &[
    ("AzureDiskVolumeSource", &["azureDisk"], r#"cachingMode="ReadWrite" fsType="ext4" kind="Shared" readOnly=false"#),
    ("ConfigMapVolumeSource", &["configMap"], "defaultMode=420"),
    ("Container", &["containers", "initContainers"], CONTAINER),
    ("ContainerPort", &["ports"], r#"protocol="TCP""#),
    (
        "CronJobSpec",
        &["spec"],
        r#"concurrencyPolicy="Allow" failedJobsHistoryLimit=1 successfulJobsHistoryLimit=3 suspend=false"#,
    ),
    ("DaemonSetSpec", &["spec"], "revisionHistoryLimit=10"),
    ("DeploymentSpec", &["Deployment.spec"], "progressDeadlineSeconds=600 replicas=1 revisionHistoryLimit=10"),
    ("DownwardAPIVolumeSource", &["downwardAPI"], "defaultMode=420"),
    ("EphemeralContainer", &["ephemeralContainers"], CONTAINER),
    ("FileKeySelector", &["fileKeyRef"], "optional=false"),
    ("GRPCAction", &["grpc"], r#"service="""#),
    ("HTTPGetAction", &["httpGet"], r#"path="/" scheme="HTTP""#),
    ("HostPathVolumeSource", &["hostPath"], r#"type="""#),
    ("ISCSIVolumeSource", &["iscsi"], r#"iscsiInterface="default""#),
    ("ObjectFieldSelector", &["fieldRef"], r#"apiVersion="v1""#),
    ("PersistentVolumeClaim", &["volumeClaimTemplates"], r#"apiVersion="v1" kind="PersistentVolumeClaim""#),
    ("PersistentVolumeClaimSpec", &["spec"], r#"volumeMode="Filesystem""#),
    ("PersistentVolumeClaimStatus", &["volumeClaimTemplates.status"], r#"phase="Pending""#),
    ("PodFailurePolicyOnPodConditionsPattern", &["onPodConditions"], r#"status="True""#),
    (
        "PodSpec",
        &["spec"],
        r#"dnsPolicy="ClusterFirst" restartPolicy="Always" schedulerName="default-scheduler" securityContext={} terminationGracePeriodSeconds=30"#,
    ),
    (
        "Probe",
        &["livenessProbe", "readinessProbe", "startupProbe"],
        "failureThreshold=3 periodSeconds=10 successThreshold=1 timeoutSeconds=1",
    ),
    ("ProjectedVolumeSource", &["projected"], "defaultMode=420"),
    ("RBDVolumeSource", &["rbd"], r#"keyring="/etc/ceph/keyring" pool="rbd" user="admin""#),
    ("ReplicaSetSpec", &["spec"], "replicas=1"),
    ("ReplicationControllerSpec", &["spec"], "replicas=1"),
    ("RollingUpdateDaemonSet", &["updateStrategy.rollingUpdate"], "maxSurge=0 maxUnavailable=1"),
    ("RollingUpdateDeployment", &["strategy.rollingUpdate"], r#"maxSurge="25%" maxUnavailable="25%""#),
    ("RollingUpdateStatefulSetStrategy", &["updateStrategy.rollingUpdate"], "partition=0"),
    ("ScaleIOVolumeSource", &["scaleIO"], r#"fsType="xfs" storageMode="ThinProvisioned""#),
    ("SecretVolumeSource", &["secret"], "defaultMode=420"),
    ("ServiceAccountTokenProjection", &["serviceAccountToken"], "expirationSeconds=3600"),
    (
        "StatefulSetPersistentVolumeClaimRetentionPolicy",
        &["persistentVolumeClaimRetentionPolicy"],
        r#"whenDeleted="Retain" whenScaled="Retain""#,
    ),
    (
        "StatefulSetSpec",
        &["spec"],
        r#"persistentVolumeClaimRetentionPolicy={} podManagementPolicy="OrderedReady" replicas=1 revisionHistoryLimit=10"#,
    ),
];

type Fields = Map<String, Value>;

pub(super) fn constants(name: &str) -> impl Iterator<Item = (&'static str, Value)> {
    let fields = CONSTANTS.iter().find(|(its, ..)| *its == name).map_or("", |(.., fields)| fields);
    fields.split(' ').filter_map(|field| field.split_once('=')).filter_map(|(key, it)| Some((key, it.parse().ok()?)))
}

/// Whether `value` is the constant default of the field that `keys` lead to, in a built-in kind or in one like it.
pub(in crate::model) fn is_constant(keys: &[&str], value: &str) -> bool {
    let Some((key, above)) = keys.split_last() else { return false };
    CONSTANTS.iter().any(|(_, places, fields)| {
        places.iter().any(|place| ends_with(above, place))
            && fields
                .split_ascii_whitespace()
                .any(|field| field.strip_prefix(key).and_then(|it| it.strip_prefix('=')) == Some(value))
    })
}

/// Whether `keys` end with a dotted path.
pub(in crate::model) fn ends_with(keys: &[&str], path: &str) -> bool {
    let Some((key, above)) = keys.split_last() else { return false };
    path.strip_suffix(key)
        .is_some_and(|rest| rest.is_empty() || rest.strip_suffix('.').is_some_and(|it| ends_with(above, it)))
}

/// The pull policy of an image that has none.
pub(crate) fn pull_policy(image: &str) -> &'static str {
    if image_reference::parse(image).is_ok_and(|image| image.is_latest()) { "Always" } else { "IfNotPresent" }
}

/// Adds the defaults of one struct that follow from its other fields. Those below it have theirs already.
pub(super) fn derive(name: &str, fields: &mut Fields) {
    match name {
        "Container" | "EphemeralContainer" => default_pull_policy(fields, "image", "imagePullPolicy"),
        "ImageVolumeSource" => default_pull_policy(fields, "reference", "pullPolicy"),
        "Volume" if fields.len() == 1 => fill(fields, "emptyDir", json!({})),
        "PodSpec" => {
            if let Some(account) = fields.get("serviceAccountName").or(fields.get("serviceAccount")).cloned() {
                fields.extend(["serviceAccountName", "serviceAccount"].map(|key| (key.into(), account.clone())));
            }
        }
        "DeploymentStrategy" => default_strategy(fields, "RollingUpdateDeployment"),
        "DaemonSetUpdateStrategy" => default_strategy(fields, "RollingUpdateDaemonSet"),
        "StatefulSetUpdateStrategy" if !fields.contains_key("type") => {
            default_strategy(fields, "RollingUpdateStatefulSetStrategy");
        }
        "Pod" => spec_of(fields).into_iter().for_each(default_pod),
        "Job" => {
            label_like_template(fields);
            spec_of(fields).into_iter().for_each(default_job);
        }
        "ReplicationController" => {
            if let Some((labels, spec)) = label_like_template(fields).zip(spec_of(fields)) {
                fill(spec, "selector", labels);
            }
        }
        _ => {}
    }
}

fn fill(fields: &mut Fields, key: &str, value: impl Into<Value>) {
    fields.entry(key).or_insert(value.into());
}

fn spec_of(object: &mut Fields) -> Option<&mut Fields> {
    object.get_mut("spec")?.as_object_mut()
}

fn default_pull_policy(fields: &mut Fields, image: &str, policy: &str) {
    if !fields.contains_key(policy) {
        fill(fields, policy, pull_policy(fields.get(image).and_then(Value::as_str).unwrap_or_default()));
    }
}

fn default_strategy(strategy: &mut Fields, settings: &str) {
    if strategy.entry("type").or_insert("RollingUpdate".into()) == "RollingUpdate" {
        fill(strategy, "rollingUpdate", Value::from_iter(constants(settings)));
    }
}

/// Gives an object without labels those of its template, and returns the template's.
fn label_like_template(object: &mut Fields) -> Option<Value> {
    let labels = at(object.get("spec")?, "template.metadata").get("labels")?.clone();
    fill(object.get_mut("metadata")?.as_object_mut()?, "labels", labels.clone());
    Some(labels)
}

/// Adds the defaults that a pod has and a template has not.
fn default_pod(spec: &mut Fields) {
    fill(spec, "enableServiceLinks", true);
    let is_on_host = spec.contains_key("hostNetwork");
    let lists = spec.iter_mut().filter(|(key, _)| ["containers", "initContainers"].contains(&key.as_str()));
    for container in lists.filter_map(|(_, list)| list.as_array_mut()).flatten() {
        if let Some(Value::Object(resources)) = container.get_mut("resources")
            && let Some(Value::Object(mut requests)) = resources.get("limits").cloned()
        {
            requests.extend(resources.get("requests").and_then(Value::as_object).cloned().unwrap_or_default());
            resources.insert("requests".into(), requests.into());
        }
        let ports = container.get_mut("ports").and_then(Value::as_array_mut).filter(|_| is_on_host);
        for port in ports.into_iter().flatten().filter_map(Value::as_object_mut) {
            let own = port.get("containerPort").cloned();
            fill(port, "hostPort", own);
        }
    }
}

/// Adds the defaults that a Job has and a CronJob's template has not.
fn default_job(spec: &mut Fields) {
    if !spec.contains_key("parallelism") {
        fill(spec, "completions", 1);
    }
    let retries = if spec.contains_key("backoffLimitPerIndex") { i32::MAX } else { 6 };
    let replaced = if spec.contains_key("podFailurePolicy") { "Failed" } else { "TerminatingOrFailed" };
    fill(spec, "parallelism", 1);
    fill(spec, "backoffLimit", retries);
    fill(spec, "podReplacementPolicy", replaced);
    fill(spec, "completionMode", "NonIndexed");
    fill(spec, "manualSelector", false);
    fill(spec, "suspend", false);
}
