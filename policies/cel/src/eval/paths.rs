//! Fields, indexes, `has` and the scope's variables.

use core::mem;

use super::Evaluator;
use crate::library::plain_text;
use crate::prelude::*;
use crate::syntax::{Access, Expr, Key};

/// What one step of a path finds.
enum Found<'a> {
    Value(Value<'a>),
    NoField(&'a str),
    NoKey(Value<'a>),
    NoItem(i64),
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn path(&mut self, start: &'a Expr, path: &'a [Access]) -> Result<Value<'a>> {
        let (value, is_optional) = self.follow(start, path, false)?;
        match value {
            Some(value) if !is_optional => value.known(),
            value => Value::optional(value).bounded(),
        }
    }

    pub(super) fn has(&mut self, start: &'a Expr, path: &'a [Access]) -> Result<bool> {
        Ok(self.follow(start, path, true)?.0.is_some())
    }

    /// The value at the end of a path, and whether it is optional, as all is after a `?`.
    fn follow(&mut self, start: &'a Expr, path: &'a [Access], is_test: bool) -> Result<(Option<Value<'a>>, bool)> {
        let (mut value, mut is_optional, path) = match (start, path) {
            (Expr::Name(name), [first, rest @ ..]) if &**name == "variables" && self.scope.get(name).is_none() => {
                (self.variable(&first.key)?, first.is_optional, rest)
            }
            _ => (self.eval(start)?, false, path),
        };
        self.budget.spend(path.len())?;
        for (done, access) in path.iter().enumerate() {
            if let Value::Optional(inner) = value {
                let Some(inner) = inner else { return Ok((None, true)) };
                (value, is_optional) = (Rc::unwrap_or_clone(inner), true);
            }
            is_optional |= access.is_optional;
            value = match self.step(&value, &access.key)? {
                Found::Value(value) => value,
                _ if is_optional || (is_test && done + 1 == path.len()) => return Ok((None, true)),
                Found::NoField(name) => return Err(self.no_such_key(name)),
                Found::NoKey(key) => return Err(self.no_such_key(&plain_text(&key))),
                Found::NoItem(index) => return Err(failed(format!("index out of bounds: {index}"))),
            };
        }
        Ok((Some(value), is_optional))
    }

    fn no_such_key(&self, key: &str) -> Error {
        self.budget.bytes(key.len()).err().unwrap_or_else(|| failed(["no such key: ", key].concat()))
    }

    fn step(&mut self, value: &Value<'a>, key: &'a Key) -> Result<Found<'a>> {
        match (value, key) {
            (Value::Map(map), Key::Field(name)) => {
                self.read_key(map, name);
                Ok(map.field(name, &self.budget)?.map_or(Found::NoField(name), Found::Value))
            }
            (_, Key::Field(name)) => self.index(value, (&**name).into()),
            (_, Key::Index(index)) => self.eval(index).and_then(|index| self.index(value, index)),
        }
    }

    fn index(&mut self, value: &Value<'a>, key: Value<'a>) -> Result<Found<'a>> {
        match value {
            Value::Unknown(why) => Err(unknown(*why)),
            Value::Map(map) => {
                self.budget.bytes(key.as_str().map_or(0, str::len))?;
                key.as_str().into_iter().for_each(|name| self.read_key(map, name));
                Ok(map.get(&key, &self.budget)?.map_or(Found::NoKey(key), Found::Value))
            }
            Value::List(list) => {
                let index = list_index(&key)?;
                let Ok(place) = usize::try_from(index) else { return Ok(Found::NoItem(index)) };
                self.read_item(list, place);
                Ok(list.get(place).map_or(Found::NoItem(index), Found::Value))
            }
            _ => Ok(Found::NoKey(key)),
        }
    }

    /// The value of `variables.NAME`, which is evaluated once for a scope.
    fn variable(&mut self, key: &'a Key) -> Result<Value<'a>> {
        let key = match key {
            Key::Field(name) => (&**name).into(),
            Key::Index(index) => self.eval(index)?,
        };
        let (name, scope) = (key.as_str().unwrap_or_default(), self.scope);
        self.budget.spend(self.visible)?;
        let mut visible = scope.variables.iter().zip(&scope.results).enumerate().take(self.visible);
        let Some((place, ((_, program), kept))) = visible.rfind(|(_, ((other, _), _))| other == name) else {
            return Err(unknown(format!("`variables.{name}`")));
        };
        // A trace has to see the fields that the variable reads.
        if let Some(result) = kept.get().filter(|_| self.trace.is_none()) {
            self.budget.bytes(if let Err(Error::Failed(text)) = result { text.len() } else { 0 })?;
            return result.clone();
        }
        let outer = (
            mem::replace(&mut self.program, program),
            mem::replace(&mut self.visible, place),
            mem::take(&mut self.locals),
        );
        let result = self.eval(&program.root).map_err(|error| match error {
            Error::Failed(text) => failed(format!("composited variable \"{name}\" fails to evaluate: {text}")),
            doubt => doubt,
        });
        (self.program, self.visible, self.locals) = outer;
        // Another expression may have steps enough.
        if self.budget.left() > 0 {
            kept.get_or_init(|| result.clone());
        }
        result
    }
}

fn list_index(key: &Value) -> Result<i64> {
    let index = match *key {
        Value::Int(index) => Some(index),
        Value::Uint(index) => i64::try_from(index).ok(),
        Value::Double(index) => Some(index as i64).filter(|whole| *whole as f64 == index),
        _ => return Err(failed(format!("unsupported index type '{}' in list", key.type_name()))),
    };
    index.ok_or_else(|| failed(format!("unsupported index value {} in list", plain_text(key))))
}
