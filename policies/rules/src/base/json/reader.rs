//! A deserializer that reads as the API server does: null is the zero value, and quantities must parse.
//! It knows where it is, so errors and misspelt fields come with their path.

use core::cell::RefCell;
use core::fmt;

use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};
use serde_json::Value;

use super::mismatch::{mismatch, mismatch_without_value};
use crate::base::InputError;
use crate::base::near_miss::{self, Typo};
use crate::base::prelude::*;
use crate::base::quantity;

/// The most items in a list. Typed items are far larger than their JSON, so a list is counted before it is read.
const MAX_LIST_ITEMS: usize = 20_000;

pub(crate) fn read_noting_typos<T: DeserializeOwned>(
    value: &Value,
    base: FieldPath,
) -> Result<(T, Vec<Typo>), InputError> {
    let typos = RefCell::default();
    Ok((read_within(value, base, false, Some(&typos))?, typos.into_inner()))
}

/// Reads `value` as the API server would. Errors name their field below `base`.
pub(crate) fn read<T: DeserializeOwned>(value: &Value, base: FieldPath) -> Result<T, InputError> {
    read_within(value, base, false, None)
}

/// Reads a request. Null stands for an absent key, and a list may be as long as the whole input.
pub(super) fn read_argument<T: DeserializeOwned>(value: &Value) -> Result<T, InputError> {
    read_within(value, FieldPath::ROOT, true, None)
}

fn read_within<T: DeserializeOwned>(
    value: &Value,
    base: FieldPath,
    is_request: bool,
    typos: Option<&RefCell<Vec<Typo>>>,
) -> Result<T, InputError> {
    let read = T::deserialize(Reader { value, path: &Path::Base(&base), typos, is_request });
    read.map_err(|Error { field, missing, message }| {
        InputError::new(missing.into_iter().fold(field.unwrap_or(base), FieldPath::then), message)
    })
}

enum Path<'a> {
    Base(&'a FieldPath),
    Key(&'a Path<'a>, &'a str),
    Index(&'a Path<'a>, usize),
}

impl Path<'_> {
    /// Storage drivers take passwords there.
    fn is_in_volume_options(&self) -> bool {
        match self {
            Self::Base(_) => false,
            Self::Key(_, "mountOptions" | "volumeAttributes") | Self::Key(Self::Key(_, "flexVolume"), "options") => {
                true
            }
            Self::Key(parent, _) | Self::Index(parent, _) => parent.is_in_volume_options(),
        }
    }

    fn spell(&self) -> FieldPath {
        match self {
            Self::Base(base) => (*base).clone(),
            Self::Key(parent, key) => parent.spell().then(*key),
            Self::Index(parent, index) => parent.spell().then(*index),
        }
    }
}

#[derive(Debug)]
struct Error {
    field: Option<FieldPath>,
    /// The key that is absent from the mapping at `field`.
    missing: Option<&'static str>,
    message: String,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl core::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self { field: None, missing: None, message: message.to_string() }
    }

    fn missing_field(key: &'static str) -> Self {
        Self { field: None, missing: Some(key), message: format!("missing field `{key}`") }
    }
}

impl Error {
    #[cold]
    fn at(self, path: &Path) -> Self {
        Self { field: self.field.or_else(|| Some(path.spell())), ..self }
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    value: &'a Value,
    path: &'a Path<'a>,
    typos: Option<&'a RefCell<Vec<Typo>>>,
    is_request: bool,
}

impl<'a> Reader<'a> {
    #[cold]
    fn mismatch(&self, expected: &str) -> Error {
        let words = if self.path.is_in_volume_options() { mismatch_without_value } else { mismatch };
        de::Error::custom(words(expected, self.value))
    }

    fn fields(self) -> Result<Fields<'a>, Error> {
        match self.value {
            Value::Object(fields) => Ok(Fields { parent: self, rest: Some(fields.iter()), current: None }),
            Value::Null => Ok(Fields { parent: self, rest: None, current: None }),
            _ => Err(self.mismatch("a mapping")),
        }
    }

    #[inline(never)]
    fn struct_fields(self, workload: &str, known: &[&str]) -> Result<Fields<'a>, Error> {
        let Some(typos) = self.typos else { return self.fields() };
        let keys = self.value.as_object().into_iter().flat_map(|fields| fields.keys());
        for key in keys.filter(|key| !known.contains(&key.as_str())) {
            let field = Path::Key(self.path, key).spell();
            typos.borrow_mut().push(Typo { field, advice: near_miss::advice(workload, key, known) });
        }
        self.fields()
    }

    fn integer(self) -> Result<i64, Error> {
        let whole = |number: f64| Some(number as i64).filter(|whole| *whole as f64 == number && *whole != i64::MAX);
        match self.value {
            Value::Null => Ok(0),
            value => value.as_i64().or_else(|| whole(value.as_f64()?)).ok_or_else(|| self.mismatch("a whole number")),
        }
    }

    fn quantity(self) -> Result<String, Error> {
        let text = match self.value {
            Value::Null => "0".into(),
            Value::Number(number) => number.to_string(),
            Value::String(text) => text.trim().into(),
            _ => String::new(),
        };
        quantity::parse(&text).map(|_| text).ok_or_else(|| self.mismatch("a quantity such as 250m, 2 or 512Mi"))
    }
}

