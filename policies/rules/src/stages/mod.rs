//! The parties that a pod meets, in that order. Each has a list of `RULES`, and none reaches into another.

pub(crate) mod apiserver;
pub(crate) mod controller;
pub(crate) mod kubelet;
pub(crate) mod lint;
pub(crate) mod node;
pub(crate) mod runtime;
pub(crate) mod scheduler;
