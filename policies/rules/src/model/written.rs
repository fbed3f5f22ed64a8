//! How a workload was written and is sent: what reading it into types would lose.

use core::ops::Range;

use serde::Deserialize;
use serde_json::Value;

use super::kinds::{Controller, Maker};
use super::versions::{Version, fields};
use crate::base::json;
use crate::base::near_miss::{self, Typo};
use crate::base::prelude::*;

/// The tool that sends an object to the API server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Applier {
    Kubectl,
    ServerSide,
    Helm,
}

impl Applier {
    /// For an object of which nobody said.
    pub fn guess(object: &Value) -> Self {
        let label = |key| json::at(object, "metadata.labels").get(key);
        let is_helms =
            ["app.kubernetes.io/managed-by", "heritage"].into_iter().filter_map(label).any(|it| it == "Helm");
        if is_helms { Self::Helm } else { Self::Kubectl }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Written {
    /// `None` if the API server has it already.
    pub applier: Option<Applier>,
    /// The fields that the newest server lacks.
    unknown: Vec<Typo>,
    /// The fields that only some servers have, with those minors.
    versioned: Vec<(FieldPath, Range<u32>)>,
}

/// SOPS takes its own key out before the object is applied.
const OBJECT: &str = "apiVersion kind metadata sops spec status";
const TEMPLATE: &str = "metadata spec";
const DEPLOYMENT: &str =
    "minReadySeconds paused progressDeadlineSeconds replicas revisionHistoryLimit selector strategy template";
const STATEFUL_SET: &str = "minReadySeconds ordinals persistentVolumeClaimRetentionPolicy podManagementPolicy \
                            replicas revisionHistoryLimit selector serviceName template updateStrategy \
                            volumeClaimTemplates";
const DAEMON_SET: &str = "minReadySeconds revisionHistoryLimit selector template updateStrategy";
const REPLICA_SET: &str = "minReadySeconds replicas selector template";
const JOB: &str = "activeDeadlineSeconds backoffLimit backoffLimitPerIndex completionMode completions managedBy \
                   manualSelector maxFailedIndexes parallelism podFailurePolicy podReplacementPolicy scheduling \
                   selector successPolicy suspend template ttlSecondsAfterFinished";
const SURGING: &str = "maxSurge maxUnavailable";

/// The places where one struct reads for several kinds, and the keys that this kind has there.
fn own_keys(maker: &Maker) -> Vec<(FieldPath, &'static str)> {
    let spec = maker.spec();
    let of_kind = match maker.controller() {
        Controller::Deployment => vec![(path!(spec, strategy.rollingUpdate), SURGING), (spec, DEPLOYMENT)],
        Controller::DaemonSet => vec![(path!(spec, updateStrategy.rollingUpdate), SURGING), (spec, DAEMON_SET)],
        Controller::StatefulSet => {
            vec![(path!(spec, updateStrategy.rollingUpdate), "maxUnavailable partition"), (spec, STATEFUL_SET)]
        }
        Controller::Job | Controller::CronJob => vec![(spec, JOB)],
        Controller::ReplicaSet | Controller::ReplicationController => vec![(spec, REPLICA_SET)],
        Controller::None | Controller::DeploymentConfig | Controller::Custom => return vec![(FieldPath::ROOT, OBJECT)],
    };
    [vec![(FieldPath::ROOT, OBJECT), (maker.template.clone(), TEMPLATE)], of_kind].concat()
}

/// Pod fields that are easily indented one template too shallow.
const POD_SPEC_FIELDS: &[&str] =
    &["affinity", "hostNetwork", "hostUsers", "nodeSelector", "securityContext", "tolerations"];

impl Written {
    /// `typos` are those that reading the object into types turned up.
    pub fn read(object: &Value, maker: &Maker, mut typos: Vec<Typo>) -> Self {
        // The server resets a status, whatever it holds.
        typos.retain(|typo| typo.field.below(&path!(maker.template, status)).is_none());
        let is_built_in = maker.kind.is_some_and(|kind| kind.is_built_in());
        for (place, known) in if is_built_in { own_keys(maker) } else { Vec::new() } {
            typos.retain(|typo| typo.field.parent() != place);
            let known: Vec<&str> = known.split(' ').collect();
            let keys = place.find_in(object).as_object().into_iter().flat_map(|fields| fields.keys());
            for key in keys.filter(|key| !known.contains(&key.as_str())) {
                let typo = Typo { field: place.clone().then(key), advice: near_miss::advice("", key, &known) };
                typos.retain(|inner| inner.field.below(&typo.field).is_none());
                typos.push(typo);
            }
        }
        if !matches!(maker.controller(), Controller::None | Controller::Custom) {
            let outer = maker.spec();
            for key in POD_SPEC_FIELDS.iter().filter(|key| outer.find_in(object).get(key).is_some()) {
                let (field, advice) = (outer.clone().key(key), format!("Move `{key}` to {}.spec.", maker.template));
                typos.retain(|typo| typo.field != field);
                typos.push(Typo { field, advice: Some(advice) });
            }
        }
        let spec = path!(maker.template, spec);
        Self { applier: None, unknown: typos, versioned: fields::versioned(spec.find_in(object), &spec) }
    }

    /// The fields that neither this version of the API server has, nor a later one.
    pub fn unknown_to(&self, server: Version) -> impl Iterator<Item = &Typo> {
        let had_it =
            move |typo: &&Typo| self.versioned.iter().any(|(at, it)| *at == typo.field && server.minor < it.end);
        self.unknown.iter().filter(move |typo| !had_it(typo))
    }

    /// The fields that only later versions have, each with the first of those.
    pub fn too_new_for(&self, server: Version) -> impl Iterator<Item = (&FieldPath, u32)> {
        let firsts = self.versioned.iter().map(|(field, minors)| (field, minors.start));
        firsts.filter(move |(_, first)| server.minor < *first)
    }
}
