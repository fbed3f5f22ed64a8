//! The table of types, which `tests/apidiff/schema.py` writes.
//!
//! A line of `types.txt` is a struct and its fields, each as `name=shape`. A `+` before the shape means that the field
//! is always written, and a `*` that it is a pointer. `[T]` is a list, followed by its keys, and `{T}` a map. A `!` marks
//! what is atomic.

use serde_json::{Map, Value};

use super::defaults;
use crate::base::prelude::*;

const TYPES: &str = include_str!("types.txt");

/// The type of a field or of a list's item.
#[derive(Debug)]
pub(crate) enum Shape {
    Text,
    Flag,
    /// An integer with this many bits.
    Integer(u32),
    Quantity,
    IntOrString,
    Time,
    /// A type that the table does not describe.
    Any,
    Struct {
        index: usize,
        is_atomic: bool,
    },
    List(Box<Self>, Merge),
    Map {
        item: Box<Self>,
        is_atomic: bool,
    },
}

/// How server-side apply merges a list.
#[derive(Debug)]
pub(crate) enum Merge {
    Atomic,
    Set,
    ByKeys(Vec<&'static str>),
}

#[derive(Debug)]
pub(crate) struct Field {
    pub shape: Shape,
    /// Whether a zero value differs from an absent one.
    pub is_pointer: bool,
}

#[derive(Debug)]
pub(crate) struct Struct {
    pub name: &'static str,
    pub fields: BTreeMap<&'static str, Field>,
    /// What stands in place of an absent field: its default, or the zero value of one that is always written.
    pub fills: BTreeMap<&'static str, Value>,
}

/// Every struct that a built-in workload may hold. The default has none.
#[derive(Debug, Default)]
pub(crate) struct Schema(Vec<Struct>);

impl Schema {
    pub fn load() -> Self {
        let lines = || TYPES.lines().map(|line| line.split_once(' ').unwrap_or((line, "")));
        let names = Vec::from_iter(lines().map(|(name, _)| name));
        let read = |(name, spelt): (&'static str, &'static str)| {
            let (mut fields, mut fills) = (BTreeMap::new(), BTreeMap::new());
            for (key, spelt) in spelt.split(' ').filter_map(|field| field.split_once('=')) {
                let shape = read_shape(spelt.trim_start_matches(['+', '*']), &names);
                let is_pointer = spelt.contains('*');
                if spelt.starts_with('+') {
                    fills.insert(key, if is_pointer { Value::Null } else { shape.zero() });
                }
                fields.insert(key, Field { shape, is_pointer });
            }
            fills.extend(defaults::constants(name));
            Struct { name, fields, fills }
        };
        Self(lines().map(read).collect())
    }

    /// The shape of a whole object of this kind.
    pub fn of_kind(&self, kind: &str) -> Shape {
        let index = self.0.binary_search_by_key(&kind, |it| it.name);
        index.map_or(Shape::Any, |index| Shape::Struct { index, is_atomic: false })
    }

    /// The struct that a shape names, if it is one.
    pub fn struct_of(&self, shape: &Shape) -> Option<&Struct> {
        if let Shape::Struct { index, .. } = shape { self.0.get(*index) } else { None }
    }

    /// The shape of a struct's field or of a map's entry.
    pub fn below<'a>(&'a self, shape: &'a Shape, key: &str) -> Option<&'a Shape> {
        match shape {
            Shape::Map { item, .. } => Some(item),
            Shape::Any => Some(shape),
            _ => Some(&self.struct_of(shape)?.fields.get(key)?.shape),
        }
    }
}

impl Shape {
    /// Go's zero value, as JSON.
    pub fn zero(&self) -> Value {
        match self {
            Self::Text => "".into(),
            Self::Flag => false.into(),
            Self::Integer(_) | Self::IntOrString => 0.into(),
            Self::Quantity => "0".into(),
            Self::Struct { .. } => Map::new().into(),
            Self::Time | Self::Any | Self::List(..) | Self::Map { .. } => Value::Null,
        }
    }

    /// Whether server-side apply replaces it as a whole.
    pub fn is_atomic(&self) -> bool {
        matches!(
            self,
            Self::Struct { is_atomic: true, .. } | Self::Map { is_atomic: true, .. } | Self::List(_, Merge::Atomic)
        )
    }
}

fn read_shape(spelt: &'static str, names: &[&str]) -> Shape {
    if let Some((item, keys)) = spelt.strip_prefix('[').and_then(|rest| rest.rsplit_once(']')) {
        let merge = match keys {
            "!" => Merge::Atomic,
            "" => Merge::Set,
            keys => Merge::ByKeys(keys.split(',').collect()),
        };
        return Shape::List(read_shape(item, names).into(), merge);
    }
    let (name, is_atomic) = (spelt.trim_end_matches('!'), spelt.ends_with('!'));
    if let Some(item) = name.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
        return Shape::Map { item: read_shape(item, names).into(), is_atomic };
    }
    match name {
        "s" => Shape::Text,
        "b" => Shape::Flag,
        "i" => Shape::Integer(32),
        "l" => Shape::Integer(64),
        "q" => Shape::Quantity,
        "n" => Shape::IntOrString,
        "t" => Shape::Time,
        _ => names.binary_search(&name).map_or(Shape::Any, |index| Shape::Struct { index, is_atomic }),
    }
}

#[test]
fn every_default_is_of_a_field_that_exists() {
    let schema = Schema::load();
    assert!(schema.0.is_sorted_by_key(|it| it.name));
    for (name, _, fields) in defaults::CONSTANTS {
        let known = schema.struct_of(&schema.of_kind(name)).unwrap();
        let keys = Vec::from_iter(defaults::constants(name).map(|(key, _)| key));
        assert_eq!(keys.len(), fields.split(' ').count(), "{name}");
        assert!(keys.iter().all(|key| known.fields.contains_key(key)), "{name}");
    }
}
