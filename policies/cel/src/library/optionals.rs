//! The functions of optional values.

use super::Context;
use crate::prelude::*;

pub(super) fn call<'a>(context: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    let value = match (context.name, arguments) {
        ("hasValue", [Value::Optional(value)]) => return Ok(value.is_some().into()),
        ("value", [Value::Optional(value)]) => {
            return value.as_deref().cloned().ok_or_else(|| failed("optional.none() dereference"))?.known();
        }
        ("optional.unwrap" | "unwrapOpt", [Value::List(list)]) => {
            let inner = |item| if let Value::Optional(value) = item { Ok(value) } else { Err(no_overload()) };
            let values = list.known_items(context.budget)?.into_iter().map(inner).collect::<Result<Vec<_>>>()?;
            return Ok(Value::list(values.into_iter().flatten().map(Rc::unwrap_or_clone)));
        }
        ("optional.none", []) => None,
        ("optional.of", [value]) => Some(value.clone()),
        ("optional.ofNonZeroValue", [value]) => (!is_zero(value)?).then(|| value.clone()),
        ("first", [Value::List(list)]) => list.iter().next(),
        ("last", [Value::List(list)]) => list.iter().next_back(),
        _ => return Err(no_overload()),
    };
    Value::optional(value).bounded()
}

fn is_zero(value: &Value) -> Result<bool> {
    Ok(match value {
        Value::Null | Value::Bool(false) | Value::Int(0) | Value::Uint(0) | Value::Duration(0) => true,
        Value::Double(number) => *number == 0.0,
        Value::String(text) => text.is_empty(),
        Value::Bytes(bytes) => bytes.is_empty(),
        Value::List(list) => list.len() == 0,
        Value::Map(map) => map.len()? == 0,
        _ => false,
    })
}
