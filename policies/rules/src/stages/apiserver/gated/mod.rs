//! Fields behind feature gates. An API server whose gate is off drops them without a word.

mod containers;
mod dropper;
mod volumes;

use self::dropper::{Dropper, never};
pub(crate) use self::dropper::{FIELD_DROPPED, HOST_USERS_DROPPED};
use crate::base::prelude::*;
use crate::model::Finding;
use crate::model::pod::Pod;
use crate::model::versions::{Gate, KubeComponent};

pub(super) fn drop_disabled(pod: &mut Pod, api: &KubeComponent) -> Vec<Finding> {
    let mut dropper = Dropper { api, findings: Vec::new() };
    let spec = &mut pod.spec;
    dropper.drop(Gate::UserNamespacesSupport, &mut spec.host_users, |on| *on, || path!(spec.hostUsers));
    let is_empty = |resources: &v1::ResourceRequirements| resources.limits.is_none() && resources.requests.is_none();
    dropper.drop(Gate::PodLevelResources, &mut spec.resources, is_empty, || path!(spec.resources));
    dropper.drop(Gate::HostnameOverride, &mut spec.hostname_override, never, || path!(spec.hostnameOverride));
    let field = || path!(spec.resourceClaims);
    dropper.drop(Gate::DynamicResourceAllocation, &mut spec.resource_claims, Vec::is_empty, field);
    dropper.drop(Gate::GenericWorkload, &mut spec.scheduling_group, never, || path!(spec.schedulingGroup));
    dropper.drop(Gate::EvictionRequestAPI, &mut spec.eviction_responders, Vec::is_empty, || {
        path!(spec.evictionResponders)
    });
    if let Some(context) = &mut spec.security_context {
        dropper.drop(Gate::AppArmorFields, &mut context.app_armor_profile, never, || {
            path!(spec.securityContext.appArmorProfile)
        });
        let field = || path!(spec.securityContext.supplementalGroupsPolicy);
        dropper.drop(
            Gate::SupplementalGroupsPolicy,
            &mut context.supplemental_groups_policy,
            |it| it == "Merge",
            field,
        );
        let field = || path!(spec.securityContext.seLinuxChangePolicy);
        dropper.drop(Gate::SELinuxChangePolicy, &mut context.se_linux_change_policy, |it| it == "Recursive", field);
    }
    for (list, containers) in
        [("initContainers", spec.init_containers.as_mut()), ("containers", Some(&mut spec.containers))]
    {
        for (index, container) in containers.into_iter().flatten().enumerate() {
            containers::drop_disabled(&mut dropper, container, list == "initContainers", &|| {
                path!(spec).key(list).then(index)
            });
        }
    }
    spec.affinity.iter_mut().for_each(|affinity| drop_label_keys(&mut dropper, affinity));
    volumes::drop_disabled(&mut dropper, pod);
    dropper.findings
}

fn drop_label_keys(dropper: &mut Dropper, affinity: &mut v1::Affinity) {
    // The two blocks have the same fields, and types of their own.
    macro_rules! drop_in {
        ($block:expr, $key:ident) => {
            if let Some(block) = $block {
                let required = block.required_during_scheduling_ignored_during_execution.iter_mut().flatten();
                let preferred = block.preferred_during_scheduling_ignored_during_execution.iter_mut().flatten();
                for term in required.chain(preferred.map(|weighted| &mut weighted.pod_affinity_term)) {
                    for (keys, name) in [
                        (&mut term.match_label_keys, "matchLabelKeys"),
                        (&mut term.mismatch_label_keys, "mismatchLabelKeys"),
                    ] {
                        dropper.drop(Gate::MatchLabelKeysInPodAffinity, keys, Vec::is_empty, || {
                            path!(spec.affinity.$key).key(name)
                        });
                    }
                }
            }
        };
    }
    drop_in!(&mut affinity.pod_affinity, podAffinity);
    drop_in!(&mut affinity.pod_anti_affinity, podAntiAffinity);
}
