//! Numbers the objects of a run, so that one object has one row on all its clusters.

use podfate_api::Position;

use super::outline::{Object, Outline};
use crate::base::prelude::*;

/// Each object's row in the report. A chart may make an object for one cluster that it does not for another.
#[derive(Default)]
pub(super) struct Rows {
    count: usize,
    by_place: BTreeMap<(usize, usize), usize>,
    /// For releases that are rendered for one cluster: by what names the release and the object, and its occurrence.
    by_name: BTreeMap<(String, usize), usize>,
}

impl Rows {
    /// Numbers the objects that are judged for one cluster.
    pub fn add(&mut self, outlines: &[Outline], mut judged: Vec<&Object>) {
        judged.sort_by_key(|object| object.at);
        judged.retain(|object| !self.by_place.contains_key(&object.at));
        let mut occurrences: BTreeMap<String, usize> = BTreeMap::new();
        for object in judged {
            let row = match outlines.get(object.at.0).filter(|release| release.given.cluster.is_some()) {
                Some(Outline { environment, given, .. }) => {
                    let name = format!("{:?}", (environment, &given.name, &given.origin, object.identity()));
                    let occurrence = *occurrences.entry(name.clone()).and_modify(|count| *count += 1).or_default();
                    *self.by_name.entry((name, occurrence)).or_insert(self.count)
                }
                None => self.count,
            };
            self.count = self.count.max(row + 1);
            self.by_place.insert(object.at, row);
        }
    }

    pub fn position(&self, object: &Object) -> Position {
        Position {
            row: self.by_place.get(&object.at).copied().unwrap_or_default(),
            release: object.at.0,
            manifest: object.at.1,
        }
    }
}
