//! Drops one field whose gate is off, and reports it.

use crate::base::prelude::*;
use crate::model::versions::{Gate, KubeComponent};
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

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
    warning: Warning::IfApiServerIsKnown,
};

pub(super) struct Dropper<'a> {
    pub api: &'a KubeComponent,
    pub findings: Vec<Finding>,
}

impl Dropper<'_> {
    /// Empties `value` if `gate` is off, and says so unless it asked for nothing but the default.
    pub fn drop<T>(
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

pub(super) fn dropped(gate: Gate, field: FieldPath, api: &KubeComponent) -> Finding {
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

pub(super) fn never<T>(_: &T) -> bool {
    false
}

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
    warning: Warning::IfApiServerIsKnown,
};
