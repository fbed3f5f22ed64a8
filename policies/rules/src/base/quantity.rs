//! Kubernetes resource quantities, as exact thousandths.

pub(crate) use k8s_openapi::apimachinery::pkg::api::resource::Quantity;

use crate::base::prelude::*;

/// Thousandths of a core, a byte or a device. The API server rounds every quantity up to these.
pub(crate) type Milli = i128;

/// Amounts by resource name.
pub(crate) type Amounts = BTreeMap<String, Milli>;

pub(crate) type ResourceList = Option<BTreeMap<String, Quantity>>;

/// Larger amounts saturate here, as they do in Kubernetes, so sums cannot overflow.
const LARGEST: Milli = i64::MAX as Milli * 1000;

pub(crate) fn parse(text: &str) -> Option<Milli> {
    parse_common(text).or_else(|| parse_any(text))
}

/// Parses the common forms of a quantity quickly, since WebAssembly is slow with 128 bits.
fn parse_common(text: &str) -> Option<Milli> {
    let (digits, suffix) = text.as_bytes().split_at(text.bytes().take(7).take_while(u8::is_ascii_digit).count());
    let unit: u64 = match suffix {
        _ if digits.is_empty() => return None,
        b"m" => 1,
        b"" => 1000,
        b"k" => 1_000_000,
        b"M" => 1_000_000_000,
        b"Ki" => 1000 << 10,
        b"Mi" => 1000 << 20,
        b"Gi" if digits.len() < 7 => 1000 << 30,
        _ => return None,
    };
    Some((digits.iter().fold(0, |number, digit| number * 10 + u64::from(digit - b'0')) * unit).into())
}

fn parse_any(text: &str) -> Option<Milli> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let end = unsigned.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(unsigned.len());
    let (number, suffix) = unsigned.split_at(end);
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    if text.is_empty() || fraction.contains('.') {
        return None;
    }
    let (twos, tens) = scale(suffix)?;

    let mut tens = tens + 3 - i64::try_from(fraction.len()).ok()?;
    let (mut digits, mut inexact) = (0, false);
    // Digits that would overflow only decide whether to round up.
    let room = (Milli::MAX >> twos) / 10 - 1;
    for digit in whole.bytes().chain(fraction.bytes()).map(|digit| Milli::from(digit - b'0')) {
        if digits < room {
            digits = digits * 10 + digit;
        } else {
            tens += 1;
            inexact |= digit != 0;
        }
    }
    let digits = (digits + Milli::from(inexact)) << twos;
    let power = u32::try_from(tens.unsigned_abs()).ok().and_then(|tens| 10_i128.checked_pow(tens));
    let size = match power {
        _ if digits == 0 => 0,
        Some(power) if tens >= 0 => digits.saturating_mul(power).min(LARGEST),
        Some(power) => divide_up(digits, power).min(LARGEST),
        None if tens > 0 => LARGEST,
        None => 1,
    };
    Some(if text.starts_with('-') { -size } else { size })
}

/// A suffix as powers of two and of ten.
fn scale(suffix: &str) -> Option<(u32, i64)> {
    const BINARY: [&str; 6] = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
    const DECIMAL: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
    if let Some((_, tens)) = DECIMAL.iter().zip((-9..).step_by(3)).find(|(name, _)| **name == suffix) {
        return Some((0, tens));
    }
    if let Some((_, twos)) = BINARY.iter().zip((10..).step_by(10)).find(|(name, _)| **name == suffix) {
        return Some((twos, 0));
    }
    Some((0, suffix.strip_prefix(['e', 'E'])?.parse::<i32>().ok()?.into()))
}

/// The amount in thousandths. The reader has refused every quantity that does not parse.
pub(crate) fn milli(quantity: &Quantity) -> Milli {
    parse(&quantity.0).unwrap_or_default()
}

pub(crate) fn amounts(list: &ResourceList) -> Amounts {
    list.entries().map(|(name, quantity)| (name.clone(), milli(quantity))).collect()
}

/// Whole units, rounded up.
pub(crate) fn ceil_units(amount: Milli) -> i128 {
    divide_up(amount, 1000)
}

pub(crate) fn divide_up(amount: i128, divisor: i128) -> i128 {
    match (u64::try_from(amount), u64::try_from(divisor)) {
        (Ok(amount), Ok(divisor)) => amount.div_ceil(divisor).into(),
        _ => amount / divisor + i128::from(amount % divisor > 0),
    }
}

