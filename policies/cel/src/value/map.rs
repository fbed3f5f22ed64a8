//! Maps, and the objects that literals such as `Object{...}` make.

use super::{Random, depth_around, equal, json};
use crate::Unknowns;
use crate::prelude::*;

/// A map that lies in the input, or that an expression has built.
#[derive(Clone, Debug)]
pub enum Map<'a> {
    Json(&'a serde_json::Map<String, Json>, Option<&'a Unknowns>),
    Built(Rc<Entries<'a>>),
}

#[derive(Debug)]
pub struct Entries<'a> {
    entries: Vec<(Value<'a>, Value<'a>)>,
    object_type: Option<&'a str>,
    /// The value of every other key.
    default: Option<Value<'a>>,
    depth: u8,
}

impl<'a> Map<'a> {
    pub(crate) fn new(
        entries: Vec<(Value<'a>, Value<'a>)>,
        object_type: Option<&'a str>,
        default: Option<Value<'a>>,
    ) -> Self {
        let depth = depth_around(entries.iter().flat_map(|(key, value)| [key, value]));
        Self::Built(Rc::new(Entries { entries, object_type, default, depth }))
    }

    /// The number of entries. It is an error if a key may or may not be there, so ask before going through them.
    pub(crate) fn len(&self) -> Result<usize> {
        match self {
            Self::Json(map, marks) => match marks.and_then(Unknowns::doubt_about_keys) {
                Some(why) => Err(unknown(why)),
                None => Ok(map.len()),
            },
            Self::Built(built) => Ok(built.entries.len()),
        }
    }

    /// A field's value, which may be `Value::Unknown`.
    #[inline]
    pub(crate) fn field(&self, name: &str, budget: &Budget) -> Result<Option<Value<'a>>> {
        match self {
            Self::Json(map, None) => Ok(map.get(name).map(|value| json::view(value, None))),
            Self::Json(map, Some(marks)) => match marks.at_key(name) {
                Some(Unknowns { why: Some(why), may_be_absent: true, .. }) => Err(unknown(why)),
                marks => Ok(map.get(name).map(|value| json::view(value, marks))),
            },
            Self::Built(built) => built.get(&name.into(), budget),
        }
    }

    /// A key's value, which may be `Value::Unknown`.
    pub(crate) fn get(&self, key: &Value, budget: &Budget) -> Result<Option<Value<'a>>> {
        match (self, key) {
            (Self::Built(built), _) => built.get(key, budget),
            (_, Value::String(name)) => self.field(name, budget),
            (Self::Json(map, _), Value::Random(random)) => {
                budget.bytes(self.len()?.saturating_mul(random.marked().len()))?;
                let may_be_there = map.keys().any(|name| Random::equal(name, random.marked()) != Ok(false));
                if may_be_there { Err(Random::doubt()) } else { Ok(None) }
            }
            _ => Ok(None),
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Value<'a>, Value<'a>)> {
        let (input, marks, built) = match self {
            Self::Json(map, marks) => (Some(*map), *marks, None),
            Self::Built(built) => (None, None, Some(&built.entries)),
        };
        let view = move |(key, value): (&'a String, &'a Json)| {
            (key.as_str().into(), json::view(value, marks.and_then(|marks| marks.at_key(key))))
        };
        input.into_iter().flatten().map(view).chain(built.into_iter().flatten().cloned())
    }

    pub(crate) fn object_type(&self) -> Option<&'a str> {
        if let Self::Built(built) = self { built.object_type } else { None }
    }

    pub(super) fn depth(&self) -> u8 {
        if let Self::Built(built) = self { built.depth } else { 0 }
    }

    /// Where a key is among entries.
    pub(crate) fn position(entries: &[(Value, Value)], key: &Value, budget: &Budget) -> Result<Option<usize>> {
        for (index, (other, _)) in entries.iter().enumerate() {
            if equal(other, key, budget)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}

impl<'a> Entries<'a> {
    fn get(&self, key: &Value, budget: &Budget) -> Result<Option<Value<'a>>> {
        let entry = Map::position(&self.entries, key, budget)?.and_then(|index| self.entries.get(index));
        Ok(entry.map(|(_, value)| value).or(self.default.as_ref()).cloned())
    }
}
