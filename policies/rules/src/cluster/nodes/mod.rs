//! Nodes: how they are described, and how like ones are grouped into pools.

pub(crate) mod autoscaler;
pub(crate) mod choices;
pub(super) mod described;
pub(crate) mod facts;
pub(crate) mod karpenter;
pub(crate) mod kinds;
pub(super) mod node;
pub(crate) mod node_images;
pub(super) mod own_labels;
pub(super) mod pool;
pub(super) mod pool_names;
pub(super) mod pools;
mod providers;
pub(crate) mod residents;
pub(super) mod split;
pub(super) mod stock;
pub(crate) mod subordinate_ids;
pub(super) mod upgrade;
pub(super) mod written;
