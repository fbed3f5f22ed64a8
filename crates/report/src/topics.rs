//! Sorts a report's findings into topics, so that nothing is said twice.

use std::collections::{HashMap, HashSet};

use podfate_api::{Finding, Severity};
use podfate_manifests::Span;

use crate::diagnostic::{Detail, details, objector};
use crate::{Entry, Report, grid, some_of};

/// How many names a list has before it only counts the rest, unless the report is verbose.
const NAMES_SHOWN: usize = 6;

/// One finding about one workload, over all the pools on which it holds.
#[derive(Clone, Copy)]
pub struct Sighting<'a> {
    pub entry: &'a Entry<'a>,
    pub finding: &'a Finding,
    index: usize,
}

/// Sightings that are told together.
pub struct Topic<'a> {
    pub first: Sighting<'a>,
    pub others: Vec<Sighting<'a>>,
}

/// A finding about nodes, not about a workload.
pub struct PoolTopic<'a> {
    pub finding: &'a Finding,
    pools: Vec<String>,
    cluster: Option<&'a str>,
}

/// What sightings must share to be told together.
#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    /// Each failure keeps its own source line.
    Failure {
        entry: usize,
        rule: &'a str,
        field: &'a str,
        fix: &'a str,
    },
    Warning {
        rule: &'a str,
        message: &'a str,
        fix: &'a str,
    },
    Fact(&'a str),
    Advice {
        rule: &'a str,
    },
    Waiver {
        rule: &'a str,
        reason: &'a str,
    },
}

impl<'a> Key<'a> {
    fn of(finding: &'a Finding, entry: usize) -> Self {
        let Finding { rule, field, message, fix, .. } = finding;
        match (finding.severity, &finding.waiver) {
            (_, Some(reason)) => Self::Waiver { rule, reason },
            (Severity::Error, _) => Self::Failure { entry, rule, field, fix },
            (Severity::Warning, _) => Self::Warning { rule, message, fix },
            (Severity::Unknown | Severity::Note, _) => {
                finding.fact.as_deref().map_or(Self::Advice { rule }, Self::Fact)
            }
        }
    }
}

impl<'a> Entry<'a> {
    pub(crate) fn sightings(&'a self) -> impl Iterator<Item = Sighting<'a>> {
        self.findings.iter().enumerate().map(move |(index, finding)| Sighting { entry: self, finding, index })
    }
}

impl<'a> Report<'a> {
    /// Errors first and waivers last, and otherwise in the order of the input.
    pub(crate) fn topics(&'a self) -> Vec<Topic<'a>> {
        let mut topics: Vec<Topic> = Vec::new();
        let mut places = HashMap::new();
        for (number, entry) in self.entries.iter().enumerate() {
            for sighting in entry.sightings() {
                let place = *places.entry(Key::of(sighting.finding, number)).or_insert(topics.len());
                match topics.get_mut(place) {
                    Some(topic) => topic.others.push(sighting),
                    None => topics.push(Topic { first: sighting, others: Vec::new() }),
                }
            }
        }
        topics.sort_by_key(|topic| (topic.first.finding.waiver.is_some(), topic.first.finding.severity));
        topics
    }

    /// What is wrong with any pool, and what was assumed of those that a workload reaches.
    pub(crate) fn pool_topics(&'a self) -> Vec<PoolTopic<'a>> {
        let reached = grid::reached_pools(self);
        let is_none_reached = reached.is_empty() && !self.entries.is_empty();
        let reached: HashSet<&str> = reached.into_iter().collect();
        let of_cluster = |(cluster, finding): &'a (Option<String>, _)| PoolTopic {
            finding,
            pools: Vec::new(),
            cluster: cluster.as_deref(),
        };
        let mut topics: Vec<PoolTopic> = self.fleet.findings.iter().map(of_cluster).collect();
        for pool in &self.fleet.pools {
            let matters = self.verbose || is_none_reached || reached.contains(pool.id().as_str());
            for finding in pool.findings.iter().filter(|finding| matters || is_grave(finding)) {
                match topics.iter_mut().find(|topic| topic.finding == finding) {
                    Some(topic) => topic.pools.push(pool.id()),
                    None => topics.push(PoolTopic { finding, pools: vec![pool.id()], cluster: None }),
                }
            }
        }
        topics.sort_by_key(|topic| (topic.finding.waiver.is_some(), topic.finding.severity));
        topics
    }

    /// As [`Self::topics`], without what `told` says of the nodes under the workloads.
    pub(crate) fn topics_beside(&'a self, told: &[PoolTopic]) -> Vec<Topic<'a>> {
        let mut topics = self.topics();
        topics.retain(|topic| told.iter().all(|told| told.finding != topic.first.finding));
        topics
    }

    fn names_shown(&self) -> usize {
        if self.verbose { usize::MAX } else { NAMES_SHOWN }
    }

    fn pools_detail(&self, pools: &[&str]) -> Detail {
        (if pools.len() == 1 { "pool" } else { "pools" }, self.some_pools(pools))
    }

    pub(crate) fn some_pools(&self, pools: &[&str]) -> String {
        some_of(self.groups().titles(pools).iter(), self.names_shown())
    }
}

impl<'a> Sighting<'a> {
    pub fn pools(&self) -> Vec<&'a str> {
        self.entry.pools_with(self.index)
    }

    pub fn span(&self) -> Span {
        self.entry.object.locate(&self.finding.field)
    }

    /// As `file:line`.
    pub fn place(&self) -> String {
        let span = self.span();
        format!("{}:{}", span.file, span.line)
    }

    /// Which workload, and on which pools.
    pub fn context(&self, report: &Report) -> Vec<Detail> {
        let mut context = vec![("workload", self.entry.identity.to_string())];
        context.extend(
            self.entry.release.iter().filter(|_| report.releases.are_telling()).map(|it| ("release", it.title())),
        );
        let clusters = self.entry.clusters.iter().filter(|cluster| cluster.findings.contains(&self.index));
        let clusters: Vec<&str> = clusters.map(|cluster| cluster.name.as_str()).collect();
        context.extend((!clusters.is_empty()).then(|| ("cluster", some_of(clusters.iter(), report.names_shown()))));
        let pools = self.pools();
        if pools.len() > report.names_shown() && pools.len() == self.entry.cells().count() {
            context.push(("pools", format!("all {} that it reaches", pools.len())));
        } else if !pools.is_empty() {
            context.push(report.pools_detail(&pools));
        }
        context
    }

    /// All of it as plain lines, for a format that has no layout.
    pub fn lines(&self, report: &Report) -> Vec<String> {
        lines(self.finding, self.context(report).into_iter().chain(details(self.finding, Some(self.entry.object))))
    }
}

impl<'a> Topic<'a> {
    /// The first sighting's context, then one line for each of the others.
    pub fn context(&self, report: &Report) -> Vec<Detail> {
        let mut context = self.first.context(report);
        let shown = self.others.len().min(report.names_shown());
        let mut lines: Vec<String> = self.others[..shown].iter().map(|other| self.mention(other, report)).collect();
        lines.dedup();
        if shown < self.others.len() {
            lines.push(format!("and {} more (--verbose lists them)", self.others.len() - shown));
        }
        context.extend(lines.into_iter().enumerate().map(|(index, line)| (if index == 0 { "also" } else { "" }, line)));
        context
    }

