//! Every default that the API server gives a built-in workload.

use serde_json::{Map, Value, json};

use crate::base::image_reference;
use crate::base::json::at;
use crate::base::prelude::*;

const CONTAINER: &str = r#"terminationMessagePath="/dev/termination-log" terminationMessagePolicy="File""#;

/// The defaults that are the same for every object, by struct, each as `field=JSON`.
pub(super) const CONSTANTS: &[(&str, &str)] = &[
    ("AzureDiskVolumeSource", r#"cachingMode="ReadWrite" fsType="ext4" kind="Shared" readOnly=false"#),
    ("ConfigMapVolumeSource", "defaultMode=420"),
    ("Container", CONTAINER),
    ("ContainerPort", r#"protocol="TCP""#),
    ("CronJobSpec", r#"concurrencyPolicy="Allow" failedJobsHistoryLimit=1 successfulJobsHistoryLimit=3 suspend=false"#),
    ("DaemonSetSpec", "revisionHistoryLimit=10"),
    ("DeploymentSpec", "progressDeadlineSeconds=600 replicas=1 revisionHistoryLimit=10"),
    ("DownwardAPIVolumeSource", "defaultMode=420"),
    ("EphemeralContainer", CONTAINER),
    ("FileKeySelector", "optional=false"),
    ("GRPCAction", r#"service="""#),
    ("HTTPGetAction", r#"path="/" scheme="HTTP""#),
    ("HostPathVolumeSource", r#"type="""#),
    ("ISCSIVolumeSource", r#"iscsiInterface="default""#),
    ("ObjectFieldSelector", r#"apiVersion="v1""#),
    ("PersistentVolumeClaim", r#"apiVersion="v1" kind="PersistentVolumeClaim""#),
    ("PersistentVolumeClaimSpec", r#"volumeMode="Filesystem""#),
    ("PersistentVolumeClaimStatus", r#"phase="Pending""#),
    ("PodFailurePolicyOnPodConditionsPattern", r#"status="True""#),
    (
        "PodSpec",
        r#"dnsPolicy="ClusterFirst" restartPolicy="Always" schedulerName="default-scheduler" securityContext={} terminationGracePeriodSeconds=30"#,
    ),
    ("Probe", "failureThreshold=3 periodSeconds=10 successThreshold=1 timeoutSeconds=1"),
    ("ProjectedVolumeSource", "defaultMode=420"),
    ("RBDVolumeSource", r#"keyring="/etc/ceph/keyring" pool="rbd" user="admin""#),
    ("ReplicaSetSpec", "replicas=1"),
    ("ReplicationControllerSpec", "replicas=1"),
    ("RollingUpdateDaemonSet", "maxSurge=0 maxUnavailable=1"),
    ("RollingUpdateDeployment", r#"maxSurge="25%" maxUnavailable="25%""#),
    ("RollingUpdateStatefulSetStrategy", "partition=0"),
    ("ScaleIOVolumeSource", r#"fsType="xfs" storageMode="ThinProvisioned""#),
    ("SecretVolumeSource", "defaultMode=420"),
    ("ServiceAccountTokenProjection", "expirationSeconds=3600"),
    ("StatefulSetPersistentVolumeClaimRetentionPolicy", r#"whenDeleted="Retain" whenScaled="Retain""#),
    (
        "StatefulSetSpec",
        r#"persistentVolumeClaimRetentionPolicy={} podManagementPolicy="OrderedReady" replicas=1 revisionHistoryLimit=10"#,
    ),
];

type Fields = Map<String, Value>;

pub(super) fn constants(name: &str) -> impl Iterator<Item = (&'static str, Value)> {
    let fields = CONSTANTS.iter().find(|(its, _)| *its == name).map_or("", |(_, fields)| fields);
    fields.split(' ').filter_map(|field| field.split_once('=')).filter_map(|(key, it)| Some((key, it.parse().ok()?)))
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
        let name = fields.get(image).and_then(Value::as_str).unwrap_or_default();
        let is_latest = image_reference::parse(name).is_ok_and(|image| image.is_latest());
        fill(fields, policy, if is_latest { "Always" } else { "IfNotPresent" });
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
