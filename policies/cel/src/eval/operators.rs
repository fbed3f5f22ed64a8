//! The operators with two operands.

use core::cmp::Ordering;

use super::Evaluator;
use crate::library::{add, time_difference};
use crate::prelude::*;
use crate::syntax::{Expr, Operator};
use crate::value::{Opaque, any_of, equal, order};

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn binary(&mut self, operator: Operator, [left, right]: &'a [Expr; 2]) -> Result<Value<'a>> {
        let (left, right) = (self.eval(left)?, self.eval(right)?);
        self.operate(operator, &left, &right)
    }

    fn operate(&mut self, operator: Operator, left: &Value<'a>, right: &Value<'a>) -> Result<Value<'a>> {
        let ordered = |holds: fn(Ordering) -> bool| Ok(Value::Bool(holds(order(left, right, &self.budget)?)));
        let result = match operator {
            Operator::Equal if is_incomparable(left, right) => return Err(no_overload()),
            Operator::Equal | Operator::NotEqual => {
                return Ok(Value::Bool(equal(left, right, &self.budget)? == (operator == Operator::Equal)));
            }
            Operator::In => return self.contains(right, left).map(Value::Bool),
            Operator::Less => ordered(Ordering::is_lt),
            Operator::LessOrEqual => ordered(Ordering::is_le),
            Operator::Greater => ordered(Ordering::is_gt),
            Operator::GreaterOrEqual => ordered(Ordering::is_ge),
            Operator::Add => add(left, right, &self.budget),
            Operator::Subtract | Operator::Multiply | Operator::Divide | Operator::Remainder => {
                calculate(operator, left, right)
            }
        };
        result.map_err(|error| name_operator(error, operator, left))
    }

    fn contains(&mut self, collection: &Value<'a>, wanted: &Value<'a>) -> Result<bool> {
        match collection {
            Value::List(list) => any_of(list.iter().map(|item| equal(wanted, &item, &self.budget)), &self.budget),
            Value::Map(map) => {
                self.budget.bytes(wanted.as_str().map_or(0, str::len))?;
                wanted.as_str().into_iter().for_each(|name| self.read_key(map, name));
                Ok(map.get(wanted, &self.budget)?.is_some())
            }
            _ => Err(no_overload()),
        }
    }
}

/// Whether `==` is an error, as it is for most of the libraries' types beside another type. `!=` is then true.
fn is_incomparable(left: &Value, right: &Value) -> bool {
    !matches!(left.opaque(), None | Some(Opaque::Timestamp(_)))
        && !right.is_null()
        && right.type_name() != left.type_name()
}

fn calculate<'a>(operator: Operator, left: &Value, right: &Value) -> Result<Value<'a>> {
    macro_rules! whole {
        ($left:ident, $right:ident) => {
            match operator {
                Operator::Divide if *$right == 0 => return Err(failed("division by zero")),
                Operator::Remainder if *$right == 0 => return Err(failed("modulus by zero")),
                Operator::Divide => $left.checked_div(*$right),
                Operator::Remainder => $left.checked_rem(*$right),
                Operator::Multiply => $left.checked_mul(*$right),
                _ => $left.checked_sub(*$right),
            }
        };
    }
    match (left, right, operator) {
        (Value::Int(left), Value::Int(right), _) => {
            whole!(left, right).map(Value::Int).ok_or_else(|| failed("integer overflow"))
        }
        (Value::Uint(left), Value::Uint(right), _) => {
            whole!(left, right).map(Value::Uint).ok_or_else(|| failed("unsigned integer overflow"))
        }
        (Value::Double(left), Value::Double(right), Operator::Subtract) => Ok(Value::Double(left - right)),
        (Value::Double(left), Value::Double(right), Operator::Multiply) => Ok(Value::Double(left * right)),
        (Value::Double(left), Value::Double(right), Operator::Divide) => Ok(Value::Double(left / right)),
        (_, _, Operator::Subtract) => time_difference(left, right),
        _ => Err(no_overload()),
    }
}

/// Adds the operator to the error where the server does: if the left operand's type has no such operator at all.
#[cold]
fn name_operator(error: Error, operator: Operator, left: &Value) -> Error {
    let is_whole = matches!(left, Value::Int(_) | Value::Uint(_));
    let is_number = is_whole || matches!(left, Value::Double(_));
    let is_time = matches!(left, Value::Duration(_)) || matches!(left.opaque(), Some(Opaque::Timestamp(_)));
    let is_text = matches!(left, Value::String(_) | Value::Random(_) | Value::Bytes(_));
    let is_ordered = is_number || is_time || is_text || matches!(left, Value::Bool(_));
    let (symbol, has_it) = match operator {
        Operator::Less => ("<", is_ordered),
        Operator::LessOrEqual => ("<=", is_ordered),
        Operator::Greater => (">", is_ordered),
        Operator::GreaterOrEqual => (">=", is_ordered),
        Operator::Add => ("+", is_number || is_time || is_text || matches!(left, Value::List(_))),
        Operator::Subtract => ("-", is_number || is_time),
        Operator::Multiply => ("*", is_number),
        Operator::Divide => ("/", is_number),
        Operator::Remainder => ("%", is_whole),
        Operator::Equal | Operator::NotEqual | Operator::In => return error,
    };
    // The server tries the operator as a method of these types.
    let has_methods = is_time || left.as_str().is_some();
    if has_it || has_methods || error != no_overload() {
        error
    } else {
        failed(format!("no such overload: _{symbol}_"))
    }
}
