//! Equality and order.

use core::cmp::Ordering;

use super::{Opaque, Random};
use crate::prelude::*;

/// Whether any of the results is true. One that is outweighs every error.
pub(crate) fn any_of(results: impl Iterator<Item = Result<bool>>, budget: &Budget) -> Result<bool> {
    let mut error = None;
    for result in results {
        budget.spend(1)?;
        match result {
            Ok(true) => return Ok(true),
            Ok(false) => {}
            Err(other) => other.keep_in(&mut error),
        }
    }
    error.map_or(Ok(false), Err)
}

/// Whether two values are equal. Numbers are compared across their types, and other values of different types differ.
pub(crate) fn equal(left: &Value, right: &Value, budget: &Budget) -> Result<bool> {
    use Value::*;
    budget.spend(1)?;
    Ok(match (left, right) {
        (String(left), String(right)) => {
            budget.bytes(left.len().min(right.len()))?;
            **left == **right
        }
        (Unknown(why), _) | (_, Unknown(why)) => return Err(unknown(*why)),
        (Null, Null) | (Optional(None), Optional(None)) => true,
        (Bool(left), Bool(right)) => left == right,
        (Int(_) | Uint(_) | Double(_), _) => order_numbers(left, right) == Some(Ordering::Equal),
        (String(_) | Random(_), _) => return equal_texts(left, right, budget),
        (Bytes(left), Bytes(right)) => {
            budget.bytes(left.len())?;
            left == right
        }
        (List(left), List(right)) => {
            let differences = left.iter().zip(right.iter()).map(|(left, right)| Ok(!equal(&left, &right, budget)?));
            left.len() == right.len() && !any_of(differences, budget)?
        }
        (Map(left), Map(right)) => {
            let differs = |(key, value)| match right.get(&key, budget)? {
                Some(other) => Ok(!equal(&value, &other, budget)?),
                None => Ok(true),
            };
            left.len()? == right.len()? && !any_of(left.iter().map(differs), budget)?
        }
        (Optional(Some(left)), Optional(Some(right))) => equal(left, right, budget)?,
        (Type(left), Type(right)) => left == right,
        (Duration(left), Duration(right)) => left == right,
        (Opaque(left), Opaque(right)) => {
            budget.bytes(left.size())?;
            left == right
        }
        _ => false,
    })
}

fn equal_texts(left: &Value, right: &Value, budget: &Budget) -> Result<bool> {
    let Some((left, right)) = left.marked().zip(right.marked()) else { return Ok(false) };
    budget.bytes(left.len() + right.len())?;
    Random::equal(left, right)
}

fn order_numbers(left: &Value, right: &Value) -> Option<Ordering> {
    let whole = |value: &Value| match *value {
        Value::Int(number) => Some(i128::from(number)),
        Value::Uint(number) => Some(i128::from(number)),
        _ => None,
    };
    match (left, right) {
        (Value::Int(left), Value::Int(right)) => Some(left.cmp(right)),
        (Value::Double(left), Value::Double(right)) => left.partial_cmp(right),
        (Value::Double(left), _) => left.partial_cmp(&(whole(right)? as f64)),
        (_, Value::Double(right)) => (whole(left)? as f64).partial_cmp(right),
        _ => Some(whole(left)?.cmp(&whole(right)?)),
    }
}

/// The order of two values, as `<` has it.
pub(crate) fn order(left: &Value, right: &Value, budget: &Budget) -> Result<Ordering> {
    budget.spend(1)?;
    let order_bytes = |left: &[u8], right: &[u8]| budget.bytes(left.len().min(right.len())).map(|()| left.cmp(right));
    match (left, right) {
        (Value::Int(_) | Value::Uint(_) | Value::Double(_), Value::Int(_) | Value::Uint(_) | Value::Double(_)) => {
            order_numbers(left, right).ok_or_else(|| failed("NaN values cannot be ordered"))
        }
        (Value::Bool(left), Value::Bool(right)) => Ok(left.cmp(right)),
        (Value::String(left), Value::String(right)) => order_bytes(left.as_bytes(), right.as_bytes()),
        (Value::Bytes(left), Value::Bytes(right)) => order_bytes(left, right),
        (Value::Duration(left), Value::Duration(right)) => Ok(left.cmp(right)),
        (Value::Random(_) | Value::Unknown(_), _) => Err(left.unfit()),
        _ => match (left.opaque(), right.opaque()) {
            (Some(Opaque::Timestamp(left)), Some(Opaque::Timestamp(right))) => Ok(left.utc.cmp(&right.utc)),
            _ => Err(right.unfit()),
        },
    }
}
