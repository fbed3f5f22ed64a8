//! Lists.

use super::{depth_around, json};
use crate::Unknowns;
use crate::prelude::*;

/// A list that lies in the input, or that an expression has built.
#[derive(Clone, Debug)]
pub enum List<'a> {
    Json(&'a Vec<Json>, Option<&'a Unknowns>),
    Built(Rc<Items<'a>>),
}

#[derive(Debug)]
pub struct Items<'a> {
    items: Vec<Value<'a>>,
    depth: u8,
}

impl<'a> List<'a> {
    pub(crate) fn new(items: Vec<Value<'a>>) -> Self {
        Self::Built(Rc::new(Items { depth: depth_around(items.iter()), items }))
    }

    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Json(items, _) => items.len(),
            Self::Built(built) => built.items.len(),
        }
    }

    /// An item, which may be `Value::Unknown`.
    pub(crate) fn get(&self, index: usize) -> Option<Value<'a>> {
        match self {
            Self::Json(items, marks) => Some(json::view(items.get(index)?, marks.and_then(|it| it.at_index(index)))),
            Self::Built(built) => built.items.get(index).cloned(),
        }
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = Value<'a>> {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    /// A copy of the items, all of which must be known.
    pub(crate) fn known_items(&self, budget: &Budget) -> Result<Vec<Value<'a>>> {
        budget.items(self.len())?;
        self.iter().map(Value::known).collect()
    }

    pub(super) fn depth(&self) -> u8 {
        if let Self::Built(built) = self { built.depth } else { 0 }
    }
}
