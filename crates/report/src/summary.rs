//! The counts that end every report.

use std::collections::BTreeMap;
use std::fmt::Display;

use podfate_host::Verdict::{Degraded, Fails, FailsSomewhere, Runs, Unknown, Unschedulable};
use serde::Serialize;

use crate::waivers::{KNOWN, WAIVED, is_known};
use crate::{Entry, Job, Readiness, Report, UnusedWaiver, grid};

const KINDS_SHOWN: usize = 6;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary<'a> {
    checked: usize,
    /// The workloads that reach the line of `--fail-on`.
    pub failed: usize,
    #[serde(flatten)]
    standings: BTreeMap<&'static str, BTreeMap<&'static str, usize>>,
    pub skipped: usize,
    skipped_kinds: &'a BTreeMap<&'a str, usize>,
    unreadable: usize,
    waived: usize,
    known: usize,
    unused_waivers: &'a [UnusedWaiver],
    not_checked: &'a [crate::Gap],
}

impl Job {
    /// What a workload's standing is called.
    pub(crate) fn standing_name(&self) -> &'static str {
        match self {
            Self::Check => "verdict",
            Self::WhatIf { .. } => "readiness",
        }
    }

    /// Worst first.
    pub(crate) fn standing_labels(&self) -> Vec<&'static str> {
        use Readiness::{AlreadyFailing, Blocked, Ready};
        match self {
            Self::Check => [Fails, FailsSomewhere, Unschedulable, Unknown, Degraded, Runs].map(|it| it.as_str()).into(),
            Self::WhatIf { .. } => [Blocked, Readiness::Unknown, AlreadyFailing, Ready].map(Readiness::as_str).into(),
        }
    }
}

