//! A template in its operator's hands, and the changes that several operators make.

use serde_json::Value;

use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::workload::WorkloadObject;

pub(super) struct Draft<'a> {
    /// The operator's whole object.
    pub object: &'a Value,
    pub workload: &'a mut WorkloadObject,
    pub pod: &'a mut Pod,
}

impl<'a> Draft<'a> {
    /// The field that lies this many steps above the template.
    pub fn above(&self, steps: usize) -> FieldPath {
        (0..steps).fold(self.workload.source.template.clone(), |field, _| field.parent())
    }

    pub fn value(&self, field: &FieldPath) -> &'a Value {
        field.find_in(self.object)
    }

    pub fn number(&self, field: &FieldPath) -> Option<i64> {
        self.value(field).as_i64()
    }

    pub fn text(&self, field: &FieldPath) -> Option<&'a str> {
        self.value(field).as_str().filter(|text| !text.is_empty())
    }

    /// Says how many of these pods must run at once, and which field a user would change for fewer.
    pub fn count(&mut self, replicas: i64, field: FieldPath) {
        self.workload.spec.replicas = Some(replicas.max(0).try_into().unwrap_or(i32::MAX));
        self.workload.replicas_field = Some(field);
    }

    /// Marks the pods as a job's, with this restart policy unless they have one.
    pub fn run_to_completion(&mut self, restart_policy: &str) {
        self.workload.is_ended_by_operator = true;
        fill_in(&mut self.pod.spec.restart_policy, Some(restart_policy));
    }

    /// Adds a volume that the operator provides. What is behind it is the operator's affair, so one of no known kind
    /// stands in.
    pub fn supply_volume(&mut self, name: &str) {
        if self.pod.volume(name).is_none() {
            let csi = Some(v1::CSIVolumeSource { driver: "claim-template".into(), ..Default::default() });
            self.pod.spec.volumes.get_or_insert_default().push(v1::Volume {
                name: name.into(),
                csi,
                ..Default::default()
            });
        }
    }
}

/// Gives a field a value, unless it has one.
pub(super) fn fill_in(field: &mut Option<String>, value: Option<&str>) {
    if field.given().is_none() {
        *field = value.map(String::from);
    }
}

pub(super) fn words(words: &[&str]) -> Option<Vec<String>> {
    Some(words.iter().copied().map(String::from).collect())
}
