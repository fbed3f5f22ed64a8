//! Applies a cluster's changes to a loaded fleet.

use podfate_api::Changes;

use super::Fleet;
use crate::base::json;
use crate::base::prelude::*;

impl Fleet {
    /// `None` if the changes need a new load. The fleet may then have taken a part of them.
    pub(crate) fn update(&mut self, changes: &Changes) -> Option<()> {
        let Changes { applied, removed, added_node_images: added, removed_node_images: gone } = changes;
        let (cluster, options, nodes) = (&mut self.cluster, &mut self.options, self.nodes.as_mut()?);
        let objects = removed.iter().map(|it| (it, false)).chain(applied.iter().map(|it| (it, true)));
        let objects = objects.map(|(object, exists)| Ok((json::parse(object.as_str())?, exists)));
        cluster.update(nodes, objects, options.namespace(), options.kubelet_version())?;

        let (names, gone) =
            (BTreeSet::from_iter(added.iter().chain(gone).map(|it| &it.name)), BTreeSet::from_iter(gone));
        if names.is_empty() {
            return Some(());
        }
        options.node_images.retain(|image| !gone.contains(image));
        options.node_images.extend_from_slice(added);
        cluster.update_node_images(&names, &options.node_images)
    }
}

#[cfg(test)]
mod tests;
