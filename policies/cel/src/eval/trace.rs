//! Which fields of a document an evaluation read, less those that did not decide it.

use alloc::collections::{BTreeMap, BTreeSet};
use core::ops::Range;
use core::ptr;

use super::Evaluator;
use crate::prelude::*;
use crate::value::{List, Map};

/// One step of a path into JSON.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// A key of a map.
    Key(String),
    /// An index into a list.
    Index(usize),
}

/// A map or a list, by its address, and a step into it.
type Field = (usize, Step);

/// The fields of one document that have been read.
pub(crate) struct Trace {
    /// The field that holds each of the document's maps and lists. Values borrow those, so an address tells them apart.
    holders: BTreeMap<usize, Option<Field>>,
    reads: Vec<Field>,
}

fn address<T>(collection: &T) -> usize {
    ptr::from_ref(collection).addr()
}

impl Trace {
    pub(crate) fn within(root: &Json) -> Self {
        let (mut holders, mut waiting) = (BTreeMap::new(), vec![(root, None)]);
        let is_collection = |json: &Json| json.is_object() || json.is_array();
        while let Some((json, holder)) = waiting.pop() {
            if let Json::Object(map) = json {
                holders.insert(address(map), holder);
                let below = map.iter().filter(|(_, value)| is_collection(value));
                waiting.extend(below.map(|(key, value)| (value, Some((address(map), Step::Key(key.clone()))))));
            } else if let Json::Array(items) = json {
                holders.insert(address(items), holder);
                let below = items.iter().enumerate().filter(|(_, item)| is_collection(item));
                waiting.extend(below.map(|(index, item)| (item, Some((address(items), Step::Index(index))))));
            }
        }
        Self { holders, reads: Vec::new() }
    }

    /// The field and those that it lies in, from the inside out.
    fn outwards<'t>(&'t self, field: &'t Field) -> impl Iterator<Item = &'t Field> {
        core::iter::successors(Some(field), |(collection, _)| self.holders.get(collection)?.as_ref())
    }

    /// The path of each field that was read, once, unless it was only passed on the way to another.
    pub(crate) fn into_fields(self) -> Vec<Vec<Step>> {
        let mut covered: BTreeSet<_> = self.reads.iter().flat_map(|field| self.outwards(field).skip(1)).collect();
        let path = |field| {
            let mut path: Vec<_> = self.outwards(field).map(|(_, step)| step.clone()).collect();
            path.reverse();
            path
        };
        self.reads.iter().filter(|field| covered.insert(field)).map(path).collect()
    }

    fn read(&mut self, collection: usize, step: impl FnOnce() -> Step) {
        if self.holders.contains_key(&collection) {
            self.reads.push((collection, step()));
        }
    }
}

impl Evaluator<'_, '_> {
    /// How many fields have been read.
    pub(super) fn reads(&self) -> usize {
        self.trace.as_ref().map_or(0, |trace| trace.reads.len())
    }

    #[inline]
    pub(super) fn read_key(&mut self, map: &Map, key: &str) {
        // Paying for the copy bounds the trace. If that fails, so does the next step.
        if let (Some(trace), Map::Json(map, _)) = (&mut self.trace, map)
            && self.budget.bytes(key.len()).is_ok()
        {
            trace.read(address(*map), || Step::Key(key.into()));
        }
    }

    #[inline]
    pub(super) fn read_item(&mut self, list: &List, index: usize) {
        if let (Some(trace), List::Json(items, _)) = (&mut self.trace, list) {
            trace.read(address(*items), || Step::Index(index));
        }
    }

    /// Drops reads that did not decide.
    pub(super) fn forget(&mut self, reads: Range<usize>) {
        if let Some(trace) = self.trace.as_mut().filter(|trace| trace.reads.get(reads.clone()).is_some()) {
            trace.reads.drain(reads);
        }
    }

    /// Drops the reads of a condition or a range, if what came after it has reads of its own, which say more.
    pub(super) fn prefer_later(&mut self, reads: Range<usize>) {
        if self.reads() > reads.end {
            self.forget(reads);
        }
    }
}
