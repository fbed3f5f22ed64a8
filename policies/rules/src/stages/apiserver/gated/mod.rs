//! Fields behind feature gates. An API server whose gate is off drops them without a word.

mod containers;
mod volumes;

use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::versions::{Gate, KubeComponent};
use crate::model::{Denial, Example, Finding, Rule, Source};

pub(crate) static HOST_USERS_DROPPED: Rule = Rule {
    id: "host-users-dropped",
    source: Source::ApiServer,
    summary: "The API server drops `hostUsers: false` because its gate is off, so the pod runs with host users.",
    help: "
        An API server whose UserNamespacesSupport gate is off removes `hostUsers` from a pod and accepts the rest. The
        gate is off by default before 1.33. The pod then starts with root in the container as root on the host, and no
        event says so. Turn the gate on for the API server and the kubelets, or upgrade.
    ",
    example: Example::pod(
        "
        hostUsers: false
        containers: [{name: app, image: nginx}]
        ",
    )
    .with_options(
        "
        kubeletVersion: '1.32'  # wrong
        kubeletVersion: '1.34'  # right
        ",
    ),
    upstream: Some("kubernetes/pkg/api/pod/util.go: dropDisabledFields"),
    denial: Denial::Never,
};

pub(crate) static FIELD_DROPPED: Rule = Rule {
    id: "field-dropped",
    source: Source::ApiServer,
    summary: "The API server drops a field because its gate is off or its version lacks it.",
    help: "
        A new field of the pod comes behind a feature gate. While that gate is off, the API server removes the field
        and accepts the rest without a warning. The pod starts, but not as it was written. Turn the gate on, or remove
        the field so that nobody relies on it.
    ",
    example: Example::pod(
        "
        hostnameOverride: web.example.com  # wrong
        containers: [{name: app, image: nginx}]
        ",
    ),
    upstream: Some("kubernetes/pkg/api/pod/util.go: dropDisabledFields"),
    denial: Denial::Never,
};

struct Dropper<'a> {
    api: &'a KubeComponent,
    findings: Vec<Finding>,
}

impl Dropper<'_> {
    /// Empties `value` if `gate` is off, and says so unless it asked for nothing but the default.
    fn drop<T>(
        &mut self,
        gate: Gate,
        value: &mut Option<T>,
        is_default: fn(&T) -> bool,
        field: impl FnOnce() -> FieldPath,
    ) {
        if !self.api.enables(gate) && value.take().is_some_and(|value| !is_default(&value)) {
            self.findings.push(dropped(gate, field(), self.api));
        }
    }
}

fn dropped(gate: Gate, field: FieldPath, api: &KubeComponent) -> Finding {
    let (rule, consequence) = match gate {
        Gate::UserNamespacesSupport => {
            (&HOST_USERS_DROPPED, "The pod runs in the host's user namespace, and nothing says so.")
        }
        _ => (&FIELD_DROPPED, "The pod runs as if the field had not been written."),
    };
    let (cause, fix) = if api.can_set(gate) {
        (
            format!("its {} gate is off", gate.name()),
            format!("Turn on {} on the API server and the kubelets.", gate.name()),
        )
    } else {
        ("that version does not have it".into(), format!("Upgrade to a version that has {}.", gate.name()))
    };
    let name = field.name();
    rule.warning(field, format!("the API server ({}) drops `{name}`: {cause}", api.version))
        .consequence(consequence)
        .fix(fix)
}

fn never<T>(_: &T) -> bool {
    false
}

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
