//! What the API server gives a new pod between mutation and validation.

use super::defaults;
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::model::pod::{ContainerRef, PLACEHOLDER_UID, Pod, resources, security};

pub(super) fn for_creation(pod: &mut Pod, cluster: &Cluster) {
    defaults::apply_after_admission(pod, &cluster.api);
    copy_apparmor_annotations(pod);
    pod.metadata.uid = Some(PLACEHOLDER_UID.into());
    pod.status = v1::PodStatus {
        phase: Some("Pending".into()),
        qos_class: Some(resources::compute_qos(pod, &cluster.api).name().into()),
        ..v1::PodStatus::default()
    };
}

/// An annotation that would not pass as a field stays an annotation, for the kubelet to judge.
fn copy_apparmor_annotations(pod: &mut Pod) {
    if pod.os_name() == Some("windows") || pod.metadata.annotations.is_none() {
        return;
    }
    let shared = pod.spec.security_context.as_ref().and_then(|context| context.app_armor_profile.as_ref());
    let annotated = |container: ContainerRef| {
        let profile = security::annotated_apparmor_profile(pod.apparmor_annotation(&container.name)?)?;
        let is_named = profile.localhost_profile.as_ref().is_none_or(|name| !name.is_empty() && name.trim() == name);
        (is_named && Some(&profile) != shared).then_some(profile)
    };
    let profiles: Vec<_> = pod.containers().map(annotated).collect();
    for (container, profile) in pod.containers_mut().zip(profiles) {
        if let Some(profile) = profile {
            container.security_context.get_or_insert_default().app_armor_profile.get_or_insert(profile);
        }
    }
}
