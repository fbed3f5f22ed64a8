//! The given volumes that are promised to no claim, filed so that a claim need not try each.

use alloc::rc::Rc;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use super::storage::class_of_volume;
use crate::base::prelude::*;
use crate::base::{json, quantity};

/// Volumes that differ only in their names, labels, paths and sizes. The smallest comes first.
pub(crate) type Lot = [Rc<v1::PersistentVolume>];

#[derive(Debug, Default)]
pub(crate) struct FreeVolumes(BTreeMap<String, OfClass>);

#[derive(Debug, Default)]
struct OfClass {
    lots: Vec<Vec<Rc<v1::PersistentVolume>>>,
    by_label: BTreeMap<(String, String), Vec<Rc<v1::PersistentVolume>>>,
}

impl FreeVolumes {
    pub fn of<'a>(volumes: impl Iterator<Item = &'a Rc<v1::PersistentVolume>>) -> Self {
        let (mut all, mut places) = (Self::default(), BTreeMap::new());
        for volume in volumes {
            let class = all.0.entry(class_of_volume(volume).into()).or_default();
            let Some(spec) = volume.spec.as_ref().filter(|spec| spec.claim_ref.is_none()) else { continue };
            let is_on_the_node = spec.host_path.is_some() || spec.local.is_some();
            let source = (spec.csi.as_ref().map(|csi| &csi.driver), is_on_the_node, spec.nfs.is_some());
            let reach = json::to_text(&spec.node_affinity).unwrap_or_default();
            let likeness = (class_of_volume(volume), &spec.access_modes, &spec.volume_mode, source, reach);
            let place = *places.entry(likeness).or_insert(class.lots.len());
            match class.lots.get_mut(place) {
                Some(lot) => lot.push(volume.clone()),
                None => class.lots.push(vec![volume.clone()]),
            }
            for (key, value) in volume.metadata.labels.entries() {
                class.by_label.entry((key.clone(), value.clone())).or_default().push(volume.clone());
            }
        }
        all.0.values_mut().flat_map(|class| &mut class.lots).for_each(|lot| lot.sort_by_key(|it| size_of(it)));
        all
    }

    /// Whether any volume of the class was given, free or not.
    pub fn has_class(&self, class: &str) -> bool {
        self.0.contains_key(class)
    }

    /// The free volumes of a class. With a `selector`, each that may match it is a lot by itself.
    pub fn lots(&self, class: &str, selector: Option<&LabelSelector>) -> Vec<&Lot> {
        let Some(OfClass { lots, by_label }) = self.0.get(class) else { return Vec::new() };
        let Some(selector) = selector else { return lots.iter().map(Vec::as_slice).collect() };
        let with =
            |(key, value): (&String, &String)| by_label.get(&(key.clone(), value.clone())).map_or(&[][..], |it| it);
        match selector.match_labels.entries().map(with).min_by_key(|volumes| volumes.len()) {
            Some(fewest) => fewest.chunks(1).collect(),
            None => lots.iter().flat_map(|lot| lot.chunks(1)).collect(),
        }
    }
}

pub(crate) fn size_of(volume: &v1::PersistentVolume) -> i128 {
    volume.spec.as_ref().and_then(|spec| spec.capacity.entry_of("storage")).map_or(0, quantity::milli)
}
