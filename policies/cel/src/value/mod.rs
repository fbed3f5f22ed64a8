//! CEL's values.

mod compare;
mod json;
mod list;
mod map;
mod opaque;
mod random;
mod text;

pub(crate) use compare::{any_of, equal, order};
pub(crate) use list::List;
pub(crate) use map::Map;
pub(crate) use opaque::{Cidr, Identifier, Opaque, Quantity, Semver, Timestamp, Url};
pub(crate) use random::Random;
pub(crate) use text::Text;

use crate::Unknowns;
use crate::prelude::*;

/// How deep the values that an expression builds may nest. Comparing and dropping them recurses.
const DEEPEST: u8 = 32;

/// A value. It borrows from the JSON and the program, and is cheap to clone.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value<'a> {
    /// `null`.
    Null,
    /// A `bool`.
    Bool(bool),
    /// An `int`.
    Int(i64),
    /// A `uint`.
    Uint(u64),
    /// A `double`.
    Double(f64),
    /// A `string` that is wholly known.
    String(Text<'a>),
    /// A `string` with random parts.
    Random(Rc<Random>),
    /// `bytes`.
    Bytes(Rc<[u8]>),
    /// A `list`.
    List(List<'a>),
    /// A `map`, or an object such as `JSONPatch{...}`.
    Map(Map<'a>),
    /// An `optional`.
    Optional(Option<Rc<Value<'a>>>),
    /// A type, by its name.
    Type(&'a str),
    /// A duration in nanoseconds.
    Duration(i64),
    /// A value of one of the libraries' types, such as a quantity.
    Opaque(Rc<Opaque>),
    /// A value that is not known, and why. Reading it from a name, list or map gives `Error::Unknown`.
    Unknown(&'a str),
}

impl<'a> Value<'a> {
    /// `null`.
    pub fn null() -> Self {
        Self::Null
    }

    /// JSON as a value, without a copy. There is also `From` for `bool`, `i64`, `&str` and `String`.
    pub fn json(json: &'a Json) -> Self {
        json::view(json, None)
    }

    /// JSON of which some parts are not known.
    pub fn partly_known(json: &'a Json, unknowns: &'a Unknowns) -> Self {
        json::view(json, Some(unknowns))
    }

    /// A value that is not known, such as `authorizer`. Whatever hangs on it is `Error::Unknown(why)`.
    pub fn unknown(why: &'a str) -> Self {
        Self::Unknown(why)
    }

    /// A list of these items.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(List::new(items.into_iter().collect()))
    }

    /// A map with these entries, whose keys must differ.
    pub fn map(entries: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Self::Map(Map::new(entries.into_iter().map(|(key, value)| (key.into(), value)).collect(), None, None))
    }

    /// A map that gives `default` for any other key, as `device.attributes` does for a domain that it lacks.
    pub fn map_with_default(entries: impl IntoIterator<Item = (&'a str, Self)>, default: Self) -> Self {
        Self::Map(Map::new(entries.into_iter().map(|(key, value)| (key.into(), value)).collect(), None, Some(default)))
    }

    /// What `quantity(text)` gives.
    pub fn quantity(text: &str) -> Result<Self> {
        crate::library::parse_quantity(text).map(|quantity| Opaque::Quantity(quantity).into())
    }

    /// What `semver(text)` gives.
    pub fn semver(text: &str) -> Result<Self> {
        crate::library::parse_semver(text).map(|version| Opaque::Semver(version).into())
    }

    /// The value of a `bool`.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// Whether this is `null`.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// The text of a string, with its placeholders if it has random parts.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            Self::Random(random) => Some(random.shown()),
            _ => None,
        }
    }

    /// The type that a literal such as `Object.spec{...}` or `JSONPatch{...}` names. A plain map has none.
    pub fn object_type(&self) -> Option<&str> {
        if let Self::Map(map) = self { map.object_type() } else { None }
    }

    /// The items of a list.
    pub fn items(&self) -> Option<Vec<Self>> {
        if let Self::List(list) = self { Some(list.iter().collect()) } else { None }
    }

    /// The entries of an object, or of a map whose keys are strings.
    pub fn entries(&self) -> Option<Vec<(String, Self)>> {
        let Self::Map(map) = self else { return None };
        map.iter().map(|(key, value)| Some((key.as_str()?.into(), value))).collect()
    }

    /// The value as JSON, objects as maps. Random parts keep their placeholders, and an unknown part is an error.
    pub fn to_json(&self) -> Result<Json> {
        json::copy(self, &Budget::new(crate::budget::EXPRESSION_STEPS))
    }

    /// The name of the value's type, as `type()` gives it.
    pub fn type_name(&self) -> &'a str {
        match self {
            Self::Null => "null_type",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Uint(_) => "uint",
            Self::Double(_) => "double",
            Self::String(_) | Self::Random(_) => "string",
            Self::Bytes(_) => "bytes",
            Self::List(_) => "list",
            Self::Map(map) => map.object_type().unwrap_or("map"),
            Self::Optional(_) => "optional_type",
            Self::Type(_) => "type",
            Self::Duration(_) => "google.protobuf.Duration",
            Self::Opaque(opaque) => opaque.type_name(),
            Self::Unknown(_) => "dyn",
        }
    }

    /// The value, or the error for reading one that is not known.
    #[inline]
    pub(crate) fn known(self) -> Result<Self> {
        if let Self::Unknown(why) = self { Err(unknown(why)) } else { Ok(self) }
    }

    pub(crate) fn optional(value: Option<Self>) -> Self {
        Self::Optional(value.map(Rc::new))
    }

    pub(crate) fn opaque(&self) -> Option<&Opaque> {
        if let Self::Opaque(opaque) = self { Some(opaque) } else { None }
    }

    /// The text of a string, in which each random character is marked.
    pub(crate) fn marked(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            Self::Random(random) => Some(random.marked()),
            _ => None,
        }
    }

    /// The error for a value that a function cannot work with. With a random part it could, if only that were known.
    pub(crate) fn unfit(&self) -> Error {
        match self {
            Self::Random(_) => Random::doubt(),
            Self::Unknown(why) => unknown(*why),
            _ => no_overload(),
        }
    }

    fn depth(&self) -> u8 {
        match self {
            Self::List(list) => list.depth(),
            Self::Map(map) => map.depth(),
            Self::Optional(Some(value)) => value.depth().saturating_add(1),
            _ => 0,
        }
    }

    /// The value, unless it nests too deeply.
    pub(crate) fn bounded(self) -> Result<Self> {
        if self.depth() > DEEPEST { Err(unknown("a value that is nested too deeply")) } else { Ok(self) }
    }
}

/// The depth of a list or map that holds these values.
fn depth_around<'v, 'a: 'v>(values: impl Iterator<Item = &'v Value<'a>>) -> u8 {
    values.map(Value::depth).max().unwrap_or(0).saturating_add(1)
}

impl From<bool> for Value<'_> {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<i64> for Value<'_> {
    fn from(value: i64) -> Self {
        Self::Int(value)
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Self::String(Text::Shared(text.into()))
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::String(Text::Borrowed(text))
    }
}

impl From<Opaque> for Value<'_> {
    fn from(opaque: Opaque) -> Self {
        Self::Opaque(Rc::new(opaque))
    }
}
