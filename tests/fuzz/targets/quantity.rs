//! Quantities, against floating-point arithmetic and against their own spelling.
#![no_main]

use podfate_rules::fuzzing::{parse_quantity, spell_quantity};

const LARGEST: f64 = i64::MAX as f64 * 1000.0;

/// `None` where a float cannot say, as for a suffix without digits.
fn roughly(text: &str) -> Option<f64> {
    let binary =
        ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"].into_iter().zip(1..).map(|(it, power)| (it, 1024_f64.powi(power)));
    let decimal = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"].into_iter().zip(-3..);
    let mut units = binary.chain(decimal.map(|(it, power)| (it, 1000_f64.powi(power))));
    units.find_map(|(suffix, unit)| Some(text.strip_suffix(suffix)?.parse::<f64>().ok()? * unit * 1000.0))
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(amount) = parse_quantity(text) else {
        return assert!(text.parse::<i128>().is_err(), "a whole number is a quantity");
    };
    assert_eq!(parse_quantity(&spell_quantity(amount)), Some(amount));
    if !text.starts_with(['+', '-']) {
        assert_eq!(parse_quantity(&format!("-{text}")), Some(-amount));
    }
    if let Some(rough) = roughly(text) {
        let (size, rough) = (amount.abs() as f64, rough.abs().min(LARGEST));
        assert!(size >= rough * (1.0 - 1e-12) && size <= rough * (1.0 + 1e-12) + 1.0, "{amount} is not about {rough}");
    }
});