/// The unit that the kubelet counts a resource in: millicores for CPU, whole units otherwise.
pub(crate) fn counted(resource: &str, amount: Milli) -> i128 {
    if resource == "cpu" { amount } else { ceil_units(amount) }
}

/// A short, exact spelling, with a binary suffix where one fits.
pub(crate) fn spell(amount: Milli) -> Quantity {
    if amount % 1000 != 0 {
        return Quantity(format!("{amount}m"));
    }
    let (mut number, mut suffix) = (amount / 1000, "");
    for larger in ["Ki", "Mi", "Gi", "Ti"] {
        if number == 0 || number % 1024 != 0 {
            break;
        }
        (number, suffix) = (number / 1024, larger);
    }
    Quantity(format!("{number}{suffix}"))
}

/// Writes an amount as the API server does when it has read it from, or added it to, the quantity `like`.
pub(crate) fn spell_like(amount: Milli, like: &Quantity) -> String {
    let suffix = like.0.trim_start_matches(|c: char| c.is_ascii_digit() || "+-.".contains(c));
    if suffix.ends_with('i') && amount % 1000 == 0 && amount.abs() >= 1024 * 1000 {
        return with_suffix(amount / 1000, 1024, &["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"]);
    }
    if amount == 0 {
        return "0".into();
    }
    if suffix.len() > 1 && suffix != "Ei" && suffix.starts_with(['e', 'E']) {
        return with_suffix(amount, 1000, &["e-3", "", "e3", "e6", "e9", "e12", "e15", "e18"]);
    }
    with_suffix(amount, 1000, &["m", "", "k", "M", "G", "T", "P", "E"])
}

/// Writes a quantity as the API server writes it back: `0.25` is `250m`.
pub(crate) fn canonical(quantity: &Quantity) -> String {
    spell_like(milli(quantity), quantity)
}

fn with_suffix(number: i128, step: i128, suffixes: &[&str]) -> String {
    match suffixes {
        [_, larger @ ..] if !larger.is_empty() && number % step == 0 => with_suffix(number / step, step, larger),
        _ => format!("{number}{}", suffixes.first().unwrap_or(&"")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_way_gives_what_the_long_one_does() {
        for number in ["", "0", "007", "250", "999999", "9999999", "10000000"] {
            for text in ["", "m", "k", "M", "Ki", "Mi", "Gi", "Ti", "i"].map(|suffix| format!("{number}{suffix}")) {
                assert_eq!(parse(&text), parse_any(&text), "{text}");
            }
        }
    }

    #[test]
    fn spellings_give_exact_thousandths() {
        for (text, expected) in [
            ("250m", 250),
            ("2", 2000),
            ("+.5", 500),
            ("2.0001", 2001),
            ("1n", 1),
            ("1.1Gi", 1_181_116_006_400),
            ("2e10", 20_000_000_000_000),
            ("1E", 1_000_000_000_000_000_000_000),
            ("1E-2", 10),
            ("-1k", -1_000_000),
            ("106402562710212486111m", 106_402_562_710_212_486_111),
            ("0e999", 0),
            ("1e999", LARGEST),
            ("1e-999", 1),
            ("99999999999999999999999999999999999999999999Ei", LARGEST),
            ("1.000000000000000000000000000000001", 1001),
        ] {
            assert_eq!(parse(text), Some(expected), "{text}");
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "1GB", "lots", "1K", "1.2.3", "1 Gi", "1e", "1e1.5", "--1", "1mi"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }

    #[test]
    fn the_canonical_form_keeps_the_kind_of_suffix() {
        for (text, expected) in [
            ("0.25", "250m"),
            ("1000m", "1"),
            ("2000", "2k"),
            ("1.5Gi", "1536Mi"),
            ("0.5Ki", "512"),
            ("1024M", "1024M"),
            ("1e3", "1e3"),
            ("1E", "1E"),
            ("0Gi", "0"),
        ] {
            assert_eq!(canonical(&Quantity(text.into())), expected);
        }
    }

    #[test]
    fn spelling_round_trips() {
        for text in ["0", "1500m", "3", "16284Mi", "10Gi", "17075011585"] {
            assert_eq!(spell(parse(text).unwrap()).0, text);
        }
    }
}
