//! The report as one page that needs no other file. Users' words reach it as JSON, and its script sets them as text.

use std::io::{self, Write};

use podfate_api::Finding;
use serde_json::{Value, json};

use crate::Report;
use crate::causes::{Cause, PoolCounts};
use crate::diagnostic::{Detail, details, level};
use crate::escape::visible;
use crate::grid::{Grid, Row};
use crate::style::Tone;
use crate::topics::{Sighting, headline};

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

/// Writes one page.
pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let (grid, causes) = (Grid::new(report, true), report.causes());
    let of_pools = report
        .pool_topics()
        .into_iter()
        .map(|topic| finding(topic.finding, &[topic.context(report), details(topic.finding, None)].concat()));
    let mut remarks = report.remark_lines(shown);
    remarks.extend(report.problems.iter().map(|problem| shown(&problem.to_string())));
    remarks.extend(report.releases.unjudged_lines(true).iter().map(|line| shown(line)));
    remarks.push(format!("Policy sha256:{}", report.policy_sha256));
    let data = json!({
        "conclusion": report.conclusion_lines(shown),
        "remarks": remarks,
        "standingName": report.standing_name(),
        "poolCounts": Vec::from_iter(report.pool_counts(&grid).iter().map(pool)),
        "poolFindings": Vec::from_iter(of_pools),
        "causes": Vec::from_iter(causes.iter().map(|it| cause(report, it))),
        "pools": Vec::from_iter(grid.pools.iter().map(|title| shown(title))),
        "workloads": Vec::from_iter(grid.rows.iter().map(|row| workload(report, row))),
    });
    // No end tag can then stand in the data.
    let data = data.to_string().replace('<', "\\u003c");
    writeln!(out, "{PAGE}<style>\n{STYLE}</style>")?;
    writeln!(out, "<script id=\"data\" type=\"application/json\">{data}</script>\n<script>\n{SCRIPT}</script>")
}

fn shown(text: &str) -> String {
    visible(text).into_owned()
}

fn tone_name(tone: Tone) -> &'static str {
    match tone {
        Tone::Bad => "bad",
        Tone::Unknown => "unknown",
        Tone::Doubtful => "doubtful",
        Tone::Aside => "aside",
        Tone::Good => "good",
    }
}

fn pool(PoolCounts { title, nodes, unready, answers }: &PoolCounts) -> Value {
    let own = unready.map(|it| json!([format!("nodes {}", it.as_str()), tone_name(Tone::of_readiness(it))]));
    let answers = answers.iter().map(|((tone, word), count)| json!([format!("{count} {word}"), tone_name(*tone)]));
    json!({"title": shown(title), "nodes": nodes, "answers": Vec::from_iter(own.into_iter().chain(answers))})
}

fn cause(report: &Report, Cause { typical, sightings, pools, .. }: &Cause) -> Value {
    let mut cause = finding(typical, &[("on", report.some_pools(pools)), ("fix", typical.fix.clone())]);
    cause["count"] = json!(sightings.len());
    cause
}

fn finding(finding: &Finding, details: &[Detail]) -> Value {
    let details = details.iter().filter(|(_, text)| !text.is_empty()).map(|(label, text)| json!([label, shown(text)]));
    json!({
        "level": [level(finding), tone_name(Tone::of_finding(finding))],
        "rule": shown(&finding.rule),
        "key": shown(finding.fact.as_ref().unwrap_or(&finding.rule)),
        "message": shown(&headline(finding)),
        "details": Vec::from_iter(details),
    })
}

fn workload(report: &Report, Row { entry, cells }: &Row) -> Value {
    json!({
        "name": shown(&report.title_of(entry)),
        "file": shown(entry.object.file()),
        "standing": [entry.label(), tone_name(Tone::of_state(entry.standing.state))],
        "cells": Vec::from_iter(cells.iter().map(|cell| cell.map(|(word, tone)| [word, tone_name(tone)]))),
        "findings": Vec::from_iter(entry.sightings().map(|it| placed(report, &it))),
    })
}

fn placed(report: &Report, sighting: &Sighting) -> Value {
    let (object, span) = (sighting.entry.object, sighting.span());
    // The first detail names the workload, which its row does already.
    let context = sighting.context(report).into_iter().skip(1);
    let mut placed = finding(sighting.finding, &Vec::from_iter(context.chain(details(sighting.finding, Some(object)))));
    placed["line"] = json!(span.line);
    placed["file"] = json!(shown(&span.file));
    placed["source"] = json!(span.is_exact.then(|| shown(&span.text)));
    placed
}
