//! Applies a change to a cluster that is loaded already.

use alloc::rc::Rc;

use podfate_api::NodeImage;
use serde_json::Value;

use super::nodes::described::Described;
use super::nodes::node_images::Union;
use super::placement::room::SmallestNode;
use super::{Cluster, ContextKind, Description, Origin, identity};
use crate::base::InputError;
use crate::base::prelude::*;
use crate::model::kinds::group_and_kind;
use crate::model::versions::Version;

impl Cluster {
    /// Puts each object in place of any of its kind and name, or with `false` only removes that.
    ///
    /// Gives `None` for a change that needs a new load. The cluster may then have taken a part of it.
    pub fn update(
        &mut self,
        nodes: &mut Description,
        changes: impl Iterator<Item = Result<(Value, bool), InputError>>,
        default_namespace: &str,
        version: Version,
    ) -> Option<()> {
        let mut touches_nodes = false;
        for change in changes {
            let (object, exists) = change.ok().filter(|(object, _)| !self.policies.have_as_param(object))?;
            let (kind, (_, name)) = (group_and_kind(&object).1, identity(&object, default_namespace));
            let Some(described) = Described::read(&object).ok()? else {
                self.update_object(&object, exists, default_namespace)?;
                continue;
            };
            nodes.remove(&described, kind, name).then_some(())?;
            if exists {
                nodes.add(described, kind, name).ok()?;
            }
            touches_nodes = true;
        }
        if touches_nodes {
            (self.api, self.pools) = nodes.settle(version, !self.objects.images.is_empty());
            (self.api_is_known, self.smallest_node) = (nodes.knows_the_api(), SmallestNode::of(&self.pools));
        }
        Some(())
    }

    fn update_object(&mut self, object: &Value, exists: bool, default_namespace: &str) -> Option<()> {
        let (kind, (namespace, name)) = (ContextKind::of(object)?, identity(object, default_namespace));
        let objects = Rc::get_mut(&mut self.objects)?;
        let old_labels = objects.namespaces.get(name).filter(|_| kind == ContextKind::Namespace).cloned();
        objects.remove(kind, namespace, name)?;
        if exists {
            objects.add(object, default_namespace, Origin::Cluster).ok()?;
        }
        if kind != ContextKind::Namespace || objects.policies.is_empty() {
            return Some(());
        }
        Rc::get_mut(&mut self.policies)?.update_namespace(object, old_labels.as_ref(), objects.namespaces.get(name))
    }

    /// Works out anew the users of the images of these `names`. `all` are the images that nodes now have.
    pub fn update_node_images(&mut self, names: &BTreeSet<&String>, all: &[NodeImage]) -> Option<()> {
        let known = &mut Rc::get_mut(&mut self.objects)?.node_images;
        names.iter().for_each(|name| _ = known.remove(*name));
        known.extend(Union::of(all.iter().filter(|image| names.contains(&image.name))).agreed());
        Some(())
    }
}
