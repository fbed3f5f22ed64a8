//! The functions of strings. Offsets count code points.

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD};

use super::conversions::quoted_with;
use super::{Context, int};
use crate::prelude::*;
use crate::value::{List, Random, any_of};

/// The marked text of two strings.
fn texts<'v>(arguments: &'v [Value]) -> Result<(&'v str, &'v str)> {
    let [text, part] = arguments else { return Err(no_overload()) };
    text.marked().zip(part.marked()).ok_or_else(no_overload)
}

pub(super) fn starts_with<'a>(_: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    if let [Value::String(text), Value::String(part)] = arguments {
        return Ok(text.starts_with(&**part).into());
    }
    let (text, part) = texts(arguments)?;
    Random::starts_with(text.chars(), part.chars()).map(Value::Bool)
}

pub(super) fn ends_with<'a>(_: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    if let [Value::String(text), Value::String(part)] = arguments {
        return Ok(text.ends_with(&**part).into());
    }
    let (text, part) = texts(arguments)?;
    Random::starts_with(text.chars().rev(), part.chars().rev()).map(Value::Bool)
}

pub(super) fn contains<'a>(context: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    let (text, part) = texts(arguments)?;
    // The server's cost grows with the product of the lengths.
    context.budget.spend(text.len().div_ceil(8).saturating_mul(part.len().div_ceil(8)))?;
    if let [Value::String(_), Value::String(_)] = arguments {
        return Ok(text.contains(part).into());
    }
    let tails = text.char_indices().filter_map(|(at, _)| text.get(at..)).chain([""]);
    any_of(tails.map(|tail| Random::starts_with(tail.chars(), part.chars())), context.budget).map(Value::Bool)
}

pub(super) fn call<'a>(context: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    use Value::{Int, String as Text};
    let budget = context.budget;
    Ok(match (context.name, arguments) {
        ("join", [Value::List(list)]) => join(list, "", budget)?,
        ("join", [Value::List(list), Text(separator)]) => join(list, separator, budget)?,
        ("lowerAscii", [text]) => Random::from_marked(text.marked().ok_or_else(no_overload)?.to_ascii_lowercase()),
        ("upperAscii", [Text(text)]) => text.to_ascii_uppercase().into(),
        ("trim", [text]) => Random::from_marked(text.marked().ok_or_else(no_overload)?.trim().into()),
        ("reverse", [Text(text)]) => text.chars().rev().collect::<String>().into(),
        ("charAt", [Text(text), Int(index)]) => {
            text.chars().skip(offset(text, *index)?).take(1).collect::<String>().into()
        }
        ("substring", [Text(text), Int(start)]) => text.chars().skip(offset(text, *start)?).collect::<String>().into(),
        ("substring", [Text(_), Int(start), Int(end)]) if start > end => {
            return Err(failed(format!("invalid substring range. start: {start}, end: {end}")));
        }
        ("substring", [Text(text), Int(start), Int(end)]) => {
            let (start, end) = (offset(text, *start)?, offset(text, *end)?);
            text.chars().take(end).skip(start).collect::<String>().into()
        }
        ("indexOf" | "lastIndexOf", [Text(text), Text(part)]) => position(context, text, part, None)?,
        ("indexOf" | "lastIndexOf", [Text(text), Text(part), Int(from)]) => position(context, text, part, Some(*from))?,
        ("replace", [Text(text), Text(old), Text(new)]) => replace(text, old, new, -1, budget)?,
        ("replace", [Text(text), Text(old), Text(new), Int(most)]) => replace(text, old, new, *most, budget)?,
        ("split", [text, Text(separator)]) => split(text, separator, -1, budget)?,
        ("split", [text, Text(separator), Int(most)]) => split(text, separator, *most, budget)?,
        _ => return Err(no_overload()),
    })
}

