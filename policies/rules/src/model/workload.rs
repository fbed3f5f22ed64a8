//! What a workload says beside its pod template. One struct holds the fields of every built-in kind.

use alloc::rc::Rc;

use k8s_openapi::api::batch::v1::{PodFailurePolicy, SuccessPolicy};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{LabelSelector, ObjectMeta};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use podfate_api::Novelty;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::controller::Controller;
use super::kinds::{TemplateSource, group_and_kind};
use super::mutations::Mutations;
use super::pod::Pod;
use super::update::{OldPods, Update};
use super::written::Written;
use crate::base::near_miss::Typo;
use crate::base::prelude::*;
use crate::base::{InputError, json};

/// An object that makes pods, without its template.
#[derive(Clone, Debug)]
pub(crate) struct WorkloadObject {
    pub api_version: String,
    pub kind: String,
    /// The object's name, or one made of its `generateName`.
    pub name: String,
    pub metadata: ObjectMeta,
    pub source: TemplateSource,
    /// The controller's settings. A CronJob has its Job's here.
    pub spec: Spec,
    pub selector: Option<LabelSelector>,
    pub cron: CronSpec,
    /// Stands for the hash of its template, which its controller puts into names.
    pub template_hash: &'static str,
    pub written: Written,
    /// What mutating policies have done to its pod.
    pub mutations: Mutations,
    /// `None` if nobody said what runs now.
    pub novelty: Option<Novelty>,
    /// The object beside the one that runs now, if one does.
    pub update: Option<Rc<Update>>,
    pub old_pods: Option<Rc<OldPods>>,
    /// Where the number of replicas is written, if not beside the template.
    pub replicas_field: Option<FieldPath>,
    /// Whether an operator ends its pods, whatever their restart policy.
    pub is_ended_by_operator: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Spec {
    pub replicas: Option<i32>,
    pub min_ready_seconds: i32,
    pub revision_history_limit: i32,
    pub progress_deadline_seconds: Option<i32>,
    pub paused: bool,
    pub strategy: Strategy,
    pub update_strategy: Strategy,

    pub service_name: String,
    pub pod_management_policy: String,
    pub ordinals: Ordinals,
    pub volume_claim_templates: Vec<ClaimTemplate>,
    pub persistent_volume_claim_retention_policy: Retention,

    pub parallelism: Option<i32>,
    pub completions: Option<i32>,
    pub completion_mode: Option<String>,
    pub active_deadline_seconds: i64,
    pub backoff_limit: i32,
    pub backoff_limit_per_index: Option<i32>,
    pub max_failed_indexes: Option<i32>,
    pub ttl_seconds_after_finished: i32,
    pub manual_selector: bool,
    pub suspend: bool,
    pub managed_by: Option<String>,
    pub pod_replacement_policy: Option<String>,
    pub pod_failure_policy: Option<PodFailurePolicy>,
    pub success_policy: Option<SuccessPolicy>,

    // These two are read apart. They stand here so that a slip of their names is noticed.
    pub template: Option<IgnoredAny>,
    pub selector: Option<IgnoredAny>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Strategy {
    pub r#type: String,
    pub rolling_update: Option<RollingUpdate>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct RollingUpdate {
    pub max_surge: Option<IntOrString>,
    pub max_unavailable: Option<IntOrString>,
    pub partition: i32,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Ordinals {
    pub start: i32,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct ClaimTemplate {
    pub metadata: ObjectMeta,
    pub spec: v1::PersistentVolumeClaimSpec,
    // No rule reads these, but they are no unknown fields.
    pub api_version: Option<IgnoredAny>,
    pub kind: Option<IgnoredAny>,
    pub status: Option<IgnoredAny>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Retention {
    pub when_deleted: Option<String>,
    pub when_scaled: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct CronSpec {
    pub schedule: String,
    pub time_zone: Option<String>,
    pub concurrency_policy: Option<String>,
    pub starting_deadline_seconds: i64,
    pub successful_jobs_history_limit: i32,
    pub failed_jobs_history_limit: i32,
    pub suspend: bool,
    pub job_template: JobTemplate,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct JobTemplate {
    pub metadata: ObjectMeta,
    /// The Job's spec, which is read apart.
    pub spec: Option<IgnoredAny>,
}

pub(crate) const JOB_NAME_LABELS: [&str; 2] = ["job-name", "batch.kubernetes.io/job-name"];
/// A 32-bit number in decimal, so three in four have this length.
const LONGEST_HASH: &str = "xxxxxxxxxx";
const MAX_GENERATED_PREFIX: usize = 58;

/// The name that the API server makes of a `generateName`, with `x`s for the random part.
pub(crate) fn generated_name(prefix: &str) -> String {
    let kept = prefix.get(..prefix.floor_char_boundary(MAX_GENERATED_PREFIX)).unwrap_or(prefix);
    format!("{kept}xxxxx")
}

fn read_field<T: DeserializeOwned>(object: &Value, field: FieldPath, typos: &mut Vec<Typo>) -> Result<T, InputError> {
    let (read, mut unknown) = json::read_noting_typos(field.find_in(object), field)?;
    typos.append(&mut unknown);
    Ok(read)
}

impl Spec {
    pub fn is_indexed(&self) -> bool {
        self.completion_mode.text() == "Indexed"
    }
}

impl WorkloadObject {
    /// Reads a workload. `typos` are the unknown fields of its template.
    pub fn read(object: &Value, source: TemplateSource, mut typos: Vec<Typo>) -> Result<Self, InputError> {
        let mut of_metadata = Vec::new();
        let metadata: ObjectMeta = read_field(object, path!(metadata), &mut of_metadata)?;
        let name = match (metadata.name.given(), metadata.generate_name.given()) {
            (None, Some(prefix)) => generated_name(prefix),
            (name, _) => name.unwrap_or_default().into(),
        };
        let (api_version, kind) = (json::text_at(object, "apiVersion").into(), group_and_kind(object).1.into());
        let (spec, selector, cron, written, novelty, update, old_pods) = Default::default();
        let mut workload = Self {
            api_version,
            kind,
            name,
            metadata,
            source,
            spec,
            selector,
            cron,
            template_hash: LONGEST_HASH,
            written,
            mutations: Mutations::default(),
            novelty,
            update,
            old_pods,
            replicas_field: None,
            is_ended_by_operator: false,
        };
        if workload.is_validated() {
            typos.append(&mut of_metadata);
            workload.read_spec(object, &mut typos)?;
        } else if !workload.is_a_pod() {
            let spec = workload.source.spec().find_in(object);
            workload.spec.replicas = json::at(spec, "replicas").as_i64().and_then(|count| count.try_into().ok());
            workload.spec.paused = json::at(spec, "paused") == true;
            workload.spec.volume_claim_templates =
                json::read_field(object, path!(workload.source.spec(), volumeClaimTemplates))?;
        }
        workload.written = Written::read(object, &workload.source, typos);
        Ok(workload)
    }

    fn read_spec(&mut self, object: &Value, typos: &mut Vec<Typo>) -> Result<(), InputError> {
        let at = self.source.spec();
        self.spec = read_field(object, at.clone(), typos)?;
        self.selector = if self.controller() == Controller::ReplicationController {
            let labels: Labels = json::read_field(object, path!(at, selector))?;
            Some(LabelSelector { match_labels: Some(labels), match_expressions: None })
        } else {
            read_field(object, path!(at, selector), typos)?
        };
        if self.controller() == Controller::CronJob {
            self.cron = read_field(object, path!(spec), typos)?;
        }
        Ok(())
    }

    pub fn controller(&self) -> Controller {
        self.source.controller()
    }

    pub fn is_a_pod(&self) -> bool {
        self.controller() == Controller::None
    }

    /// Whether the API server validates it and its template. It does so for the built-in workloads.
    pub fn is_validated(&self) -> bool {
        !self.is_a_pod() && self.source.kind.is_some_and(|kind| kind.is_built_in())
    }

    pub fn is_batch(&self) -> bool {
        matches!(self.controller(), Controller::Job | Controller::CronJob)
    }

    /// Whether it was read from a cluster.
    pub fn is_stored(&self) -> bool {
        self.metadata.uid.given().is_some()
    }

    /// The pods that this very change replaces.
    pub fn replaced_pods(&self) -> Option<&OldPods> {
        self.old_pods.as_deref().filter(|old| old.are_replaced && old.replicas > 0)
    }

    /// Whether a controller other than a node has made it, and so stands for it.
    pub fn is_owned(&self) -> bool {
        self.metadata.owner_references.items().iter().any(|owner| owner.controller.on() && owner.kind != "Node")
    }

    /// Whether its `pod` holds its place for good. One that ends gives it back, and an owner's is counted there.
    pub fn stays(&self, pod: &Pod) -> bool {
        pod.spec.restart_policy.text() == "Always"
            && !self.is_ended_by_operator
            && !self.is_owned()
            && !pod.is_terminal()
    }

    /// How many of its pods must run at once. A Job's can take turns, and a DaemonSet's number is that of its nodes.
    pub fn replicas(&self) -> u32 {
        if self.is_batch() || self.controller() == Controller::DaemonSet {
            return 1;
        }
        self.spec.replicas.unwrap_or(1).try_into().unwrap_or_default()
    }
}

/// A whole number, or a percentage such as `25%`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Share {
    Count(i64),
    Percent(i64),
}

impl Share {
    /// Reads a number or a percentage. `None` for text that is no percentage.
    pub fn read(value: &IntOrString) -> Option<Self> {
        match value {
            IntOrString::Int(count) => Some(Self::Count((*count).into())),
            IntOrString::String(text) => {
                let digits = text.strip_suffix('%').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
                digits?.parse().ok().map(Self::Percent)
            }
        }
    }

    pub fn is_zero(self) -> bool {
        matches!(self, Self::Count(0) | Self::Percent(0))
    }

    pub fn rounded_up(self, total: u32) -> i64 {
        match self {
            Self::Count(count) => count,
            Self::Percent(percent) => percent.saturating_mul(total.into()).saturating_add(99) / 100,
        }
    }

    pub fn rounded_down(self, total: u32) -> i64 {
        match self {
            Self::Count(count) => count,
            Self::Percent(percent) => percent.saturating_mul(total.into()) / 100,
        }
    }
}
