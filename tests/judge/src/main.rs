//! The scorer's command line.

mod lines;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap::{Parser, ValueEnum};
use podfate_judge::{Binary, Calls, Case, Part, diff_recordings, load, score};
use regex::Regex;

/// Scores a podfate binary against recorded kubelet behaviour, through its command line.
///
/// Exits 0 when every chosen part that has cases reaches the needed fraction, 1 when one does not,
/// and 2 when it could not run.
#[derive(Parser)]
#[command(name = "judge")]
struct Args {
    /// The binary to score
    podfate: PathBuf,
    /// Recordings, as .jsonl or .jsonl.gz
    #[arg(required = true)]
    corpus: Vec<PathBuf>,
    /// Score only this part; may be repeated
    #[arg(long)]
    part: Vec<Part>,
    /// Keep only the cases whose name matches
    #[arg(long, value_name = "REGEX")]
    only: Option<Regex>,
    /// How many failures to print
    #[arg(long, value_name = "N", default_value_t = 20)]
    show: usize,
    /// The agreement that each part needs
    #[arg(long, value_name = "FRACTION", default_value_t = 1.0)]
    need: f64,
    /// PODFATE is the rules crate's `call` example, which needs no component build
    #[arg(long)]
    native: bool,
    /// PODFATE is an earlier recording: compare each case with its namesake there
    #[arg(long, conflicts_with_all = ["native", "part", "need", "show"])]
    rerun: bool,
}

fn main() -> ExitCode {
    match run(Args::parse()) {
        Ok(agrees) => ExitCode::from(u8::from(!agrees)),
        Err(error) => {
            eprintln!("judge: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(args: Args) -> anyhow::Result<bool> {
    let mut cases = Vec::new();
    for path in &args.corpus {
        cases.extend(load(path)?);
    }
    cases.retain(|case| args.only.as_ref().is_none_or(|only| only.is_match(case.name())));
    if args.rerun {
        return compare_with(&args.podfate, &cases);
    }
    let path = args.podfate.canonicalize().with_context(|| format!("cannot find {}", args.podfate.display()))?;
    let parts = if args.part.is_empty() { Part::value_variants() } else { &args.part };
    let score = if args.native {
        let program = lines::Program::new(path);
        score(&Calls(|operation: &str, request: &_| program.call(operation, request)), &cases, parts)
    } else {
        score(&Binary(path), &cases, parts)
    };
    println!("{}", score.report(args.show));
    Ok(score.reaches(args.need))
}

fn compare_with(earlier: &Path, cases: &[Case]) -> anyhow::Result<bool> {
    let earlier = load(earlier)?;
    let earlier: HashMap<_, _> = earlier.iter().map(|case| (case.name(), case)).collect();
    let mut same = 0;
    for case in cases {
        let differences = match earlier.get(case.name()) {
            Some(expected) => diff_recordings(expected, case),
            None => vec!["not in the earlier recording".into()],
        };
        differences.iter().for_each(|difference| println!("{}: {difference}", case.name()));
        same += usize::from(differences.is_empty());
    }
    println!("same {same}/{}", cases.len());
    Ok(same == cases.len() && same > 0)
}
