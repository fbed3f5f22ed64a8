//! The functions: CEL's own, and those of the libraries that Kubernetes adds.
//!
//! One Rust function serves all the CEL functions of a topic, and tells them apart by name and arguments.

mod conversions;
mod formats;
mod formatting;
mod go_syntax;
mod lists;
mod network;
mod optionals;
mod patterns;
mod quantity;
mod semver;
mod strings;
mod sum;
mod time;
mod url;

pub(crate) use conversions::plain_text;
pub(crate) use lists::sorted_by;
pub(crate) use patterns::Patterns;
pub(crate) use quantity::parse as parse_quantity;
pub(crate) use semver::parse as parse_semver;
pub(crate) use sum::add;
pub(crate) use time::difference as time_difference;

use crate::error::NO_OVERLOAD;
use crate::prelude::*;
use crate::value::{Opaque, Random};

/// What a function has beside its arguments.
pub(crate) struct Context<'c> {
    /// The name that it was called by.
    pub(crate) name: &'c str,
    pub(crate) budget: &'c Budget,
    pub(crate) patterns: &'c Patterns,
}

/// A function. What a method is called on is its first argument.
pub(crate) type Function = for<'a> fn(&Context, &[Value<'a>]) -> Result<Value<'a>>;

/// The function that `name(...)` calls.
pub(crate) fn function(name: &str) -> Option<Function> {
    Some(match name {
        "size" => size,
        "-_" => sum::negate,
        "bool" | "bytes" | "double" | "dyn" | "int" | "string" | "type" | "uint" => conversions::call,
        "duration" | "timestamp" => time::call,
        "matches" => patterns::call,
        "optional.none" | "optional.of" | "optional.ofNonZeroValue" | "optional.unwrap" => optionals::call,
        "base64.decode" | "base64.encode" | "jsonpatch.escapeKey" | "strings.quote" => strings::encode,
        "lists.range" | "math.greatest" | "math.least" => lists::call,
        "sets.contains" | "sets.equivalent" | "sets.intersects" => lists::sets,
        "isQuantity" | "quantity" | "sign" => quantity::call,
        "isSemver" | "semver" => semver::call,
        "cidr" | "ip" | "ip.isCanonical" | "isCIDR" | "isIP" => network::call,
        "isURL" | "url" => url::call,
        "format.named" => formats::call,
        _ if name.strip_prefix("format.").and_then(formats::named).is_some() => formats::call,
        _ => return None,
    })
}

/// The function that `target.name(...)` calls.
pub(crate) fn method(name: &str) -> Option<Function> {
    Some(match name {
        "size" => size,
        "contains" => strings::contains,
        "startsWith" => strings::starts_with,
        "endsWith" => strings::ends_with,
        "charAt" | "join" | "lowerAscii" | "replace" | "split" | "substring" | "trim" | "upperAscii" => strings::call,
        "indexOf" | "lastIndexOf" | "reverse" => of_string_or_list,
        "format" => formatting::call,
        "find" | "findAll" | "matches" => patterns::call,
        "first" | "hasValue" | "last" | "unwrapOpt" | "value" => optionals::call,
        "distinct" | "flatten" | "isSorted" | "max" | "min" | "slice" | "sort" | "sum" => lists::call,
        "add" | "asApproximateFloat" | "asInteger" | "isInteger" | "sub" => quantity::call,
        "compareTo" | "isGreaterThan" | "isLessThan" => compare,
        "major" | "minor" | "patch" => semver::call,
        "containsCIDR"
        | "containsIP"
        | "family"
        | "ip"
        | "isGlobalUnicast"
        | "isLinkLocalMulticast"
        | "isLinkLocalUnicast"
        | "isLoopback"
        | "isUnspecified"
        | "masked"
        | "prefixLength" => network::call,
        "getEscapedPath" | "getHost" | "getHostname" | "getPort" | "getQuery" | "getScheme" => url::call,
        "getDate" | "getDayOfMonth" | "getDayOfWeek" | "getDayOfYear" | "getFullYear" | "getHours"
        | "getMilliseconds" | "getMinutes" | "getMonth" | "getSeconds" => time::call,
        "validate" => formats::call,
        _ => return None,
    })
}

/// Calls a function, having paid for reading its arguments' text once.
pub(crate) fn apply<'a>(function: Function, context: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    let size = |argument: &Value| match argument {
        Value::Bytes(bytes) => bytes.len(),
        Value::Opaque(opaque) => opaque.size(),
        other => other.marked().map_or(0, str::len),
    };
    context.budget.bytes(arguments.iter().map(size).fold(0, usize::saturating_add))?;
    function(context, arguments).map_err(|error| match error {
        Error::Failed(text) if text == NO_OVERLOAD => mismatch(context.name, arguments),
        other => other,
    })
}

/// The error for arguments that a function does not take, which the server words in three ways.
fn mismatch(name: &str, arguments: &[Value]) -> Error {
    if arguments.iter().any(|argument| matches!(argument, Value::Random(_))) {
        return Random::doubt();
    }
    match (name, arguments) {
        ("contains" | "startsWith" | "endsWith" | "containsIP" | "find" | "findAll" | "matches", _)
        | ("-_", [Value::String(_) | Value::Bool(_)]) => no_overload(),
        ("sum", [Value::List(list)]) if list.get(0).is_some_and(|first| lists::is_summable(&first)) => no_overload(),
        ("size" | "-_", _) => failed(format!("{NO_OVERLOAD}: {name}")),
        _ => {
            let types: Vec<_> = arguments.iter().map(Value::type_name).collect();
            failed(format!("{NO_OVERLOAD}: {name}({})", types.join(", ")))
        }
    }
}

/// A count or an index as an `int`.
fn int<'a>(count: usize) -> Value<'a> {
    Value::Int(i64::try_from(count).unwrap_or(i64::MAX))
}

fn size<'a>(_: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    Ok(int(match arguments {
        [Value::List(list)] => list.len(),
        [Value::Map(map)] => map.len()?,
        [Value::Bytes(bytes)] => bytes.len(),
        [other] => other.as_str().ok_or_else(no_overload)?.chars().count(),
        _ => return Err(no_overload()),
    }))
}

fn of_string_or_list<'a>(context: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    if let [Value::List(_), ..] = arguments {
        lists::call(context, arguments)
    } else {
        strings::call(context, arguments)
    }
}

/// Compares two quantities or two versions.
fn compare<'a>(context: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    let [left, right] = arguments else { return Err(no_overload()) };
    let order = match (left.opaque(), right.opaque()) {
        (Some(Opaque::Quantity(left)), Some(Opaque::Quantity(right))) => left.billionths.cmp(&right.billionths),
        (Some(Opaque::Semver(left)), Some(Opaque::Semver(right))) => left.compare(right),
        _ => return Err(no_overload()),
    };
    Ok(match context.name {
        "isGreaterThan" => order.is_gt().into(),
        "isLessThan" => order.is_lt().into(),
        _ => Value::Int(order as i64),
    })
}

/// What a function such as `isIP` gives for the result of parsing. A doubt stays one.
fn parses<'a, T>(parsed: Result<T>) -> Result<Value<'a>> {
    match parsed {
        Err(doubt @ Error::Unknown(_)) => Err(doubt),
        parsed => Ok(parsed.is_ok().into()),
    }
}
