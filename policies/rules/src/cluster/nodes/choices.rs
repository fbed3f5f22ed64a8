//! What is still open about a node that is yet to be made, or that someone only sketched.

use super::providers::{self, Provider};
use crate::base::prelude::*;
use crate::base::quantity::{Amounts, Milli};

/// The labels that installers and clouds put on every node start like this.
const USUAL_LABELS: &[&str] = &[
    "beta.kubernetes.io/",
    "eks.amazonaws.com/capacity-reservation-",
    "eks.amazonaws.com/compute-type",
    "eks.amazonaws.com/instance-",
    "eks.amazonaws.com/nodeclass",
    "failure-domain.beta.kubernetes.io/",
    "karpenter.",
    "kubernetes.azure.com/",
    "kubernetes.io/",
    "node.kubernetes.io/",
    "topology.",
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Choices {
    /// The bounds within which further labels are chosen.
    pub bounds: Vec<v1::NodeSelectorRequirement>,
    /// The provider, if Karpenter makes the node.
    pub provider: Option<&'static Provider>,
    /// The most of each resource that one of Karpenter's nodes can have.
    pub most: Amounts,
    /// The most of each resource that all nodes of Karpenter's pool may have together.
    pub limits: Amounts,
    /// Whether the node is supposed to have resources that podfate does not know its provider to offer.
    pub has_any_resources: bool,
}

impl Choices {
    /// The label that `key` is another name for, or else `key`.
    pub fn normalized<'a>(&self, key: &'a str) -> &'a str {
        self.provider.map_or(key, |provider| provider.normalized(key))
    }

    /// Whether the node may get a label that no bound names.
    pub fn may_choose(&self, key: &str) -> bool {
        match self.provider {
            Some(provider) => provider.knows_label(key),
            None => USUAL_LABELS.iter().any(|start| key.starts_with(start)),
        }
    }

    /// The most of a resource that such a node can have. `None` if there is no telling.
    pub fn most_of(&self, resource: &str) -> Option<Milli> {
        let is_offered = self.has_any_resources || self.provider.is_none_or(|provider| provider.offers(resource));
        self.most.get(resource).copied().or((!is_offered).then_some(0))
    }

    /// The choices with those of the `wanted` labels that may be newer than podfate, and with any resource.
    pub fn widened<'a>(&self, wanted: impl Iterator<Item = &'a str>) -> Self {
        let is_doubtful = |key: &&str| self.provider.is_some_and(|provider| provider.may_know_label(key));
        let bounds = self.bounds.iter().cloned().chain(wanted.filter(is_doubtful).map(providers::exists)).collect();
        Self { bounds, has_any_resources: true, ..self.clone() }
    }
}
