//! Answers `call` natively: one line `OPERATION REQUEST` in, one line out.
//!
//! `judge --native` scores this program, which tries a rule without building the component.

use std::io::{self, Write};

fn main() -> io::Result<()> {
    let mut answers = io::stdout().lock();
    for line in io::stdin().lines() {
        let line = line?;
        let (operation, request) = line.split_once(' ').unwrap_or((&line, "{}"));
        writeln!(answers, "{}", podfate_rules::call(operation, request))?;
    }
    Ok(())
}
