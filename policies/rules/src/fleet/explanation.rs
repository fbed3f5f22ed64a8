//! One pod on one node, with what the kubelet would ask of the runtime.

use core::mem::take;

use serde::Serialize;
use serde_json::Value;

use super::{Candidate, Fleet, Site, judge, scheduling};
use crate::json::{self, go::quote};
use crate::prelude::*;
use crate::report::{Decision, InputError, Requests};
use crate::trial::Event;
use crate::{advice, sandbox};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Explanation {
    node: String,
    #[serde(flatten)]
    decision: Decision,
    phase: Option<&'static str>,
    #[serde(flatten)]
    built: sandbox::Built,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    preempted: Vec<String>,
    events: Vec<Event>,
}

impl Fleet {
    pub fn admit(&self, pod: &str) -> Result<Decision, InputError> {
        json::parse(pod).and_then(|pod| self.admission_of(&pod)).map_err(about_pod)
    }

    pub fn requests(&self, pod: &str) -> Result<Requests, InputError> {
        let Explanation { decision, built, .. } =
            json::parse(pod).and_then(|pod| self.explanation(&pod)).map_err(about_pod)?;
        let containers = built.containers.into_iter().map(|(name, config)| (name, config.to_string())).collect();
        Ok(Requests {
            decision,
            sandbox: built.sandbox.map(|it| it.to_string()),
            containers,
            hosts_file: built.etc_hosts,
        })
    }

    pub(crate) fn admission_of(&self, object: &Value) -> Result<Decision, InputError> {
        let candidate = self.only_candidate(object)?;
        Ok(judge::conclude(&candidate, judge::admit(&candidate, self.site(&candidate)?, &self.cluster, &self.options)))
    }

    pub(crate) fn explanation(&self, object: &Value) -> Result<Explanation, InputError> {
        let candidate = self.only_candidate(object)?;
        let site = self.site(&candidate)?;
        let mut trial = judge::admit(&candidate, site, &self.cluster, &self.options);
        let built = sandbox::build(&mut trial);
        advice::advise(&mut trial);
        advice::node::findings(&site.node).into_iter().for_each(|finding| trial.add(finding));
        let (phase, preempted, events) = (trial.phase, take(&mut trial.preempted), take(&mut trial.events));
        let node = if site.is_bound && site.pool.node(&site.node.member.name).is_some() {
            &site.node.member.name
        } else {
            &site.pool.name
        };
        Ok(Explanation {
            node: node.clone(),
            decision: judge::conclude(&candidate, trial),
            phase,
            built,
            preempted,
            events,
        })
    }

    pub(crate) fn only_candidate(&self, object: &Value) -> Result<Candidate, InputError> {
        let complaint = || InputError::new("kind", format!("a {} makes no pod", json::text_at(object, "kind")));
        self.candidate(object)?.ok_or_else(complaint)
    }

    /// The node of `options.node`, or the one that the pod names, or else the pool on which it fares worst.
    pub(crate) fn site(&self, candidate: &Candidate) -> Result<Site<'_>, InputError> {
        let cluster = &self.cluster;
        if let Some(name) = self.options.node.given() {
            let pool = || cluster.pools.iter().find(|pool| pool.name == name).map(|pool| Site::typical(pool, true));
            let complaint = || {
                InputError::new("node", format!("the cluster has no node or pool {}", quote(name))).within("options")
            };
            return Site::named(cluster, name).or_else(pool).ok_or_else(complaint);
        }
        match scheduling::reach(candidate, cluster) {
            Ok(sites) if sites.len() == 1 => Ok(sites[0]),
            Ok(sites) => {
                let pools = self.judge(candidate).pools.into_iter().enumerate();
                let worst = pools.min_by_key(|(_, pool)| (pool.decision.outcome, pool.decision.findings.is_empty()));
                Ok(sites[worst.map_or(0, |(index, _)| index)])
            }
            Err(causes) if candidate.pod.spec.node_name.given().is_some() => {
                let cause = causes.into_iter().map(|cause| candidate.place(cause)).next();
                Err(cause
                    .map_or_else(|| InputError::new("", "no such node"), |it| InputError::new(it.field, it.message)))
            }
            // The scheduler would place it nowhere, so say what a kubelet would make of it.
            Err(_) => Ok(Site::typical(&scheduling::pools_for(&candidate.pod, cluster)[0], true)),
        }
    }
}

/// The typed interfaces call their argument `pod`.
pub(crate) fn about_pod(error: InputError) -> InputError {
    if error.input == "object" { error.within("pod") } else { error }
}
