//! `format`, as version 2 of the strings library has it.

use super::Context;
use super::conversions::{quoted, text_of};
use crate::prelude::*;
use crate::value::{Opaque, Random};

const DEFAULT_PRECISION: usize = 6;
const MOST_PRECISION: usize = 100;

pub(super) fn call<'a>(context: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    let [Value::String(template), Value::List(values)] = arguments else { return Err(no_overload()) };
    let (mut out, mut rest, mut used) = (String::new(), &**template, 0);
    while let Some((before, clause)) = rest.split_once('%') {
        out.push_str(before);
        if let Some(after) = clause.strip_prefix('%') {
            out.push('%');
            rest = after;
            continue;
        }
        let value = values.get(used).ok_or_else(|| failed(format!("index {used} out of range")))?.known()?;
        used += 1;
        let (precision, after) = precision(clause)?;
        let mut after = after.chars();
        let verb = after.next().ok_or_else(|| failed("unexpected end of string"))?;
        let text = write(verb, precision, &value, context.budget)?;
        context.budget.items(1).and_then(|()| context.budget.bytes(text.len()))?;
        out.push_str(&text);
        rest = after.as_str();
    }
    Ok(Random::from_marked(out + rest))
}

/// The precision at the start of a clause, and the rest of it.
fn precision(clause: &str) -> Result<(usize, &str)> {
    let Some(digits) = clause.strip_prefix('.') else { return Ok((DEFAULT_PRECISION, clause)) };
    let (digits, rest) = digits.split_at(digits.bytes().take_while(u8::is_ascii_digit).count());
    let precision = digits.parse().ok().filter(|precision| *precision <= MOST_PRECISION);
    Ok((precision.ok_or_else(|| unknown("an unusual precision in a format"))?, rest))
}

fn write(verb: char, precision: usize, value: &Value, budget: &Budget) -> Result<String> {
    let refused = |words: &str| failed(format!("error during formatting: {words}, was given {}", value.type_name()));
    let whole = match *value {
        Value::Int(number) => Some((if number < 0 { "-" } else { "" }, number.unsigned_abs())),
        Value::Uint(number) => Some(("", number)),
        _ => None,
    };
    let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    Ok(match (verb, value, whole) {
        ('s', Value::List(_) | Value::Map(_) | Value::Null, _) => literal(value, budget)?,
        ('s', Value::Type(name), _) => (*name).into(),
        ('s', Value::Random(random), _) => random.marked().into(),
        ('s', Value::Optional(_), _) => return Err(refused(STRING_CLAUSE)),
        ('s', Value::Opaque(opaque), _) if !matches!(**opaque, Opaque::Timestamp(_)) => {
            return Err(refused(STRING_CLAUSE));
        }
        ('s', _, _) => text_of(value)?,
        ('d', _, Some((sign, size))) => format!("{sign}{size}"),
        ('d', _, _) => return Err(refused("decimal clause can only be used on integers")),
        ('b', _, Some((sign, size))) => format!("{sign}{size:b}"),
        ('b', Value::Bool(value), _) => u8::from(*value).to_string(),
        ('b', _, _) => return Err(refused("only integers and bools can be formatted as binary")),
        ('o', _, Some((sign, size))) => format!("{sign}{size:o}"),
        ('o', _, _) => return Err(refused("octal clause can only be used on integers")),
        ('X', _, _) => write('x', precision, value, budget)?.to_ascii_uppercase(),
        ('x', _, Some((sign, size))) => format!("{sign}{size:x}"),
        ('x', Value::String(text), _) => hex(text.as_bytes()),
        ('x', Value::Bytes(bytes), _) => hex(bytes),
        ('x', Value::Random(_), _) => return Err(Random::doubt()),
        ('x', _, _) => return Err(refused("only integers, byte buffers, and strings can be formatted as hex")),
        ('f', Value::Double(number), _) if number.is_finite() => grouped(&format!("{number:.precision$}")),
        ('f', Value::Double(_) | Value::String(_), _) | ('e', _, _) => {
            return Err(unknown(format!("this use of `%{verb}`")));
        }
        ('f', _, _) => return Err(refused("fixed-point clause can only be used on doubles")),
        _ => {
            return Err(failed(format!(
                "could not parse formatting clause: unrecognized formatting clause \"{verb}\""
            )));
        }
    })
}

const STRING_CLAUSE: &str = "string clause can only be used on strings, bools, bytes, ints, doubles, maps, lists, \
    types, durations, and timestamps";

/// A number with commas between its thousands, since the server writes it for American readers.
fn grouped(number: &str) -> String {
    let mut out = String::from(number);
    let (start, mut at) = (usize::from(number.starts_with('-')), number.find('.').unwrap_or(number.len()));
    while at > start + 3 {
        at -= 3;
        out.insert(at, ',');
    }
    out
}

/// A value as it is written inside a list or a map.
fn literal(value: &Value, budget: &Budget) -> Result<String> {
    let text = match value {
        Value::Null => "null".into(),
        Value::Type(name) => (*name).into(),
        Value::Double(number) if number.is_finite() => format!("{number:.DEFAULT_PRECISION$}"),
        Value::Double(_) => quoted(&text_of(value)?),
        Value::String(text) => quoted(text),
        Value::Random(random) => quoted(random.marked()),
        Value::Bytes(_) => format!("b{}", quoted(&text_of(value)?)),
        Value::Duration(_) => format!("duration(\"{}\")", text_of(value)?),
        Value::Opaque(opaque) if matches!(**opaque, Opaque::Timestamp(_)) => {
            format!("timestamp(\"{}\")", text_of(value)?)
        }
        Value::List(list) => {
            let items = list.iter().map(|item| literal(&item, budget)).collect::<Result<Vec<_>>>()?;
            format!("[{}]", items.join(", "))
        }
        Value::Map(map) => {
            map.len()?;
            let entry = |(key, value)| Ok([literal(&key, budget)?, literal(&value, budget)?]);
            let mut entries = map.iter().map(entry).collect::<Result<Vec<_>>>()?;
            entries.sort_unstable();
            format!("{{{}}}", entries.iter().map(|entry| entry.join(":")).collect::<Vec<_>>().join(", "))
        }
        Value::Optional(_) | Value::Opaque(_) => {
            return Err(failed(format!("error during formatting: no formatting function for {}", value.type_name())));
        }
        _ => text_of(value)?,
    };
    budget.items(1).and_then(|()| budget.bytes(text.len()))?;
    Ok(text)
}