    /// For formats that mark lines: every sighting with its text, except that advice is given once.
    pub fn marks(&self, report: &Report) -> Vec<(Sighting<'a>, Vec<String>)> {
        let Sighting { entry, finding, .. } = self.first;
        if finding.severity == Severity::Note {
            let details = self.context(report).into_iter().chain(details(finding, Some(entry.object)));
            return vec![(self.first, lines(finding, details))];
        }
        [&self.first].into_iter().chain(&self.others).map(|sighting| (*sighting, sighting.lines(report))).collect()
    }

    fn mention(&self, other: &Sighting, report: &Report) -> String {
        let Sighting { entry, finding, index } = other;
        let is_same_place = std::ptr::eq(*entry, self.first.entry) && finding.field == self.first.finding.field;
        let place = if is_same_place {
            format!("on {}", report.some_pools(&entry.pools_with(*index)))
        } else {
            format!("{} ({})", report.title_of(entry), other.place())
        };
        if finding.message == self.first.finding.message { place } else { format!("{place}: {}", finding.message) }
    }
}

impl PoolTopic<'_> {
    pub fn context(&self, report: &Report) -> Vec<Detail> {
        let pools: Vec<&str> = self.pools.iter().map(String::as_str).collect();
        let pools = (!pools.is_empty()).then(|| report.pools_detail(&pools));
        pools.into_iter().chain(self.cluster.map(|cluster| ("cluster", cluster.to_owned()))).collect()
    }

    /// Whether it belongs before anything about a workload.
    pub fn is_grave(&self) -> bool {
        is_grave(self.finding) && self.finding.waiver.is_none()
    }

    pub fn lines(&self, report: &Report) -> Vec<String> {
        lines(self.finding, self.context(report).into_iter().chain(details(self.finding, None)))
    }
}

fn is_grave(finding: &Finding) -> bool {
    finding.severity != Severity::Note || finding.fact.is_some()
}

/// The message, after who objects.
pub fn headline(finding: &Finding) -> String {
    match objector(finding) {
        objector if objector.is_empty() => finding.message.clone(),
        objector => format!("{objector}: {}", finding.message),
    }
}

fn lines(finding: &Finding, details: impl Iterator<Item = Detail>) -> Vec<String> {
    let line = |(label, text): Detail| if label.is_empty() { format!("  {text}") } else { format!("{label}: {text}") };
    [headline(finding)].into_iter().chain(details.map(line)).collect()
}
