//! Builds a document's tree from its nodes, for the YAML and the JSON reader.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use crate::fault::Fault;
use crate::limits::NESTING;
use crate::lists::{is_list, pack_item};
use crate::scalar::Scalar;
use crate::tree::{Entry, Node, Value};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    List,
    Map,
}

enum Key<'a> {
    Named(Cow<'a, str>, Range<usize>),
    Merge,
}

/// A collection that has not ended yet.
struct Open<'a> {
    shape: Shape,
    range: Range<usize>,
    /// Where its children begin in the builder's `items` or `entries`.
    first_child: usize,
    key: Option<Key<'a>>,
}

/// Takes a document's nodes in reading order.
#[derive(Default)]
pub(crate) struct Builder<'a> {
    open: Vec<Open<'a>>,
    items: Vec<Node<'a>>,
    entries: Vec<Entry<'a>>,
    packs_items: bool,
    pub root: Option<Node<'a>>,
}

impl<'a> Builder<'a> {
    pub fn packing_items() -> Self {
        Builder { packs_items: true, ..Builder::default() }
    }

    pub fn awaits_key(&self) -> bool {
        self.open.last().is_some_and(|open| open.shape == Shape::Map && open.key.is_none())
    }

    pub fn open(&mut self, shape: Shape, at: usize) -> Result<(), Fault> {
        self.check_nesting(1, at)?;
        let first_child = if shape == Shape::Map { self.entries.len() } else { self.items.len() };
        self.open.push(Open { shape, range: at..at, first_child, key: None });
        Ok(())
    }

    /// Ends the innermost collection, at `end` or else with its last child. The caller then adds it.
    pub fn close(&mut self, end: Option<usize>) -> Node<'a> {
        let open = self.open.pop().expect("parsers close only what they opened");
        let mut node = Node::scalar(Scalar::Null, 0..0);
        node.range = open.range.start..end.unwrap_or(open.range.end);
        node.height = 1;
        let mut absorb = |child: &Node, key: &str| {
            node.weight += child.weight + key.len();
            node.height = node.height.max(child.height + 1);
            node.has_alias |= child.has_alias;
        };
        node.value = match open.shape {
            Shape::List => {
                self.items[open.first_child..].iter().for_each(|item| absorb(item, ""));
                Value::List(self.items.drain(open.first_child..).collect())
            }
            Shape::Map => {
                self.entries[open.first_child..].iter().for_each(|entry| absorb(&entry.value, &entry.key));
                Value::Map(last_of_each_key(self.entries.drain(open.first_child..)))
            }
        };
        node
    }

    /// Adds YAML's merge key, `<<`.
    pub fn add_merge_key(&mut self) {
        if let Some(open) = self.open.last_mut() {
            open.key = Some(Key::Merge);
        }
    }

    pub fn add(&mut self, mut node: Node<'a>) -> Result<(), Fault> {
        let at = node.range.start;
        self.check_nesting(node.height, at)?;
        if self.is_at_list_item() && matches!(node.value, Value::Map(_)) && !is_list(&node) {
            node.value = Value::Packed(Rc::new(pack_item(&node)));
        }
        let Some(parent) = self.open.last_mut() else {
            self.root = Some(node);
            return Ok(());
        };
        parent.range.end = parent.range.end.max(node.range.end);
        match (parent.shape, parent.key.take(), &node.value) {
            (Shape::Map, None, Value::Scalar(scalar)) => {
                let key = scalar.clone().into_key().map_err(|message| Fault::new(at, message))?;
                parent.key = Some(Key::Named(key, node.range));
            }
            (Shape::Map, None, _) => return Err(Fault::new(at, "a key must be text, not a mapping or a list")),
            (_, _, Value::Scalar(Scalar::Float(value))) if !value.is_finite() => {
                return Err(Fault::new(at, "JSON, and so Kubernetes, has no such number; put it in quotes"));
            }
            (Shape::List, ..) => self.items.push(node),
            (_, Some(Key::Named(key, key_range)), _) => self.entries.push(Entry { key, key_range, value: node }),
            // The first of several merged mappings wins, and each wins over the keys above the `<<`.
            (_, Some(Key::Merge), Value::List(maps)) => {
                maps.iter().rev().try_for_each(|map| self.merge(map, node.has_alias))?;
            }
            (_, Some(Key::Merge), _) => self.merge(&node, node.has_alias)?,
        }
        Ok(())
    }

    fn merge(&mut self, map: &Node<'a>, has_alias: bool) -> Result<(), Fault> {
        let Value::Map(entries) = &map.value else {
            return Err(Fault::new(map.range.start, "`<<` needs a mapping or a list of mappings"));
        };
        self.entries.extend(entries.iter().cloned().map(|mut entry| {
            entry.value.has_alias |= has_alias;
            entry
        }));
        Ok(())
    }

    fn is_at_list_item(&self) -> bool {
        self.packs_items
            && matches!(self.open.as_slice(), [Open { key: Some(Key::Named(key, _)), .. }, Open { shape: Shape::List, .. }]
                if key == "items")
    }

    fn check_nesting(&self, more: usize, at: usize) -> Result<(), Fault> {
        if self.open.len() + more > NESTING { Err(Fault::new(at, too_deep())) } else { Ok(()) }
    }
}

pub(crate) fn too_deep() -> String {
    format!("nested deeper than the limit of {NESTING} levels")
}

fn last_of_each_key<'a>(entries: std::vec::Drain<'_, Entry<'a>>) -> Rc<[Entry<'a>]> {
    let all = entries.as_slice();
    // Nearly every mapping is small and has no duplicate; comparing is then cheaper than hashing.
    if all.len() <= 32 && all.iter().enumerate().all(|(at, entry)| all[..at].iter().all(|other| other.key != entry.key))
    {
        return entries.collect();
    }
    let mut seen = HashSet::new();
    let kept: Vec<Entry> = entries.rev().filter(|entry| seen.insert(entry.key.clone())).collect();
    kept.into_iter().rev().collect()
}
