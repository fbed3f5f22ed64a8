//! One document as a tree with byte ranges.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use crate::outline::Outline;
use crate::packed::Packed;
use crate::scalar::Scalar;

/// What a node is taken to cost beside its text, when aliases are weighed.
const NODE_BYTES: usize = 16;

/// A value with its place in the text. Cloning is shallow, so an alias costs nothing until the tree is written out.
#[derive(Clone)]
pub(crate) struct Node<'a> {
    pub value: Value<'a>,
    pub range: Range<usize>,
    /// Its size in bytes, with aliases expanded.
    pub weight: usize,
    pub height: usize,
    pub has_alias: bool,
}

#[derive(Clone)]
pub(crate) enum Value<'a> {
    Scalar(Scalar<'a>),
    List(Rc<[Node<'a>]>),
    Map(Rc<[Entry<'a>]>),
    /// An item of a List, already written out, so that a large dump never stands in memory as a tree.
    Packed(Rc<Packed>),
}

#[derive(Clone)]
pub(crate) struct Entry<'a> {
    pub key: Cow<'a, str>,
    pub key_range: Range<usize>,
    pub value: Node<'a>,
}

impl<'a> Node<'a> {
    pub fn scalar(scalar: Scalar<'a>, range: Range<usize>) -> Self {
        Node { value: Value::Scalar(scalar), weight: NODE_BYTES + range.len(), range, height: 0, has_alias: false }
    }

    pub fn get(&self, key: &str) -> Option<&Node<'a>> {
        let Value::Map(entries) = &self.value else { return None };
        entries.iter().find(|entry| entry.key == key).map(|entry| &entry.value)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        match &self.get(key)?.value {
            Value::Scalar(Scalar::Text(text)) if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    /// Where each of its fields stands in the text.
    pub fn outline(&self) -> Outline {
        let of_entry = |entry: &Entry| Outline {
            key: Some((entry.key.as_ref().into(), entry.key_range.clone())),
            ..entry.value.outline()
        };
        let children = match &self.value {
            Value::List(items) => items.iter().map(Node::outline).collect(),
            Value::Map(entries) => entries.iter().map(of_entry).collect(),
            Value::Scalar(_) | Value::Packed(_) => Vec::new(),
        };
        Outline { key: None, value: self.range.clone(), children }
    }

    pub fn write_json(&self, out: &mut Vec<u8>) {
        match &self.value {
            Value::Scalar(scalar) => scalar.write_json(out),
            Value::Packed(packed) => out.extend_from_slice(packed.json.as_str().as_bytes()),
            Value::List(items) => write_each(out, *b"[]", items, Node::write_json),
            Value::Map(entries) => write_each(out, *b"{}", entries, |entry, out| {
                Scalar::Text(Cow::Borrowed(&entry.key)).write_json(out);
                out.push(b':');
                entry.value.write_json(out);
            }),
        }
    }
}

fn write_each<T>(out: &mut Vec<u8>, [open, close]: [u8; 2], items: &[T], write: impl Fn(&T, &mut Vec<u8>)) {
    out.push(open);
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        write(item, out);
    }
    out.push(close);
}
