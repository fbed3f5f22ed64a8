//! The report as one page that needs no other file. Users' words reach it as JSON, and its script sets them as text.

use std::collections::HashMap;
use std::io::{self, Write};

use podfate_api::{Exit, Finding};
use serde_json::{Value, json};

use crate::Report;
use crate::causes::{Cause, CauseKey, PoolCounts, cause_of};
use crate::diagnostic::{Detail, details, level};
use crate::escape::visible;
use crate::grid::{Grid, Row};
use crate::releases::Release;
use crate::style::Tone;
use crate::topics::{PoolTopic, Sighting, headline};

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

/// Makes the page's data.
struct Page<'a> {
    report: &'a Report<'a>,
    of_pools: &'a [PoolTopic<'a>],
    /// Each cause's place in the list, and each pool's column.
    causes: HashMap<CauseKey<'a>, usize>,
    columns: HashMap<&'a str, usize>,
    /// What many workloads say alike stands here once, and they have its index.
    shared: Vec<Value>,
    indices: HashMap<Value, usize>,
}

/// Writes one page.
pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let (grid, causes, of_pools) = (Grid::new(report, true), report.causes(), report.pool_topics());
    let columns = grid.members.iter().zip(0..).flat_map(|(pools, column)| pools.iter().map(move |it| (*it, column)));
    let mut page = Page {
        report,
        of_pools: &of_pools,
        causes: causes.iter().map(|cause| cause.key).zip(0..).collect(),
        columns: columns.collect(),
        shared: Vec::new(),
        indices: HashMap::new(),
    };
    let mut problems = Vec::from_iter(report.problems.iter().map(|problem| shown(&problem.to_string())));
    problems.extend(report.releases.unjudged_lines(true).iter().map(|line| shown(line)));
    let about = report.about.iter().map(|(label, text)| json!([label, shown(text)]));
    let is_clean =
        report.exit.0 == Exit::Passed && !report.entries.is_empty() && !of_pools.iter().any(|it| it.is_grave());
    let data = json!({
        "conclusion": report.conclusion_lines(shown),
        "ending": [report.ending(shown), tone_name(if report.exit.0 == Exit::Passed { Tone::Aside } else { Tone::Bad })],
        "about": Vec::from_iter(about.chain([json!(["Policy", format!("sha256:{}", report.policy_sha256)])])),
        "isClean": is_clean && causes.is_empty(),
        "problems": problems,
        "remarks": report.remark_lines(shown),
        "standingName": report.standing_name(),
        "poolCounts": Vec::from_iter(report.pool_counts(&grid).iter().map(pool)),
        "poolFindings": Vec::from_iter(of_pools.iter().map(|topic| page.of_nodes(topic))),
        "causes": Vec::from_iter(causes.iter().map(|cause| page.cause(cause))),
        "pools": Vec::from_iter(grid.pools.iter().map(|title| shown(title))),
        "releases": Vec::from_iter(report.releases.all.iter().filter(|_| report.releases.are_telling()).map(|it| release(it))),
        "workloads": Vec::from_iter(grid.rows.iter().map(|row| page.workload(row))),
        "shared": page.shared,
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

fn pool(pool: &PoolCounts) -> Value {
    let answers = Vec::from_iter(pool.phrases().map(|(text, tone)| json!([text, tone_name(tone)])));
    json!({"title": shown(&pool.title), "nodes": pool.nodes, "answers": answers})
}

fn release(Release { name, environment, kind, judged, .. }: &Release) -> Value {
    json!({"name": shown(name), "environment": shown(environment), "kind": shown(kind), "judged": judged})
}

impl<'a> Page<'a> {
    fn share(&mut self, value: Value) -> usize {
        *self.indices.entry(value).or_insert_with_key(|value| {
            self.shared.push(value.clone());
            self.shared.len() - 1
        })
    }

    /// The indices of its level, its name, its message and each of its details.
    fn card(&mut self, finding: &Finding, [name, message]: [&str; 2], details: &[Detail]) -> Vec<usize> {
        let level = json!([level(finding), tone_name(Tone::of_finding(finding))]);
        let details = details.iter().filter(|(_, text)| !text.is_empty()).map(|(label, it)| json!([label, shown(it)]));
        [level, shown(name).into(), shown(message).into()].into_iter().chain(details).map(|it| self.share(it)).collect()
    }

    fn of_nodes(&mut self, topic: &PoolTopic) -> Value {
        let details = [topic.context(self.report), details(topic.finding, None)].concat();
        let card = self.card(topic.finding, [&topic.finding.rule, &headline(topic.finding)], &details);
        json!({"card": card, "isGrave": topic.is_grave()})
    }

    fn cause(&mut self, cause: &Cause) -> Value {
        let details = [("on", self.report.some_pools(&cause.pools)), ("fix", cause.fix())];
        json!({"card": self.card(cause.typical, [&cause.name(), &cause.message()], &details), "count": cause.count()})
    }

    fn workload(&mut self, Row { entry, cells }: &'a Row) -> Value {
        let cells = cells.iter().map(|cell| json!(cell.map(|(word, tone)| [word, tone_name(tone)])));
        json!({
            "name": shown(&self.report.title_of(entry)),
            "environment": self.share(json!(entry.release.as_ref().map(|release| shown(&release.environment)))),
            "standing": self.share(json!([entry.label(), tone_name(Tone::of_state(entry.standing.state))])),
            "cells": self.share(cells.collect()),
            "file": self.share(shown(entry.object.file()).into()),
            "findings": Vec::from_iter(entry.sightings().map(|sighting| self.placed(&sighting))),
        })
    }

    /// A finding as `[card, cause, columns, file, line, source]`. Without columns it holds whatever the pool.
    fn placed(&mut self, sighting: &Sighting<'a>) -> Value {
        let (Sighting { entry, finding, .. }, span) = (*sighting, sighting.span());
        // The first detail names the workload, which its row does already.
        let details = sighting.context(self.report).into_iter().skip(1).chain(details(finding, Some(entry.object)));
        let card = self.card(finding, [&finding.rule, &headline(finding)], &Vec::from_iter(details));
        let cause = cause_of(finding, self.of_pools).and_then(|key| self.causes.get(&key)).copied();
        let mut columns =
            Vec::from_iter(sighting.pools().into_iter().filter_map(|pool| self.columns.get(pool)).copied());
        columns.dedup();
        let (columns, file) = (self.share(columns.into()), self.share(shown(&span.file).into()));
        let source = self.share(json!(span.is_exact.then(|| shown(&span.text))));
        json!([self.share(card.into()), cause, columns, file, span.line, source])
    }
}
