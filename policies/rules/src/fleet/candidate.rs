//! The pod that an object makes, prepared once for every pool that it is judged on.

use serde_json::Value;

use super::controllers::{self, Controller};
use super::waivers::{self, Waivers};
use crate::cluster::{Cluster, Objects, group_and_kind};
use crate::json::near_miss::Typo;
use crate::options::Options;
use crate::pod::Pod;
use crate::pod::resources::{self, Side};
use crate::prelude::*;
use crate::quantity::Amounts;
use crate::report::{Finding, InputError, Rule, source};
use crate::trial::Stop;
use crate::{apiserver, json};

pub(crate) const MISSPELT: Rule = Rule {
    id: "misspelt-field",
    source: source::PODFATE,
    summary: "An unknown field is a near miss of a known one, or stands in the wrong place.",
};

/// Pod fields that are easily indented one template too shallow.
const POD_SPEC_FIELDS: &[&str] =
    &["affinity", "hostNetwork", "hostUsers", "nodeSelector", "securityContext", "tolerations"];

#[derive(Clone)]
pub(crate) struct Candidate {
    pub kind: String,
    pub name: String,
    pub controller: Controller,
    /// Where the pod's template stands in the object. Empty for a Pod.
    pub template: String,
    pub pod: Pod,
    /// What holds on every pool, with fields as paths into the object.
    pub findings: Vec<Finding>,
    /// The API server's refusal, if any.
    pub refusal: Option<Stop>,
    /// What the containers request together.
    pub requests: Amounts,
    pub waivers: Waivers,
}

impl Candidate {
    /// The pod as its controller would send it to the API server.
    pub(super) fn read(object: &Value, options: &Options) -> Result<Option<Self>, InputError> {
        let kind = group_and_kind(object).1;
        if kind.is_empty() {
            return Err(InputError::new("kind", "the object has no kind"));
        }
        let Some((controller, template)) = controllers::of(object, options)? else {
            return Objects::default().add(object, "").map(|()| None);
        };
        let (mut pod, mut typos) = Pod::read(json::at(object, template), template)?;
        let metadata = match controller {
            Controller::None => pod.metadata.clone(),
            _ => json::read(&object["metadata"], "metadata")?,
        };
        let name = match (metadata.name.given(), metadata.generate_name.given()) {
            (None, Some(prefix)) => controllers::generated_name(prefix),
            (name, _) => name.unwrap_or_default().into(),
        };
        let namespace = metadata.namespace.given().unwrap_or(options.namespace());
        let mut findings = controllers::make_pod(controller, object, template, &name, &mut pod)?;
        pod.metadata.namespace = Some(namespace.into());

        if !matches!(controller, Controller::None | Controller::Custom) {
            let outer = template.strip_suffix(".template").unwrap_or_default();
            typos.extend(POD_SPEC_FIELDS.iter().filter(|key| json::at(object, outer).get(key).is_some()).map(|key| {
                Typo {
                    field: json::child(outer, key),
                    key: (*key).into(),
                    advice: format!("Move `{key}` to {template}.spec."),
                }
            }));
        }
        findings.extend(typos.into_iter().map(|Typo { field, key, advice }| {
            let consequence =
                "kubectl refuses it by default. Other clients get it dropped, and the pod runs without it.";
            MISSPELT.warning(field, format!("unknown field `{key}`")).consequence(consequence).fix(advice)
        }));
        let annotations = [("", &metadata.annotations), (template, &pod.metadata.annotations)];
        let waivers = waivers::collect([kind, namespace, &name], annotations, options, &mut findings);
        let refusal = apiserver::refusal(kind, &name, &findings);
        let (kind, template, requests) = (kind.into(), template.into(), Amounts::new());
        Ok(Some(Self { kind, name, controller, template, pod, findings, refusal, requests, waivers }))
    }

    /// Takes the pod through the API server, unless its uid shows that it has been there.
    pub(super) fn stored(mut self, cluster: &Cluster, options: &Options) -> Self {
        if self.pod.uid().is_empty() {
            let findings = apiserver::create(&mut self.pod, cluster, options);
            self.refusal = self.refusal.or_else(|| apiserver::refusal("Pod", self.pod.name(), &findings));
            let placed: Vec<Finding> = findings.into_iter().map(|finding| self.place(finding)).collect();
            self.findings.extend(placed);
        } else {
            apiserver::apply_defaults(&mut self.pod, &cluster.api);
        }
        self.requests = resources::of_containers(&self.pod, Side::Requests);
        self
    }

    /// Turns a finding's path into the pod into a path into the object.
    pub fn place(&self, mut finding: Finding) -> Finding {
        let is_outer = controllers::blame_origin(self.controller, &mut finding)
            || matches!(finding.field.as_str(), "" | "metadata.name" | "metadata.namespace");
        if !self.template.is_empty() && !is_outer {
            finding.field = format!("{}.{}", self.template, finding.field);
        }
        finding
    }

    /// A pod that ran to its end has no fate left to tell. One that was rejected still has.
    pub fn has_finished(&self) -> bool {
        let status = &self.pod.status;
        self.pod.is_terminal() && (status.phase.text() == "Succeeded" || !status.container_statuses.items().is_empty())
    }
}
