//! Runs cases on every core and adds up the marks.

use std::collections::BTreeMap;
use std::fmt::Write;

use rayon::prelude::*;

use crate::known::{Grade, grade};
use crate::parts::{Mark, SILENT_PASS, mark};
use crate::{Case, Part, Subject};

const LINES_PER_FAILURE: usize = 4;
const LINE_WIDTH: usize = 400;

/// The marks of a run, in the order of its cases.
pub struct Score(Vec<(Mark, Grade)>);

/// Puts the chosen parts of every case to the subject.
pub fn score(subject: &dyn Subject, cases: &[Case], parts: &[Part]) -> Score {
    let graded = |case: &Case| {
        Vec::from_iter(mark(subject, case, parts).into_iter().map(|mark| {
            let grade = grade(case.name(), &mark);
            (mark, grade)
        }))
    };
    Score(cases.par_iter().flat_map_iter(graded).collect())
}

impl Score {
    /// For each part that had cases: how many agreed, and how many there were. A known difference is no agreement.
    pub fn counts(&self) -> BTreeMap<Part, (usize, usize)> {
        self.count(|grade| *grade == Grade::Agrees)
    }

    fn count(&self, is_counted: impl Fn(&Grade) -> bool) -> BTreeMap<Part, (usize, usize)> {
        let mut counts = BTreeMap::new();
        for (mark, grade) in &self.0 {
            let (counted, total) = counts.entry(mark.part).or_insert((0, 0));
            *counted += usize::from(is_counted(grade));
            *total += 1;
        }
        counts
    }

    /// Whether there were cases, and in every part at least this fraction of them agreed or differed as listed.
    pub fn reaches(&self, fraction: f64) -> bool {
        let counts = self.count(|grade| !matches!(grade, Grade::Fails(_)));
        !self.0.is_empty() && counts.values().all(|&(passed, total)| passed as f64 >= fraction * total as f64)
    }

    /// The first `show` failures, then one line of counts.
    pub fn report(&self, show: usize) -> String {
        if self.0.is_empty() {
            return "no cases".into();
        }
        let mut text = String::new();
        let failures = self.0.iter().filter_map(|(mark, grade)| match grade {
            Grade::Fails(lines) => Some((mark, lines)),
            _ => None,
        });
        for (Mark { part, name, .. }, lines) in failures.take(show) {
            let _ = writeln!(text, "{part}: {name}");
            for line in lines.iter().take(LINES_PER_FAILURE) {
                let _ = writeln!(text, "    {line:.LINE_WIDTH$}");
            }
        }
        let counts: Vec<_> =
            self.counts().iter().map(|(part, (agreed, total))| format!("{part} {agreed}/{total}")).collect();
        let known = self.0.iter().filter(|(_, grade)| *grade == Grade::KnownDifference).count();
        let differences = self.0.iter().flat_map(|(mark, _)| &mark.differences);
        let silent = differences.filter(|line| line.starts_with(SILENT_PASS)).count();
        format!("{text}{}; {known} known differences, {silent} silent passes", counts.join(", "))
    }
}
