//! The report as SARIF 2.1.0.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use podfate_api::{Finding, RuleHelp, Severity};
use podfate_manifests::Problem;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::escape::{sarif_message, uri_path};
use crate::place::Place;
use crate::topics::{Sighting, Topic};
use crate::{Report, write_json};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

#[derive(Serialize)]
struct Log<'a> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run<'a>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<'a> {
    tool: Value,
    invocations: Value,
    column_kind: &'static str,
    results: Results<'a>,
    properties: Value,
}

/// Makes each result as it is written.
struct Results<'a> {
    report: &'a Report<'a>,
    topics: Vec<Topic<'a>>,
}

/// Writes a log of one run.
pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let used: BTreeSet<&str> = report.entries.iter().flat_map(|it| &it.findings).map(|it| it.rule.as_str()).collect();
    let rules: Vec<Value> = report.rules.iter().filter(|rule| used.contains(rule.id.as_str())).map(rule).collect();
    // A finding about nodes has no place in the repository, and code hosts refuse a result without one.
    let of_pools = report.pool_topics().into_iter().map(|topic| {
        let (finding, text) = (topic.finding, message(&topic.lines(report)));
        json!({"level": level(finding), "message": text, "properties": {"rule": finding.rule}})
    });
    // GitHub opens an alert even for a result that is suppressed, so these are none.
    let (waived, topics): (Vec<_>, Vec<_>) =
        report.topics().into_iter().partition(|it| it.first.finding.waiver.is_some());
    let waived = waived.iter().flat_map(|topic| topic.marks(report)).map(|(sighting, lines)| {
        let mut result = result(report, &sighting, &lines);
        result["suppressions"] =
            json!([{"kind": "external", "status": "accepted", "justification": sighting.finding.waiver}]);
        result
    });
    let errors = report.errors();
    let run = Run {
        tool: json!({"driver": {"name": "podfate", "version": env!("CARGO_PKG_VERSION"), "rules": rules}}),
        invocations: json!([{
            "executionSuccessful": errors.is_empty(),
            "toolExecutionNotifications": errors.iter().map(|problem| notification(report, problem)).collect::<Vec<_>>(),
            "toolConfigurationNotifications": of_pools.collect::<Vec<_>>(),
        }]),
        column_kind: "unicodeCodePoints",
        results: Results { report, topics },
        properties: json!({"policy": {"sha256": report.policy_sha256}, "summary": report.summary(), "waived": Vec::from_iter(waived)}),
    };
    write_json(out, &Log { schema: SCHEMA, version: "2.1.0", runs: [run] })
}

impl Serialize for Results<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let marks = self.topics.iter().flat_map(|topic| topic.marks(self.report));
        serializer.collect_seq(marks.map(|(sighting, lines)| result(self.report, &sighting, &lines)))
    }
}

fn rule(rule: &RuleHelp) -> Value {
    json!({
        "id": rule.id,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": rule.summary},
        "help": {"text": rule.help, "markdown": rule.help},
        "properties": {"tags": [rule.source]},
    })
}

fn result(report: &Report, sighting: &Sighting, lines: &[String]) -> Value {
    let Sighting { entry, finding, .. } = sighting;
    let place =
        Place::of_sighting(report, sighting).unwrap_or(Place { path: "stdin".into(), span: Some(sighting.span()) });
    json!({
        "ruleId": finding.rule,
        "level": level(finding),
        "message": message(lines),
        "locations": [{
            "physicalLocation": physical_location(&place),
            "logicalLocations": [{"fullyQualifiedName": report.title_of(entry), "kind": "resource"}],
        }],
        "properties": {"severity": finding.severity},
    })
}

fn notification(report: &Report, problem: &Problem) -> Value {
    let locations =
        Place::of_problem(report, problem).map(|place| json!({"physicalLocation": physical_location(&place)}));
    json!({"level": "error", "message": message(&[problem.to_string()]), "locations": Vec::from_iter(locations)})
}

fn physical_location(Place { path, span }: &Place) -> Value {
    let uri = match path.split_once(':') {
        _ if !Path::new(path).is_absolute() => uri_path(path),
        Some((drive, rest)) if !path.starts_with('/') => format!("file:///{drive}:{}", uri_path(rest)),
        _ => format!("file://{}", uri_path(path)),
    };
    let region = match span {
        Some(span) => {
            json!({"startLine": span.line, "startColumn": span.column, "endColumn": span.column + span.length})
        }
        // Code hosts want a line even for a whole file.
        None => json!({"startLine": 1}),
    };
    json!({"artifactLocation": {"uri": uri}, "region": region})
}

fn level(finding: &Finding) -> &'static str {
    match finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Unknown | Severity::Note => "note",
    }
}

fn message(lines: &[String]) -> Value {
    json!({"text": lines.iter().map(|line| sarif_message(line)).collect::<Vec<_>>().join("\n")})
}
