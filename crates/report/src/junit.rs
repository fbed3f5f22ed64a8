//! The report as JUnit XML: a test case for each workload, failed pool and unreadable part of the input.

use std::collections::HashMap;
use std::io::{self, Write};

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use crate::diagnostic::level;
use crate::escape::visible;
use crate::style::Tone;
use crate::topics::headline;
use crate::{Entry, Report};

/// Writes one test suite.
pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let mut suite = TestSuite::new("podfate");
    suite.add_property(("policy.sha256".to_owned(), report.policy_sha256.to_string()));
    suite.add_property(("objects.skipped".to_owned(), report.summary.skipped.to_string()));
    for pool in report.fleet.pools.iter().filter(|pool| pool.fails_the_run) {
        let message = pool.findings.first().map(headline).unwrap_or_default();
        suite.add_test_case(case("pools", &pool.id(), fault(NonSuccessKind::Failure, "nodes", &message)));
    }
    suite.add_test_cases(report.entries.iter().map(|entry| workload(report, entry)));
    for problem in &report.errors() {
        let name = problem.line().map_or("readable".to_owned(), |line| format!("readable at line {line}"));
        let status = fault(NonSuccessKind::Error, "unreadable", &problem.to_string());
        suite.add_test_case(case(&problem.file, &name, status));
    }
    // GitLab keeps only the first case of a name.
    let mut seen = HashMap::new();
    for case in &mut suite.test_cases {
        let times = *seen.entry((case.classname.clone(), case.name.clone())).and_modify(|it| *it += 1).or_insert(1);
        if times > 1 {
            case.name = format!("{} ({times})", case.name.as_str()).into();
        }
    }
    let mut lines: Vec<String> = report.pool_topics().iter().flat_map(|topic| topic.lines(report)).collect();
    lines.extend(report.summary_lines(str::to_owned));
    suite.set_system_out(text(&lines));

    // The schema that Jenkins reads by allows this count on a suite, and not on the root, which comes first.
    let skipped = format!(r#" skipped="{}""#, suite.skipped);
    let xml = quick_junit::Report::new("podfate").add_test_suite(suite).to_string().map_err(io::Error::other)?;
    out.write_all(xml.replacen(&skipped, "", 1).as_bytes())
}

fn workload(report: &Report, entry: &Entry) -> TestCase {
    let mut lines = Vec::new();
    for sighting in entry.sightings() {
        lines.push(format!("{}[{}] at {}", level(sighting.finding), sighting.finding.rule, sighting.place()));
        lines.extend(sighting.lines(report).iter().map(|line| format!("  {line}")));
    }
    let worst = entry.findings.iter().min_by_key(|finding| Tone::of_finding(finding));
    let message = worst.map_or(entry.label().to_owned(), headline);
    let template = entry.object.helm_source().filter(|_| entry.object.rendered_from().is_none());

    let mut case = case(template.unwrap_or(entry.object.file()), &report.title_of(entry), TestCaseStatus::success());
    if entry.standing.fails_the_run {
        case.status = fault(NonSuccessKind::Failure, entry.label(), &message);
        case.status.set_description(text(&lines));
        return case;
    }
    // An unknown is no pass, so it counts as skipped.
    if Tone::of_state(entry.standing.state) == Tone::Unknown {
        case.status = TestCaseStatus::skipped();
        case.status.set_message(visible(&message));
    }
    if !lines.is_empty() {
        case.set_system_out(text(&lines));
    }
    case
}

fn case(class: &str, name: &str, status: TestCaseStatus) -> TestCase {
    let mut case = TestCase::new(visible(name), status);
    case.set_classname(visible(class));
    case
}

fn fault(kind: NonSuccessKind, r#type: &str, message: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_type(r#type).set_message(visible(message));
    status
}

/// Joins lines, with their control characters spelled out. The XML writer would drop those.
fn text(lines: &[String]) -> String {
    lines.iter().map(|line| visible(line)).collect::<Vec<_>>().join("\n")
}
