//! The part of pod validation that bears on the node. It is a selection, not the whole validator.

mod containers;
mod environment;
mod errors;
mod mounts;
mod names;
mod network;
mod placement;
mod probes;
mod resources;
mod security;
mod spreading;
mod volume_files;
mod windows;

use errors::{Area, Errors};

use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::versions::Release;
use crate::model::{Finding, Rule};

type Check = fn(&Pod, &Release, &mut Errors);

/// Builds a field's path, only when there is an error to report.
type Field<'a> = &'a dyn Fn() -> FieldPath;

const AREAS: &[(&Area, Check)] = &[
    (&names::AREA, names::check),
    (&mounts::AREA, mounts::check),
    (&containers::AREA, containers::check),
    (&environment::AREA, environment::check),
    (&resources::AREA, resources::check),
    (&network::AREA, network::check),
    (&security::AREA, security::check),
    (&placement::AREA, placement::check),
    (&windows::OPTIONS, windows::check_options),
    (&security::USER_NAMESPACE, security::check_user_namespace),
    (&windows::OS, windows::check_os),
];

pub(super) const RULES: &[&Rule] = &[
    &names::AREA.rule,
    &mounts::AREA.rule,
    &containers::AREA.rule,
    &environment::AREA.rule,
    &resources::AREA.rule,
    &network::AREA.rule,
    &security::AREA.rule,
    &placement::AREA.rule,
    &windows::OPTIONS.rule,
    &security::USER_NAMESPACE.rule,
    &windows::OS.rule,
];

pub(super) fn validate(pod: &Pod, api: &Release) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (area, check) in AREAS {
        check(pod, api, &mut Errors { area, findings: &mut findings });
    }
    findings
}
