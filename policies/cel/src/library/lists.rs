//! The functions of lists, and those that take lists for sets.

use core::cmp::Ordering;

use super::{Context, add, int};
use crate::prelude::*;
use crate::value::{List, any_of, equal, order};

pub(super) fn call<'a>(context: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    let (name, budget) = (context.name, context.budget);
    let (list, others) = match (name, arguments) {
        ("lists.range", [Value::Int(count)]) => {
            budget.items(usize::try_from(*count.max(&0)).unwrap_or(usize::MAX))?;
            return Ok(Value::list((0..*count).map(Value::Int)));
        }
        (_, [Value::List(list), others @ ..]) => (list, others),
        ("math.greatest" | "math.least", _) => return extreme(context, arguments.to_vec()),
        _ => return Err(no_overload()),
    };
    let items = list.known_items(budget)?;
    match (name, others) {
        ("min" | "max" | "math.greatest" | "math.least", []) => extreme(context, items),
        ("sum", []) => sum(&items, budget),
        ("isSorted", []) => {
            items.iter().try_for_each(|item| order(item, item, budget).map(drop))?;
            let pairs = items.iter().zip(items.iter().skip(1));
            let falls = pairs.map(|(left, right)| is_in_order(left, Ordering::Greater, right, budget));
            Ok((!any_of(falls, budget)?).into())
        }
        ("indexOf", [wanted]) => position(items.iter().enumerate(), wanted, budget),
        ("lastIndexOf", [wanted]) => position(items.iter().enumerate().rev(), wanted, budget),
        ("reverse", []) => Ok(Value::list(items.into_iter().rev())),
        ("sort", []) => sorted_by(items.into_iter().map(|item| (item.clone(), item)).collect(), budget),
        ("distinct", []) => {
            let mut kept: Vec<Value> = Vec::new();
            for item in items {
                if !any_of(kept.iter().map(|other| equal(&item, other, budget)), budget)? {
                    kept.push(item);
                }
            }
            Ok(Value::list(kept))
        }
        ("flatten", []) => flattened(items, 1, budget).map(Value::list),
        ("flatten", [Value::Int(..0)]) => Err(failed("level must be non-negative")),
        ("flatten", [Value::Int(levels)]) => flattened(items, *levels, budget).map(Value::list),
        ("slice", [Value::Int(start), Value::Int(end)]) => slice(&items, *start, *end),
        _ => Err(no_overload()),
    }
}

pub(super) fn sets<'a>(context: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    let [Value::List(left), Value::List(right)] = arguments else { return Err(no_overload()) };
    let budget = context.budget;
    let has = |list: &List, wanted: &Value| any_of(list.iter().map(|item| equal(wanted, &item, budget)), budget);
    let lacks_any = |list: &List, others: &List| any_of(others.iter().map(|item| Ok(!has(list, &item)?)), budget);
    // The server's cost is that of comparing every pair, both ways.
    budget.spend(left.len().saturating_mul(right.len()).saturating_mul(2))?;
    Ok(Value::Bool(match context.name {
        "sets.contains" => !lacks_any(left, right)?,
        "sets.equivalent" => !any_of([lacks_any(left, right), lacks_any(right, left)].into_iter(), budget)?,
        _ => any_of(left.iter().map(|item| has(right, &item)), budget)?,
    }))
}

fn extreme<'a>(context: &Context, items: Vec<Value<'a>>) -> Result<Value<'a>> {
    let better = if matches!(context.name, "min" | "math.least") { Ordering::Less } else { Ordering::Greater };
    items.iter().try_for_each(|item| order(item, item, context.budget).map(drop))?;
    let mut items = items.into_iter();
    let first = items.next().ok_or_else(|| failed(format!("{} called on empty list", context.name)))?;

    items.try_fold(first, |best, item| Ok(if is_in_order(&item, better, &best, context.budget)? { item } else { best }))
}

/// Whether two items are in this order. The server passes over a pair of different types.
fn is_in_order(left: &Value, wanted: Ordering, right: &Value, budget: &Budget) -> Result<bool> {
    match order(left, right, budget) {
        Err(Error::Failed(_)) => Ok(false),
        found => Ok(found? == wanted),
    }
}

pub(super) fn is_summable(item: &Value) -> bool {
    matches!(item, Value::Int(_) | Value::Uint(_) | Value::Double(_) | Value::Duration(_))
}

fn sum<'a>(items: &[Value<'a>], budget: &Budget) -> Result<Value<'a>> {
    match items {
        [] => Ok(Value::Int(0)),
        [first, rest @ ..] if is_summable(first) => {
            rest.iter().try_fold(first.clone(), |sum, item| add(&sum, item, budget))
        }
        _ => Err(no_overload()),
    }
}

fn position<'v, 'a: 'v>(
    items: impl Iterator<Item = (usize, &'v Value<'a>)>,
    wanted: &Value,
    budget: &Budget,
) -> Result<Value<'a>> {
    for (index, item) in items {
        if equal(item, wanted, budget)? {
            return Ok(int(index));
        }
    }
    Ok(Value::Int(-1))
}

/// A list of the first of each pair, in the order of the second.
pub(crate) fn sorted_by<'a>(pairs: Vec<(Value<'a>, Value<'a>)>, budget: &Budget) -> Result<Value<'a>> {
    // By insertion, since comparing can fail and the standard sort may then panic.
    let mut sorted: Vec<(Value, Value)> = Vec::new();
    for (item, key) in pairs {
        if sorted.first().is_some_and(|(_, first)| first.type_name() != key.type_name()) {
            return Err(failed("list elements must have the same type"));
        }
        order(&key, &key, budget)?;
        let mut error = None;
        let place = sorted.partition_point(|(_, other)| {
            order(other, &key, budget).map_err(|other| error = Some(other)).is_ok_and(Ordering::is_le)
        });
        error.map_or_else(|| budget.bytes(sorted.len() - place), Err)?;
        sorted.insert(place, (item, key));
    }
    Ok(Value::list(sorted.into_iter().map(|(item, _)| item)))
}

fn flattened<'a>(items: Vec<Value<'a>>, levels: i64, budget: &Budget) -> Result<Vec<Value<'a>>> {
    let mut flat = Vec::new();
    for item in items {
        match item {
            Value::List(list) if levels > 0 => flat.extend(flattened(list.known_items(budget)?, levels - 1, budget)?),
            other => flat.push(other),
        }
    }
    Ok(flat)
}

fn slice<'a>(items: &[Value<'a>], start: i64, end: i64) -> Result<Value<'a>> {
    let part =
        usize::try_from(start).ok().zip(usize::try_from(end).ok()).and_then(|(start, end)| items.get(start..end));
    let why = match part {
        Some(part) => return Ok(Value::list(part.iter().cloned())),
        None if start < 0 || end < 0 => "negative indexes not supported".into(),
        None if start > end => "start index must be less than or equal to end index".into(),
        None => format!("list is length {}", items.len()),
    };
    Err(failed(format!("cannot slice({start}, {end}), {why}")))
}