/// The functions that write text in another form.
pub(super) fn encode<'a>(context: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    let text = match (context.name, arguments) {
        ("strings.quote", [text]) => quoted_with(text.marked().ok_or_else(no_overload)?, |_| None),
        ("jsonpatch.escapeKey", [text]) => text.marked().ok_or_else(no_overload)?.replace('~', "~0").replace('/', "~1"),
        ("base64.encode", [Value::Bytes(bytes)]) => BASE64_STANDARD.encode(bytes),
        ("base64.decode", [Value::String(text)]) => {
            let bytes = BASE64_STANDARD.decode(&**text).or_else(|_| BASE64_STANDARD_NO_PAD.decode(&**text));
            return bytes.map(|bytes| Value::Bytes(bytes.into())).map_err(|_| unknown("text that is not plain base64"));
        }
        _ => return Err(no_overload()),
    };
    context.budget.bytes(text.len())?;
    Ok(Random::from_marked(text))
}

/// An offset into text, which may be its end.
fn offset(text: &str, index: i64) -> Result<usize> {
    usize::try_from(index).ok().filter(|index| *index <= text.chars().count()).ok_or_else(|| out_of_range(index))
}

fn out_of_range(index: i64) -> Error {
    failed(format!("index out of range: {index}"))
}

/// A limit on a number of parts, which is none if it is negative.
pub(super) fn limit(most: i64) -> usize {
    usize::try_from(most).unwrap_or(usize::MAX)
}

fn position<'a>(context: &Context, text: &str, part: &str, from: Option<i64>) -> Result<Value<'a>> {
    let is_last = context.name == "lastIndexOf";
    if part.is_empty() {
        return Ok(from.map_or_else(|| int(if is_last { text.chars().count() } else { 0 }), Value::Int));
    }
    let start = match from {
        None => None,
        Some(from) if from < 0 => return Err(out_of_range(from)),
        Some(from) => match text.char_indices().nth(limit(from)) {
            Some((start, _)) => Some(start),
            None => return Ok(Value::Int(-1)),
        },
    };
    let found = if is_last {
        let end = start.map_or(text.len(), |start| text.floor_char_boundary(start + part.len()));
        text.get(..end).and_then(|head| head.rfind(part))
    } else {
        let start = start.unwrap_or(0);
        text.get(start..).and_then(|tail| tail.find(part)).map(|at| start + at)
    };
    Ok(found.and_then(|at| text.get(..at)).map_or(Value::Int(-1), |head| int(head.chars().count())))
}

fn replace<'a>(text: &str, old: &str, new: &str, most: i64, budget: &Budget) -> Result<Value<'a>> {
    let count = text.matches(old).take(limit(most)).count();
    budget.bytes(count.saturating_mul(new.len()).saturating_add(text.len()))?;
    Ok(text.replacen(old, new, count).into())
}

fn split<'a>(value: &Value, separator: &str, most: i64, budget: &Budget) -> Result<Value<'a>> {
    // A random part cannot hold a separator that has no letter or digit.
    let is_safe = matches!(value, Value::String(_)) || !separator.contains(|c| Random::ALPHABET.contains(c));
    let text = value.marked().filter(|_| is_safe).ok_or_else(no_overload)?;
    budget.bytes(text.len())?;
    let parts: Box<dyn Iterator<Item = &str>> = if separator.is_empty() {
        // Rust finds the empty string before the first character too, and after the last.
        let most = limit(most).min(text.chars().count());
        Box::new(text.splitn(most + 1, "").skip(1))
    } else {
        Box::new(text.splitn(limit(most), separator))
    };
    let part = |part: &str| budget.items(2).map(|()| Random::from_marked(part.into()));
    Ok(Value::list(parts.map(part).collect::<Result<Vec<_>>>()?))
}

fn join<'a>(list: &List, separator: &str, budget: &Budget) -> Result<Value<'a>> {
    let mut joined = String::new();
    for (index, item) in list.known_items(budget)?.iter().enumerate() {
        let invalid = || failed(format!("join: invalid input: {}", super::plain_text(item)));
        let text = item.marked().ok_or_else(|| if index == 0 { no_overload() } else { invalid() })?;
        budget.bytes(2 * (text.len() + separator.len()))?;
        joined.extend([if index == 0 { "" } else { separator }, text]);
    }
    Ok(Random::from_marked(joined))
}