macro_rules! integers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.visit_i64(self.integer()?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Number(number) => match (number.as_i64(), number.as_u64()) {
                (Some(signed), _) => visitor.visit_i64(signed),
                (_, Some(unsigned)) => visitor.visit_u64(unsigned),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => visitor.visit_str(text),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Null => visitor.visit_bool(false),
            _ => Err(self.mismatch("true or false")),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::String(text) => visitor.visit_str(text),
            Value::Null => visitor.visit_str(""),
            _ => Err(self.mismatch("a string")),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Error> {
        match name {
            "Quantity" => visitor.visit_string(self.quantity()?),
            // serde_json's name for text that stays text.
            _ if name.ends_with("RawValue") => {
                self.value.clone().deserialize_newtype_struct(name, visitor).map_err(de::Error::custom)
            }
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let items = match self.value {
            Value::Array(items) if !self.is_request && items.len() > MAX_LIST_ITEMS => {
                return Err(de::Error::custom(format_args!("{} items; the limit is {MAX_LIST_ITEMS}", items.len())));
            }
            Value::Array(items) => items.as_slice(),
            Value::Null => &[],
            _ => return Err(self.mismatch("a list")),
        };
        visitor.visit_seq(Items { parent: self, rest: items.iter().enumerate() })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(self.fields()?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_map(self.struct_fields(name, known)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.value {
            Value::String(word) => visitor.visit_enum(word.as_str().into_deserializer()),
            Value::Object(case) if case.len() == 1 => {
                visitor.visit_enum(de::value::MapAccessDeserializer::new(self.fields()?))
            }
            _ => Err(self.mismatch("a string")),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    integers!(deserialize_i32 deserialize_i64 deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);

    serde::forward_to_deserialize_any! {
        i8 i16 f32 f64 char bytes byte_buf unit unit_struct tuple tuple_struct identifier
    }
}

struct Items<'a> {
    parent: Reader<'a>,
    rest: core::iter::Enumerate<core::slice::Iter<'a, Value>>,
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Error> {
        let Some((index, value)) = self.rest.next() else { return Ok(None) };
        let path = &Path::Index(self.parent.path, index);
        seed.deserialize(Reader { value, path, ..self.parent }).map(Some).map_err(|error| error.at(path))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len())
    }
}

struct Fields<'a> {
    parent: Reader<'a>,
    rest: Option<serde_json::map::Iter<'a>>,
    current: Option<(&'a String, &'a Value)>,
}

impl<'de> de::MapAccess<'de> for Fields<'_> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Error> {
        let is_given = |(_, value): &(_, &Value)| !(self.parent.is_request && value.is_null());
        self.current = self.rest.as_mut().and_then(|rest| rest.find(is_given));
        let Some((key, _)) = self.current else { return Ok(None) };
        let read = seed.deserialize(de::value::StrDeserializer::<Error>::new(key));
        read.map(Some).map_err(|error| error.at(&Path::Key(self.parent.path, key)))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        let (key, value) = self.current.take().ok_or_else(|| de::Error::custom("a value without a key"))?;
        let path = &Path::Key(self.parent.path, key);
        seed.deserialize(Reader { value, path, ..self.parent }).map_err(|error| error.at(path))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn spec(value: &Value) -> Result<(v1::PodSpec, Vec<Typo>), InputError> {
        read_noting_typos(value, path!(spec))
    }

    #[test]
    fn null_is_the_zero_value() {
        let container = json!({"args": [null], "resources": {"limits": {"cpu": null, "memory": 1.5}}});
        let (spec, _) = spec(&json!({"nodeSelector": {"a": null}, "containers": [container]})).unwrap();
        assert_eq!(spec.node_selector.entry_of("a").unwrap(), "");
        assert_eq!(spec.containers[0].args.items(), [""]);
        let limits = spec.containers[0].resources.clone().unwrap().limits.unwrap();
        assert_eq!((limits["cpu"].0.as_str(), limits["memory"].0.as_str()), ("0", "1.5"));
    }

    #[test]
    fn errors_name_the_field_and_the_cause() {
        for (value, field, message) in [
            (
                json!({"nodeSelector": {"a.b/c": true}}),
                r#"spec.nodeSelector["a.b/c"]"#,
                "expected a string, found the boolean true; put the value in quotes",
            ),
            (
                json!({"containers": [{}, {"resources": {"limits": {"memory": "1GB"}}}]}),
                "spec.containers[1].resources.limits.memory",
                r#"expected a quantity such as 250m, 2 or 512Mi, found the string "1GB""#,
            ),
            (json!({"hostUsers": "false"}), "spec.hostUsers", r#"expected true or false, found the string "false""#),
            (json!({"containers": {}}), "spec.containers", "expected a list, found a mapping"),
            (json!({"priority": 1.5}), "spec.priority", "expected a whole number, found the number 1.5"),
        ] {
            let error = spec(&value).unwrap_err();
            assert_eq!((error.field.to_string(), error.message), (field.into(), message.into()));
        }
    }

    #[test]
    fn unknown_fields_are_noted_and_near_misses_get_advice() {
        let (_, typos) = spec(&json!({"hostuser": false, "someFutureField": 1})).unwrap();
        let near_miss = Typo { field: path!(spec.hostuser), advice: Some("Did you mean `hostUsers`?".into()) };
        assert_eq!(typos, [near_miss, Typo { field: path!(spec.someFutureField), advice: None }]);
    }
}
