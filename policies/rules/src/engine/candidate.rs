//! The first half of the pipeline, which is the same for every pool: the workload, its controller and the API server.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde_json::Value;

use super::Fleet;
use super::options::Options;
use super::waivers::{Subject, Waivers};
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::cluster::{Cluster, Objects};
use crate::model::kinds::{Controller, Maker, group_and_kind};
use crate::model::pod::{Pod, StoredPod};
use crate::model::{Finding, Stage, Stop};
use crate::stages::{apiserver, controller, lint};

/// The pod that an object makes. `P` is a [`Pod`] before the API server has seen it, and a [`StoredPod`] after.
#[derive(Clone)]
pub(super) struct Candidate<P = StoredPod> {
    pub kind: String,
    pub name: String,
    pub maker: Maker,
    pub pod: P,
    /// What holds on every pool, with fields as paths into the object.
    pub findings: Vec<Finding>,
    /// The API server's refusal, and whether `kubectl apply` or only the controller meets it.
    pub refusal: Option<(Stage, Stop)>,
    pub waivers: Waivers,
}

/// The pod as its controller would send it to the API server.
pub(super) type Draft = Candidate<Pod>;

impl Draft {
    /// `None` if the object makes no pod.
    pub fn read(object: &Value, options: &Options) -> Result<Option<Self>, InputError> {
        let Some(maker) = Maker::of(object, &options.custom_kinds)? else {
            // Loading passes over an unreadable manifest, so this is where it is reported.
            Objects::default().add(object, "")?;
            return Ok(None);
        };
        let (mut pod, typos) = Pod::read(maker.template.find_in(object), &maker.template)?;
        let metadata: ObjectMeta = match maker.controller() {
            Controller::None => pod.metadata.clone(),
            _ => json::read_field(object, path!(metadata))?,
        };
        let name = match (metadata.name.given(), metadata.generate_name.given()) {
            (None, Some(prefix)) => controller::generated_name(prefix),
            (name, _) => name.unwrap_or_default().into(),
        };
        let (kind, namespace) = (group_and_kind(object).1, metadata.namespace.given().unwrap_or(options.namespace()));

        let mut findings = apiserver::validate_workload(&maker, object, &name, &pod);
        let refusal = apiserver::refusal(kind, &name, &findings).map(|stop| (Stage::ApiServer, stop));
        controller::make_pod(&maker, object, &name, &mut pod)?;
        pod.metadata.namespace = Some(namespace.into());
        findings.extend(lint::misspelt::check(&maker, object, typos));

        let mut waivers = Waivers::configured(&options.waivers, &Subject { kind, namespace, name: &name });
        findings.extend(waivers.add_annotated(&metadata, &FieldPath::ROOT));
        if maker.controller() != Controller::None {
            findings.extend(waivers.add_annotated(&pod.metadata, &maker.template));
        }
        Ok(Some(Self { kind: kind.into(), name, maker, pod, findings, refusal, waivers }))
    }

    /// Takes the pod through the API server, unless its uid shows that it has been there.
    pub fn store(mut self, cluster: &Cluster) -> Candidate {
        if self.pod.uid().is_empty() {
            self.create(cluster);
        } else {
            apiserver::apply_defaults(&mut self.pod, &cluster.api);
        }
        let Self { kind, name, maker, pod, mut findings, refusal, waivers } = self;
        if let Some((stage, _)) = &refusal {
            for error in findings.iter_mut().filter(|finding| finding.is_error() && finding.consequence.is_empty()) {
                error.consequence = after_refusal(*stage).into();
            }
        }
        waivers.apply(&mut findings);
        Candidate { kind, name, maker, pod: StoredPod::new(pod), findings, refusal, waivers }
    }

    fn create(&mut self, cluster: &Cluster) {
        let mut findings = apiserver::create(&mut self.pod, cluster);
        if self.refusal.is_none() {
            let is_seen_at_once = findings.iter().any(|finding| self.stops_the_apply(finding));
            let stage = if is_seen_at_once { Stage::ApiServer } else { Stage::Controller };
            self.refusal = apiserver::refusal("Pod", self.pod.name(), &findings).map(|stop| (stage, stop));
        }
        for finding in &mut findings {
            controller::trace_to_workload(&self.maker, finding);
        }
        self.findings.append(&mut findings);
    }

    /// The API server validates the template of a built-in kind. Its plugins see only pods.
    fn stops_the_apply(&self, finding: &Finding) -> bool {
        if self.maker.controller() == Controller::None {
            return true;
        }
        let is_validated = self.maker.kind.is_some_and(|kind| kind.is_built_in());
        is_validated && finding.reason == "Invalid" && !controller::fills_in(&self.maker, &finding.field)
    }
}

fn after_refusal(stage: Stage) -> &'static str {
    if stage == Stage::Controller {
        "kubectl apply succeeds. The API server then refuses each pod, and only a FailedCreate event tells."
    } else {
        "The API server refuses it, so no pod is created."
    }
}

impl Candidate {
    /// A finding about the pod as a finding about the object: with the field that the user wrote, and its waiver.
    pub fn adopt(&self, mut finding: Finding) -> Finding {
        controller::trace_to_workload(&self.maker, &mut finding);
        self.waivers.apply(core::slice::from_mut(&mut finding));
        finding
    }

    /// A pod that ran to its end has no fate left to tell. One that was rejected still has.
    pub fn has_finished(&self) -> bool {
        let status = &self.pod.status;
        self.pod.is_terminal() && (status.phase.text() == "Succeeded" || !status.container_statuses.items().is_empty())
    }
}

impl Fleet {
    /// The pod that `object` makes, as the API server would store it. `None` if it makes none.
    pub(super) fn candidate(&self, object: &Value) -> Result<Option<Candidate>, InputError> {
        Ok(Draft::read(object, &self.options)?.map(|draft| draft.store(&self.cluster)))
    }
}
