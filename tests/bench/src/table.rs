//! The results, as a Markdown table on stdout.

use std::fs;

use anyhow::Result;
use serde_json::Value;

use crate::common::{Folder, output};

/// What podfate's figure may be, on its own or divided by its peer's.
#[derive(Clone, Copy)]
pub enum Target {
    AtMost(f64),
    Unset,
}

pub fn policy_sha256() -> Result<String> {
    let info: Value = output(&mut Folder::with(&[]).command(&["policy", "info", "-o", "json"]))?.parse()?;
    Ok(info["sha256"].as_str().unwrap_or_default().into())
}

pub fn begin() -> Result<()> {
    let processors = fs::read_to_string("/proc/cpuinfo")?;
    let model = processors.lines().find_map(|line| line.strip_prefix("model name\t: ")).unwrap_or("an unnamed CPU");
    println!("{} cores of {model}; policy {:.12}", std::thread::available_parallelism()?, policy_sha256()?);
    if cfg!(debug_assertions) {
        println!("This harness is unoptimised, which slows its side of the native, webhook and agent rows.");
    }
    println!("\n| Work | Measure | podfate | Beside | Ratio | Target |\n| --- | --- | --- | --- | --- | --- |");
    Ok(())
}

pub fn compare(work: &str, measure: &str, ours: f64, (peer, theirs): (&str, f64), target: Target) {
    let (ratio, [ours, theirs]) = (ours / theirs, [ours, theirs].map(figure));
    let decimals = if ratio < 0.01 { 5 } else { 2 };
    println!("| {work} | {measure} | {ours} | {peer}: {theirs} | {ratio:.decimals$} | {} |", target.judge(ratio));
}

pub fn state(work: &str, measure: &str, ours: f64, target: Target) {
    println!("| {work} | {measure} | {} | | | {} |", figure(ours), target.judge(ours));
}

impl Target {
    fn judge(self, value: f64) -> String {
        let (bound, is_met) = match self {
            Self::AtMost(most) => (format!("at most {}", (most * 1000.0).round() / 1000.0), value <= most),
            Self::Unset => return String::new(),
        };
        format!("{bound}: {}", if is_met { "met" } else { "**missed**" })
    }
}

/// Three significant digits, or a whole number.
fn figure(value: f64) -> String {
    let decimals = if value.fract() == 0.0 { 0 } else { [100.0, 10.0, 1.0].iter().filter(|&&it| value < it).count() };
    format!("{value:.decimals$}")
}

pub fn percentile(values: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() * percent / 100]
}
