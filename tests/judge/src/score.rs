//! Runs cases on every core and adds up the marks.

use std::collections::BTreeMap;
use std::fmt::Write;

use rayon::prelude::*;

use crate::parts::{Mark, mark};
use crate::{Case, Part, Subject};

const LINES_PER_FAILURE: usize = 4;
const LINE_WIDTH: usize = 400;

/// The marks of a run, in the order of its cases.
pub struct Score(Vec<Mark>);

/// Puts the chosen parts of every case to the subject.
pub fn score(subject: &dyn Subject, cases: &[Case], parts: &[Part]) -> Score {
    Score(cases.par_iter().flat_map_iter(|case| mark(subject, case, parts)).collect())
}

impl Score {
    /// For each part that had cases: how many agreed, and how many there were.
    pub fn counts(&self) -> BTreeMap<Part, (usize, usize)> {
        let mut counts = BTreeMap::new();
        for mark in &self.0 {
            let (agreed, total) = counts.entry(mark.part).or_insert((0, 0));
            *agreed += usize::from(mark.differences.is_empty());
            *total += 1;
        }
        counts
    }

    /// Whether there were cases, and every part agreed in at least this fraction of them.
    pub fn reaches(&self, fraction: f64) -> bool {
        !self.0.is_empty() && self.counts().values().all(|&(agreed, total)| agreed as f64 >= fraction * total as f64)
    }

    /// The first `show` failures, then one line of counts.
    pub fn report(&self, show: usize) -> String {
        let mut text = String::new();
        for Mark { part, name, differences } in self.0.iter().filter(|mark| !mark.differences.is_empty()).take(show) {
            let _ = writeln!(text, "{part}: {name}");
            for line in differences.iter().take(LINES_PER_FAILURE) {
                let _ = writeln!(text, "    {line:.LINE_WIDTH$}");
            }
        }
        let counts: Vec<_> =
            self.counts().iter().map(|(part, (agreed, total))| format!("{part} {agreed}/{total}")).collect();
        text + &if counts.is_empty() { "no cases".into() } else { counts.join(", ") }
    }
}
