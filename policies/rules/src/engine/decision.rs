//! What becomes of one pod on one node.

use alloc::rc::Rc;

use crate::base::prelude::*;
use crate::model::{Finding, Outcome, Stage};

/// The fate of one pod on one node: the first objection, and everything behind it. Waivers change only the findings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Decision {
    /// What the API server and the kubelet do.
    pub outcome: Outcome,
    /// Whether the pod starts. `None` if a fact that nobody gave would decide.
    pub starts: Option<bool>,
    /// Who stops it first.
    pub stage: Option<Stage>,
    pub reason: String,
    pub message: String,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PoolDecision {
    pub name: String,
    /// Pools that decide alike share it.
    pub decision: Rc<Decision>,
}
