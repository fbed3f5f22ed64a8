//! Resource quantities. Whether one is an integer depends on how the server holds it, so that is followed too.

use super::{Context, parses};
use crate::prelude::*;
use crate::value::{Opaque, Quantity};

const MALFORMED: &str = "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";
const BILLION: i128 = 1_000_000_000;

pub(super) fn call<'a>(context: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    let (quantity, others) = match (context.name, arguments) {
        ("quantity", [Value::String(text)]) => return Value::quantity(text),
        ("isQuantity", [Value::String(text)]) => return parses(parse(text)),
        (_, [first, others @ ..]) => (of(first)?, others),
        _ => return Err(no_overload()),
    };
    Ok(match (context.name, others) {
        ("sign", []) => Value::Int(quantity.billionths.signum() as i64),
        ("isInteger", []) => integer(quantity).is_some().into(),
        ("asInteger", []) => Value::Int(integer(quantity).ok_or_else(|| failed("cannot convert value to integer"))?),
        ("asApproximateFloat", []) => Value::Double(approximate(quantity)),
        ("add" | "sub", [other]) => {
            let mut other = match other {
                Value::Int(number) => Quantity { billionths: i128::from(*number) * BILLION, scale: Some(0) },
                other => of(other)?,
            };
            if context.name == "sub" {
                other.billionths = other.billionths.checked_neg().ok_or_else(too_large)?;
            }
            Opaque::Quantity(sum(quantity, other)?).into()
        }
        _ => return Err(no_overload()),
    })
}

fn of(value: &Value) -> Result<Quantity> {
    if let Some(Opaque::Quantity(quantity)) = value.opaque() { Ok(*quantity) } else { Err(no_overload()) }
}

fn too_large() -> Error {
    unknown("a quantity of over 29 digits")
}

fn power_of_ten(power: i64) -> Option<i128> {
    10_i128.checked_pow(u32::try_from(power).ok()?)
}

/// The amount in units of ten to the `scale`.
fn scaled(billionths: i128, scale: i32) -> i128 {
    power_of_ten(i64::from(scale) + 9).map_or(0, |unit| billionths / unit)
}

fn integer(quantity: Quantity) -> Option<i64> {
    quantity.scale.filter(|scale| *scale >= 0).and_then(|_| i64::try_from(quantity.billionths / BILLION).ok())
}

fn approximate(quantity: Quantity) -> f64 {
    let scale = quantity.scale.unwrap_or(-9);
    let unit = power_of_ten(i64::from(scale).abs()).unwrap_or(1) as f64;
    scaled(quantity.billionths, scale) as f64 * if scale < 0 { 1.0 / unit } else { unit }
}

fn sum(left: Quantity, right: Quantity) -> Result<Quantity> {
    let billionths = left.billionths.checked_add(right.billionths).ok_or_else(too_large)?;
    let scale = left.scale.zip(right.scale).map(|(first, second)| match (left.billionths, right.billionths) {
        (_, 0) => first,
        (0, _) => second,
        _ => first.min(second),
    });
    Ok(Quantity { billionths, scale: scale.filter(|scale| i64::try_from(scaled(billionths, *scale)).is_ok()) })
}

pub(crate) fn parse(text: &str) -> Result<Quantity> {
    fn digits(text: &str) -> (&str, &str) {
        text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
    }
    let (whole, rest) = digits(text.strip_prefix(['+', '-']).unwrap_or(text).trim_start_matches('0'));
    let (fraction, suffix) = rest.strip_prefix('.').map_or(("", rest), digits);
    let power = suffix.trim_start_matches(|c| "eEinumkKMGTP".contains(c));
    if text.is_empty() || !digits(power.strip_prefix(['+', '-']).unwrap_or(power)).1.is_empty() {
        return Err(failed(MALFORMED));
    }
    let (twos, tens) = powers(suffix).ok_or_else(|| failed("unable to parse quantity's suffix"))?;
    let add_digit = |number: i128, digit: u8| number.checked_mul(10)?.checked_add((digit - b'0').into());
    let number = whole.bytes().chain(fraction.bytes()).try_fold(0, add_digit);
    let number = number.and_then(|number| number.checked_mul(1 << twos)).ok_or_else(too_large)?;
    let scale = i64::from(tens) - fraction.len() as i64;
    let mut size = match power_of_ten((scale + 9).abs()) {
        _ if number == 0 => 0,
        unit if scale >= -9 => unit.and_then(|unit| number.checked_mul(unit)).ok_or_else(too_large)?,
        Some(unit) => (number - 1) / unit + 1,
        None => 1,
    };
    let length = whole.len().max(1) + fraction.len();
    let is_short = if twos == 0 { length <= 18 } else { fraction.is_empty() && length + twos * 3 / 10 <= 14 };
    if twos > 0 {
        size = size.min(i128::from(i64::MAX) * BILLION);
    }
    let scale = i32::try_from(scale).ok().filter(|scale| is_short && *scale >= -9);
    Ok(Quantity { billionths: if text.starts_with('-') { -size } else { size }, scale })
}

/// A suffix as powers of two and of ten.
fn powers(suffix: &str) -> Option<(usize, i32)> {
    let decimal = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"].into_iter().zip((-9..).step_by(3));
    let binary = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"].into_iter().zip((10..).step_by(10));
    let mut known = decimal.map(|(name, tens)| (name, (0, tens))).chain(binary.map(|(name, twos)| (name, (twos, 0))));
    match known.find(|(name, _)| *name == suffix) {
        Some((_, powers)) => Some(powers),
        None => Some((0, suffix.strip_prefix(['e', 'E'])?.parse().ok()?)),
    }
}
