//! How an object was written and is sent: what reading it into types would lose.

use core::ops::Range;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
pub(crate) use podfate_api::Applier;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::controller::Controller;
use super::kinds::{TemplateSource, group_and_kind};
use super::versions::{Version, fields};
use crate::base::json;
use crate::base::near_miss::{self, Typo};
use crate::base::prelude::*;

/// Guesses the tool that applies an object of which nobody said.
pub(crate) fn likely_applier(object: &Value) -> Applier {
    let label = |key| json::at(object, "metadata.labels").get(key);
    let is_helms = ["app.kubernetes.io/managed-by", "heritage"].into_iter().filter_map(label).any(|it| it == "Helm");
    if is_helms { Applier::Helm } else { Applier::Kubectl }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Written {
    /// The tool that applies the object. `None` if the API server has it already.
    pub applier: Option<Applier>,
    /// Whether unknown keys go unnamed. In a Secret whose YAML has slipped, one may be part of a value.
    pub hides_names: bool,
    /// The fields that the newest server lacks.
    unknown: Vec<Typo>,
    /// The fields that only some servers have, with those minors.
    versioned: Vec<(FieldPath, Range<u32>)>,
}

/// The keys at the top of an object. SOPS takes its own key out before the object is applied.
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
fn own_keys(source: &TemplateSource) -> Vec<(FieldPath, &'static str)> {
    let spec = source.spec();
    let of_kind = match source.controller() {
        Controller::Deployment => vec![(path!(spec, strategy.rollingUpdate), SURGING), (spec, DEPLOYMENT)],
        Controller::DaemonSet => vec![(path!(spec, updateStrategy.rollingUpdate), SURGING), (spec, DAEMON_SET)],
        Controller::StatefulSet => {
            vec![(path!(spec, updateStrategy.rollingUpdate), "maxUnavailable partition"), (spec, STATEFUL_SET)]
        }
        Controller::Job | Controller::CronJob => vec![(spec, JOB)],
        Controller::ReplicaSet | Controller::ReplicationController => vec![(spec, REPLICA_SET)],
        Controller::None | Controller::DeploymentConfig | Controller::Custom => return vec![(FieldPath::ROOT, OBJECT)],
    };
    [vec![(FieldPath::ROOT, OBJECT), (source.template.clone(), TEMPLATE)], of_kind].concat()
}

/// Pod fields that are easily indented one template too shallow.
const POD_SPEC_FIELDS: &[&str] =
    &["affinity", "hostNetwork", "hostUsers", "nodeSelector", "securityContext", "tolerations"];

/// The keys at `place` that are not among the `known` ones.
fn other_keys(object: &Value, place: &FieldPath, known: &str) -> Vec<Typo> {
    let keys = place.find_in(object).as_object().into_iter().flat_map(|fields| fields.keys());
    let typo = |key: &String| Typo {
        field: place.clone().then(key),
        advice: near_miss::advice("", key, &Vec::from_iter(known.split(' '))),
    };
    keys.filter(|key| !known.split(' ').any(|it| it == *key)).map(typo).collect()
}

/// The unknown keys at `field`. Empty if it cannot be read, which is reported where it is used.
fn unknown_in<T: DeserializeOwned>(object: &Value, field: FieldPath) -> Vec<Typo> {
    json::read_noting_typos::<T>(field.find_in(object), field).map_or_else(|_| Vec::new(), |(_, typos)| typos)
}

impl Written {
    /// Reads an object that makes no pod. Only the kinds that pods commonly refer to are known.
    pub fn of_other(object: &Value) -> Self {
        let kind = group_and_kind(object);
        let (own, mut unknown) = match kind {
            ("", "ConfigMap") => ("binaryData data immutable", Vec::new()),
            ("", "Secret") => ("data immutable stringData type", Vec::new()),
            ("", "ServiceAccount") => ("automountServiceAccountToken imagePullSecrets secrets", Vec::new()),
            ("", "Service") => ("spec status", unknown_in::<v1::ServiceSpec>(object, path!(spec))),
            ("", "PersistentVolumeClaim") => {
                ("spec status", unknown_in::<v1::PersistentVolumeClaimSpec>(object, path!(spec)))
            }
            _ => return Self::default(),
        };
        unknown.extend(other_keys(object, &FieldPath::ROOT, &format!("apiVersion kind metadata sops {own}")));
        unknown.extend(unknown_in::<ObjectMeta>(object, path!(metadata)));
        let hides_names = kind.1 == "Secret";
        for typo in unknown.iter_mut().filter(|typo| hides_names && typo.advice.is_none()) {
            typo.field = typo.field.parent();
        }
        unknown.dedup();
        Self { unknown, hides_names, ..Self::default() }
    }

    /// Notes how a workload was written. `typos` are those that reading the object into types turned up.
    pub fn read(object: &Value, source: &TemplateSource, mut typos: Vec<Typo>) -> Self {
        // The server resets a status, whatever it holds.
        typos.retain(|typo| typo.field.below(&path!(source.template, status)).is_none());
        let is_built_in = source.kind.is_some_and(|kind| kind.is_built_in());
        for (place, known) in if is_built_in { own_keys(source) } else { Vec::new() } {
            typos.retain(|typo| typo.field.parent() != place);
            for typo in other_keys(object, &place, known) {
                typos.retain(|inner| inner.field.below(&typo.field).is_none());
                typos.push(typo);
            }
        }
        if !matches!(source.controller(), Controller::None | Controller::Custom) {
            let outer = source.spec();
            for key in POD_SPEC_FIELDS.iter().filter(|key| outer.find_in(object).get(key).is_some()) {
                let (field, advice) = (outer.clone().key(key), format!("Move `{key}` to {}.spec.", source.template));
                typos.retain(|typo| typo.field != field);
                typos.push(Typo { field, advice: Some(advice) });
            }
        }
        let spec = path!(source.template, spec);
        Self { unknown: typos, versioned: fields::versioned(spec.find_in(object), &spec), ..Self::default() }
    }

    /// The fields that neither this version of the API server has, nor the newest.
    pub fn unknown_to(&self, server: Version) -> impl Iterator<Item = &Typo> {
        let had_it =
            move |typo: &&Typo| self.versioned.iter().any(|(at, it)| *at == typo.field && it.contains(&server.minor));
        self.unknown.iter().filter(move |typo| !had_it(typo))
    }

    /// The fields that only later versions have, each with the first of those.
    pub fn too_new_for(&self, server: Version) -> impl Iterator<Item = (&FieldPath, u32)> {
        let lasting = self.versioned.iter().filter(|(_, minors)| minors.end == u32::MAX);
        let firsts = lasting.map(|(field, minors)| (field, minors.start));
        firsts.filter(move |(_, first)| server.minor < *first)
    }
}
