//! Sets a manifest beside the object that it replaces.

use alloc::rc::Rc;

use podfate_api::Novelty;
use serde_json::Value;

use super::{Running, key_of, tools};
use crate::base::json::text_at;
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::engine::expected_pod::TemplatePod;
use crate::engine::options::Options;
use crate::engine::release::Release;
use crate::model::pod::StoredPod;
use crate::model::update::{OldPods, Update};

impl Running {
    /// The update that applying `object` makes, if one of its name runs.
    pub fn update(&self, object: &Value, release: &Release, options: &Options) -> Option<Update> {
        let existing =
            self.get(&key_of(object, options.namespace())).filter(|_| text_at(object, "metadata.uid").is_empty())?;
        let mut update = Update::new(existing.value(), object, release.recreates || tools::is_never_patched(object));
        if existing.delivery.is_none() {
            // The cluster has the value that a placeholder stands for.
            update.differences.retain(|it| !release.unresolved.may_hide(&it.field, &it.new));
        }
        Some(update)
    }

    /// Tells each of an object's templates how it stands to what runs.
    pub fn compare(
        &self,
        templates: &mut [TemplatePod],
        object: &Value,
        release: &Release,
        options: &Options,
        cluster: &Cluster,
    ) {
        let Some(first) = templates.first() else { return };
        if let Some(update) = (!self.is_empty()).then(|| self.update(object, release, options)).flatten() {
            return attach(templates, update, options, cluster);
        }
        let (workload, namespace) = (&first.workload, first.pod.namespace());
        let is_said = options.earlier.is_some()
            || cluster.has_all_workloads(&workload.kind, namespace)
            || (!self.is_empty() && self.shows(&key_of(object, options.namespace())));
        let exists = || cluster.peers.existing.contains(&key_of(object, options.namespace()));
        let novelty = match workload.is_stored() {
            true => Some(Novelty::Unchanged),
            false => (is_said && !exists()).then_some(Novelty::New),
        };
        templates.iter_mut().for_each(|template| template.workload.novelty = novelty);
    }
}

/// Gives each template its update, and the pods that run for it now.
pub(in crate::engine) fn attach(templates: &mut [TemplatePod], update: Update, options: &Options, cluster: &Cluster) {
    let mut earlier = TemplatePod::all(&update.old, options, &Release::submitted()).unwrap_or_default();
    let update = Rc::new(update);
    for TemplatePod { workload, .. } in templates {
        let at = &workload.source.template;
        let is_its = |old: &TemplatePod| {
            old.workload.source.template == *at && old.workload.source.variant == workload.source.variant
        };
        let old = earlier.iter().position(is_its).map(|index| earlier.swap_remove(index));
        if let Some((old, pod)) = old.map(|old| old.unjudged(cluster)) {
            let are_replaced = update.below(at).next().is_some() && !workload.is_a_pod();
            // Where the tool makes the workload anew, the old pods go first.
            let is_remade = update.is_forced && update.below(&path!(spec.selector)).next().is_some();
            let (pod, replicas) = (StoredPod::new(pod), old.replicas());
            workload.old_pods = Some(Rc::new(OldPods { pod, replicas, are_replaced: are_replaced && !is_remade }));
            // An autoscaler has the number that a manifest leaves out.
            if workload.spec.replicas.is_none() && update.is_of_a_stored_object() {
                workload.spec.replicas = old.spec.replicas;
            }
        }
        (workload.novelty, workload.update) = (Some(update.novelty()), Some(update.clone()));
    }
}
