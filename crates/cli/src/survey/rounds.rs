//! Keeps apart what is never applied together, such as two overlays of one base.

use std::collections::{BTreeSet, HashMap};

use podfate_manifests::Object;

/// Some of the objects, and the manifests that they are applied with.
pub struct Round<'a> {
    /// Indices of the objects to judge.
    pub judged: Vec<usize>,
    pub context: Vec<&'a Object>,
}

/// One round for all, but that a chart or overlay that makes an object that another makes too gets its own.
pub fn of(objects: &[Object]) -> Vec<Round<'_>> {
    let (mut makers, mut rivals) = (HashMap::new(), BTreeSet::new());
    for (object, folder) in objects.iter().filter_map(|object| Some((object, object.rendered_from()?))) {
        let first = *makers.entry((object.kind(), object.namespace(), object.name())).or_insert(folder);
        if first != folder {
            rivals.extend([first, folder]);
        }
    }
    let round_of = |object: &Object| object.rendered_from().and_then(|folder| rivals.get(folder).copied());
    let round = |own: Option<&str>| Round {
        judged: (0..objects.len()).filter(|index| round_of(&objects[*index]) == own).collect(),
        context: objects
            .iter()
            .filter(|object| own.is_none() || round_of(object).is_none_or(|it| Some(it) == own))
            .collect(),
    };
    [None].into_iter().chain(rivals.iter().copied().map(Some)).map(round).collect()
}
