//! Adding and negating.

use super::{Context, time};
use crate::prelude::*;
use crate::value::Random;

pub(super) fn overflow() -> Error {
    failed("integer overflow")
}

/// What `+` gives.
pub(crate) fn add<'a>(left: &Value<'a>, right: &Value<'a>, budget: &Budget) -> Result<Value<'a>> {
    Ok(match (left, right) {
        (Value::Int(left), Value::Int(right)) => Value::Int(left.checked_add(*right).ok_or_else(overflow)?),
        (Value::Uint(left), Value::Uint(right)) => {
            Value::Uint(left.checked_add(*right).ok_or_else(|| failed("unsigned integer overflow"))?)
        }
        (Value::Double(left), Value::Double(right)) => Value::Double(left + right),
        (Value::Bytes(left), Value::Bytes(right)) => {
            budget.bytes(left.len() + right.len())?;
            Value::Bytes([&**left, right].concat().into())
        }
        (Value::List(_), Value::List(second)) if second.len() == 0 => left.clone(),
        (Value::List(left), Value::List(right)) => {
            budget.items(left.len() + right.len())?;
            Value::list(left.iter().chain(right.iter()))
        }
        _ => {
            let Some((left, right)) = left.marked().zip(right.marked()) else { return time::sum(left, right) };
            budget.bytes(left.len() + right.len())?;
            Random::from_marked([left, right].concat())
        }
    })
}

pub(super) fn negate<'a>(_: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    match arguments {
        [Value::Int(number)] => number.checked_neg().map(Value::Int).ok_or_else(overflow),
        [Value::Double(number)] => Ok(Value::Double(-number)),
        _ => Err(no_overload()),
    }
}