impl Report<'_> {
    pub(crate) fn summary(&self) -> Summary<'_> {
        let findings = self.entries.iter().flat_map(|entry| &entry.findings);
        let key = if matches!(self.job, Job::Check) { "verdicts" } else { "readiness" };
        Summary {
            checked: self.entries.len(),
            failed: self.count(|entry| entry.fails_the_run),
            standings: [(key, self.standing_counts().into_iter().collect())].into(),
            skipped: self.skipped.values().sum(),
            skipped_kinds: &self.skipped,
            unreadable: self.problems.len(),
            waived: findings.clone().filter(|finding| finding.waiver.is_some() && !is_known(finding)).count(),
            known: findings.filter(|finding| is_known(finding)).count(),
            unused_waivers: &self.unused_waivers,
            not_checked: &self.gaps,
        }
    }

    /// Whether no workload of a `what-if` reaches a pool, though some should.
    pub fn tried_the_change_nowhere(&self) -> bool {
        let already_failing = self.count(|entry| entry.standing.label() == Readiness::AlreadyFailing.as_str());
        already_failing > 0 && self.entries.iter().all(|entry| entry.cells.is_empty())
    }

    /// The summary in sentences. `quote` wraps what the user wrote.
    pub(crate) fn summary_lines(&self, quote: impl Fn(&str) -> String) -> Vec<String> {
        [self.conclusion_lines(&quote), self.remark_lines(&quote)].concat()
    }

    pub(crate) fn conclusion_lines(&self, quote: impl Fn(&str) -> String) -> Vec<String> {
        let (summary, mut lines) = (self.summary(), Vec::new());
        if let Job::WhatIf { description, .. } = &self.job {
            lines.push(format!("What if {}?", quote(description)));
        }

        lines.extend(self.unready_pools(&quote));
        let mut checked = format!("Checked {}", counted(summary.checked, "workload"));
        if summary.checked > 0 {
            let standings: Vec<_> =
                self.label_counts().into_iter().filter(|(_, count)| *count > 0).map(phrase).collect();
            checked += &format!(" on {}: {}", counted(grid::reached_pools(self).len(), "pool"), standings.join(", "));
        }
        lines.push(checked + ".");
        lines.extend(self.releases.conclusion());
        let is_passed = summary.failed == 0 && summary.unreadable == 0;
        if is_passed && self.count(|entry| entry.label() == Unschedulable.as_str()) > 0 {
            let flag = quote("--fail-on unschedulable");
            lines.push(format!("An unschedulable workload does not start, but fails the run only with {flag}."));
        }
        lines
    }

    /// What was left out, and what did not count.
    pub(crate) fn remark_lines(&self, quote: impl Fn(&str) -> String) -> Vec<String> {
        let (summary, mut lines) = (self.summary(), Vec::new());
        let mut kinds: Vec<_> = self.skipped.iter().collect();
        kinds.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        let kinds = kinds.into_iter().map(|(kind, count)| format!("{count} {}", quote(kind)));
        let kinds = some_of(kinds, if self.verbose { usize::MAX } else { KINDS_SHOWN });
        lines.push(match summary.skipped {
            0 => "Skipped 0 other objects.".to_owned(),
            count => format!("Skipped {}: {kinds}.", counted(count, "other object")),
        });

        lines.extend(self.releases.rivals_line(&quote, self.verbose));
        lines.extend(self.gaps.iter().map(|gap| format!("Not checked: {}", gap.text(&quote))));
        if summary.waived > 0 {
            lines.push(format!("Waived {}.", counted(summary.waived, "finding")));
        }
        if summary.known > 0 {
            lines.push(format!("The baseline knows {}.", counted(summary.known, "finding")));
        }
        if !self.unused_waivers.is_empty() {
            let unused = self.unused_waivers.iter().map(|waiver| quote(&waiver.to_string()));
            lines.push(format!(
                "Unused waivers: {}.",
                some_of(unused, if self.verbose { usize::MAX } else { KINDS_SHOWN })
            ));
        }
        if summary.unreadable > 0 {
            lines.push(format!("Could not read {} of the input.", counted(summary.unreadable, "part")));
        }
        lines.extend(self.config_file.map(|file| format!("Configured by {}.", quote(file))));
        lines
    }

    /// The pools whose nodes are not ready for the change, whatever runs on them.
    pub(crate) fn unready_pools(&self, quote: impl Fn(&str) -> String) -> Option<String> {
        let sentence = |readiness: Readiness| {
            let pools: Vec<_> = self.fleet.pools.iter().filter(|pool| pool.readiness == Some(readiness)).collect();
            let nodes = counted(pools.iter().map(|pool| pool.count as usize).sum(), "node");
            let ids: Vec<String> = pools.iter().map(|pool| pool.id()).collect();
            let titles = self.groups().titles(&ids.iter().map(String::as_str).collect::<Vec<_>>());
            let names = some_of(titles.iter().map(|title| quote(title)), KINDS_SHOWN);
            (!pools.is_empty())
                .then(|| format!("For {nodes}, whatever runs there, the change is {}: {names}.", readiness.as_str()))
        };
        let sentences: Vec<String> =
            [Readiness::Blocked, Readiness::Unknown].into_iter().filter_map(sentence).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// By the policy's words, for scripts.
    fn standing_counts(&self) -> Vec<(&'static str, usize)> {
        let labels = self.job.standing_labels().into_iter();
        labels.map(|label| (label, self.count(|entry| entry.standing.label() == label))).collect()
    }

    /// By the words of the text, in which the waived stand apart from those that run.
    fn label_counts(&self) -> Vec<(&'static str, usize)> {
        let labels = self.job.standing_labels().into_iter().chain([KNOWN, WAIVED]);
        labels.map(|label| (label, self.count(|entry| entry.label() == label))).collect()
    }

    fn count(&self, is_counted: impl Fn(&Entry) -> bool) -> usize {
        self.entries.iter().filter(|entry| is_counted(entry)).count()
    }
}

/// Such as `1 fails` and `2 fail somewhere`.
fn phrase((label, count): (&str, usize)) -> String {
    let words = label.replace('-', " ");
    let words = if count == 1 { words } else { words.replace("fails", "fail").replace("runs", "run") };
    format!("{count} {words}")
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// At most `limit` names, and how many more there are.
pub fn some_of(names: impl ExactSizeIterator<Item = impl Display>, limit: usize) -> String {
    let rest = names.len().saturating_sub(limit);
    let shown = names.take(limit).map(|name| name.to_string()).collect::<Vec<_>>().join(", ");
    if rest == 0 { shown } else { format!("{shown} and {rest} more") }
}
