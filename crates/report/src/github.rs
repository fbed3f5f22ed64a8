//! The report as GitHub Actions workflow commands, which become annotations.

use std::io::{self, Write};

use podfate_api::{Finding, Severity};

use crate::Report;
use crate::escape::{github_message, github_property};
use crate::place::Place;

/// Writes one workflow command a line.
pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    for problem in &report.errors() {
        annotate(out, "error", "unreadable input", Place::of_problem(report, problem), &[problem.to_string()])?;
    }
    for topic in report.topics().iter().filter(|topic| topic.first.finding.waiver.is_none()) {
        for (sighting, lines) in topic.marks(report) {
            annotate(
                out,
                level(sighting.finding),
                &sighting.finding.rule,
                Place::of_sighting(report, &sighting),
                &lines,
            )?;
        }
    }
    for topic in report.pool_topics().iter().filter(|topic| topic.finding.waiver.is_none()) {
        annotate(out, level(topic.finding), &topic.finding.rule, None, &topic.lines(report))?;
    }
    let mut lines = report.summary_lines(str::to_owned);
    lines.insert(lines.len() - 1, format!("Policy sha256:{}", report.policy_sha256));
    annotate(out, "notice", "summary", None, &lines)
}

fn level(finding: &Finding) -> &'static str {
    match finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Unknown | Severity::Note => "notice",
    }
}

fn annotate(out: &mut dyn Write, level: &str, title: &str, place: Option<Place>, lines: &[String]) -> io::Result<()> {
    write!(out, "::{level} ")?;
    if let Some(Place { path, span }) = place {
        write!(out, "file={},", github_property(&path))?;
        if let Some(span) = span {
            write!(out, "line={},col={},endColumn={},", span.line, span.column, span.column + span.length - 1)?;
        }
    }
    let lines: Vec<String> = lines.iter().map(|line| github_message(line)).collect();
    writeln!(out, "title=podfate {}::{}", github_property(title), lines.join("%0A"))
}
