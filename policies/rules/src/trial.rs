//! One pod on one node, while the rules look at it.
//!
//! Rules run in the kubelet's order and none is skipped after a refusal: the first refusal is the
//! outcome, and later ones are findings that wait behind it.

use serde::Serialize;

use crate::cluster::residents::Resident;
use crate::cluster::{Cluster, Node};
use crate::options::Options;
use crate::pod::Pod;
use crate::prelude::*;
use crate::report::{Finding, Outcome, Rule, source};

pub(crate) const ASSUMED: Rule = Rule {
    id: "assumed-to-exist",
    source: source::PODFATE,
    summary: "The pod refers to an object or host path that was not given. Shown only in verbose output.",
};

/// The first refusal, as the API would show it.
#[derive(Clone, Debug)]
pub(crate) struct Stop {
    pub outcome: Outcome,
    pub reason: String,
    pub message: String,
}

/// A Warning event on the pod.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Event {
    pub reason: String,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub container: Option<String>,
}

pub(crate) struct Trial<'a> {
    pub pod: &'a Pod,
    pub node: Node<'a>,
    pub cluster: &'a Cluster,
    pub options: &'a Options,
    /// Whether the pod came to this node without the scheduler.
    pub is_bound: bool,
    /// The pods that were admitted before this one. Empty where the scheduler picks the node.
    pub residents: Vec<&'a Resident>,
    /// Each finding with the outcome that it causes, or would cause if it came first.
    findings: Vec<(Outcome, Finding)>,
    pub stop: Option<Stop>,
    /// Whether the real kubelet would get as far as the rule that is now running.
    pub is_reached: bool,
    pub events: Vec<Event>,
    /// The phase that a rejection leaves.
    pub phase: Option<&'static str>,
    pub preempted: Vec<String>,
}

impl<'a> Trial<'a> {
    pub fn new(pod: &'a Pod, node: Node<'a>, cluster: &'a Cluster, options: &'a Options) -> Self {
        let (residents, findings, events, preempted) = Default::default();
        Self {
            pod,
            node,
            cluster,
            options,
            is_bound: false,
            residents,
            findings,
            stop: None,
            is_reached: true,
            events,
            phase: None,
            preempted,
        }
    }

    /// A finding that does not stop the kubelet.
    pub fn add(&mut self, finding: Finding) {
        self.record(Outcome::Runs, finding);
    }

    /// A finding that stops the pod with `outcome`, unless an earlier one did.
    pub fn record(&mut self, outcome: Outcome, finding: Finding) {
        if outcome.is_failure() && self.stop.is_none() {
            self.stop = Some(Stop { outcome, reason: finding.reason.clone(), message: finding.message.clone() });
        }
        self.findings.push((outcome, finding));
    }

    /// Each finding once: containers that inherit one pod-level setting all arrive at the same.
    pub fn take_findings(&mut self) -> Vec<(Outcome, Finding)> {
        let mut seen = BTreeSet::new();
        let mut is_new = self.findings.iter().map(|(_, finding)| seen.insert(finding)).collect::<Vec<_>>().into_iter();
        let mut findings = core::mem::take(&mut self.findings);
        findings.retain(|_| is_new.next() == Some(true));
        findings
    }

    /// A refusal that ends the kubelet's sync, with the event that it writes.
    pub fn halt(&mut self, outcome: Outcome, finding: Finding) {
        self.event(&finding.reason, &finding.message, None);
        self.is_reached = false;
        self.record(outcome, finding);
    }

    pub fn reject(&mut self, finding: Finding) {
        let is_first = self.stop.is_none();
        self.halt(Outcome::Rejected, finding);
        if let Some(stop) = self.stop.as_mut().filter(|_| is_first) {
            stop.message.insert_str(0, "Pod was rejected: ");
            self.phase = Some("Failed");
        }
    }

    pub fn event(&mut self, reason: &str, message: &str, container: Option<&str>) {
        let event = Event { reason: reason.into(), message: message.into(), container: container.map(String::from) };
        if self.is_reached && !self.events.contains(&event) {
            self.events.push(event);
        }
    }

    /// As [`Options::is_missing`], with a note in verbose output when the answer is an assumption.
    pub fn is_missing(&mut self, kind: &str, name: &str, field: impl FnOnce() -> String) -> bool {
        let is_missing = self.options.is_missing(kind, name);
        if self.options.verbose && !is_missing {
            self.add(assumed(kind, name, field()));
        }
        is_missing
    }
}

pub(crate) fn assumed(kind: &str, name: &str, field: String) -> Finding {
    ASSUMED
        .note(field, format!("{kind} {} was not given and is assumed to exist", crate::json::go::quote(name)))
        .fix("Give it with --cluster, or use --complete to treat what is not given as missing.")
}
