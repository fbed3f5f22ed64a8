//! Nodes: how they are described, and how like ones are grouped into pools.

pub(crate) mod autoscaler;
pub(crate) mod choices;
pub(crate) mod classes;
pub(super) mod described;
pub(super) mod description;
pub(crate) mod facts;
pub(crate) mod karpenter;
pub(crate) mod kinds;
pub(super) mod node;
pub(crate) mod node_images;
mod own_labels;
mod own_values;
pub(super) mod pool;
pub(super) mod pool_names;
pub(super) mod pools;
mod providers;
pub(crate) mod residents;
pub(super) mod roster;
pub(super) mod split;
pub(super) mod stock;
pub(crate) mod subordinate_ids;
pub(super) mod upgrade;
mod written;
