//! The report as JUnit XML: a test case for each workload, failed pool and unreadable part of the input.

use std::io::{self, Write};

use crate::diagnostic::level;
use crate::escape::xml;
use crate::style::Tone;
use crate::topics::headline;
use crate::{Entry, Report};

/// Writes one test suite.
pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let summary = report.summary();
    let problems = report.errors();
    let errors = problems.len();
    let failed_pools: Vec<_> = report.fleet.pools.iter().filter(|pool| pool.fails_the_run).collect();
    let (tests, failures) = (report.entries.len() + errors + failed_pools.len(), summary.failed + failed_pools.len());
    let counts = format!(r#"tests="{tests}" failures="{failures}" errors="{errors}""#);
    let undecided = report.entries.iter().filter(|entry| is_undecided(entry)).count();
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<testsuites name="podfate" {counts}>"#)?;
    writeln!(out, r#"  <testsuite name="podfate" {counts} skipped="{undecided}">"#)?;
    writeln!(out, "    <properties>")?;
    writeln!(out, r#"      <property name="policy.sha256" value="{}"/>"#, report.policy_sha256)?;
    writeln!(out, r#"      <property name="objects.skipped" value="{}"/>"#, summary.skipped)?;
    writeln!(out, "    </properties>")?;
    for pool in failed_pools {
        let message = pool.findings.first().map(headline).unwrap_or_default();
        writeln!(out, r#"    <testcase classname="pools" name="{}">"#, xml(&pool.id()))?;
        writeln!(out, r#"      <failure type="nodes" message="{}"/>"#, xml(&message))?;
        writeln!(out, "    </testcase>")?;
    }
    for entry in &report.entries {
        write_workload(out, report, entry)?;
    }
    for problem in &problems {
        let name = problem.line().map_or("readable".to_owned(), |line| format!("readable at line {line}"));
        writeln!(out, r#"    <testcase classname="{}" name="{name}">"#, xml(&problem.file))?;
        writeln!(out, r#"      <error type="unreadable" message="{}"/>"#, xml(&problem.to_string()))?;
        writeln!(out, "    </testcase>")?;
    }
    let mut lines: Vec<String> = report.pool_topics().iter().flat_map(|topic| topic.lines(report)).collect();
    lines.extend(report.summary_lines(str::to_owned));
    writeln!(out, "    <system-out>{}</system-out>", text(&lines))?;
    writeln!(out, "  </testsuite>\n</testsuites>")
}

/// An unknown is no pass, so it counts as skipped.
fn is_undecided(entry: &Entry) -> bool {
    !entry.fails_the_run && Tone::of_entry(entry) == Tone::Unknown
}

fn write_workload(out: &mut dyn Write, report: &Report, entry: &Entry) -> io::Result<()> {
    let mut lines = Vec::new();
    for sighting in entry.sightings() {
        lines.push(format!("{}[{}] at {}", level(sighting.finding), sighting.finding.rule, sighting.place()));
        lines.extend(sighting.lines(report).iter().map(|line| format!("  {line}")));
    }
    let label = entry.label();
    let worst = entry.findings.iter().min_by_key(|finding| Tone::of_finding(finding));
    let message = xml(&worst.map_or(label.to_owned(), headline));
    let class = xml(entry
        .object
        .helm_source()
        .filter(|_| entry.object.rendered_from().is_none())
        .unwrap_or(entry.object.file()));

    writeln!(out, r#"    <testcase classname="{class}" name="{}">"#, xml(&report.title_of(entry)))?;
    if entry.fails_the_run {
        writeln!(out, r#"      <failure type="{label}" message="{message}">{}</failure>"#, text(&lines))?;
    } else if !lines.is_empty() {
        if is_undecided(entry) {
            writeln!(out, r#"      <skipped message="{message}"/>"#)?;
        }
        writeln!(out, "      <system-out>{}</system-out>", text(&lines))?;
    }
    writeln!(out, "    </testcase>")
}

fn text(lines: &[String]) -> String {
    lines.iter().map(|line| xml(line)).collect::<Vec<_>>().join("\n")
}
