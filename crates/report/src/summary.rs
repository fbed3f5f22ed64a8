//! The counts that end every report.

use std::collections::BTreeMap;

use podfate_api::{Change, Gap, Readiness, State};
use serde::Serialize;

use crate::words::{counted, some_of};
use crate::{Report, grid};

const KINDS_SHOWN: usize = 6;

/// The summary as scripts get it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary<'a> {
    checked: usize,
    failed: usize,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    verdicts: &'a BTreeMap<String, usize>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    readiness: &'a BTreeMap<String, usize>,
    skipped: usize,
    skipped_kinds: &'a BTreeMap<String, usize>,
    unreadable: usize,
    waived: usize,
    known: usize,
    unused_waivers: Vec<UnusedWaiver<'a>>,
    not_checked: &'a [Gap],
}

#[derive(Serialize)]
struct UnusedWaiver<'a> {
    #[serde(flatten)]
    waiver: &'a podfate_api::UnusedWaiver,
    /// Its line in the configuration file.
    line: Option<usize>,
}

impl UnusedWaiver<'_> {
    fn text(&self) -> String {
        let line = self.line.map(|line| format!("line {line}"));
        let expired = self.waiver.expired.iter().map(|day| format!("expired after {day}"));
        format!("{} ({})", self.waiver.rule, Vec::from_iter(line.into_iter().chain(expired)).join(", "))
    }
}

impl Report<'_> {
    pub(crate) fn summary(&self) -> Summary<'_> {
        let counts = &self.summary;
        let unused = counts.unused_waivers.iter();
        Summary {
            checked: counts.checked,
            failed: counts.failed,
            verdicts: &counts.verdicts,
            readiness: &counts.readiness,
            skipped: counts.skipped,
            skipped_kinds: &counts.skipped_kinds,
            unreadable: self.problems.len(),
            waived: counts.waived,
            known: counts.known,
            unused_waivers: unused
                .map(|waiver| UnusedWaiver { waiver, line: self.waiver_lines.get(waiver.index).copied() })
                .collect(),
            not_checked: &counts.not_checked,
        }
    }

    /// The summary in sentences. `quote` wraps what the user wrote.
    pub(crate) fn summary_lines(&self, quote: impl Fn(&str) -> String) -> Vec<String> {
        [self.conclusion_lines(&quote), self.remark_lines(&quote), vec![self.ending(&quote)]].concat()
    }

    pub(crate) fn conclusion_lines(&self, quote: impl Fn(&str) -> String) -> Vec<String> {
        let mut lines = Vec::new();
        lines.extend(self.change.map(|change| format!("What if {}?", quote(&describe(change)))));
        lines.extend(self.unready_pools(&quote));
        let standings = Vec::from_iter(self.summary.states.iter().map(phrase)).join(", ");
        let workloads = counted(self.summary.checked, "workload");
        lines.push(match (self.summary.checked, grid::reached_pools(self).len()) {
            (0, _) if self.since.is_some() => "The change touches no workload.".into(),
            (0, _) => "Checked no workload.".into(),
            (_, 0) => format!("Checked {workloads}: {standings}."),
            (_, pools) => format!("Checked {workloads} on {}: {standings}.", counted(pools, "pool")),
        });
        lines.extend(self.releases.conclusion());
        lines
    }

    /// What was left out, and what did not count.
    pub(crate) fn remark_lines(&self, quote: impl Fn(&str) -> String) -> Vec<String> {
        let (summary, mut lines) = (self.summary(), Vec::new());
        // An object that defines a release was followed, and has its own line.
        let followed = |kind: &str| self.releases.all.iter().filter(|release| release.kind == kind).count();
        let left = summary.skipped_kinds.iter().map(|(kind, count)| (kind, count.saturating_sub(followed(kind))));
        let mut kinds = Vec::from_iter(left.filter(|(_, count)| *count > 0));
        kinds.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        let skipped = kinds.iter().map(|(_, count)| count).sum();
        let kinds = kinds.into_iter().map(|(kind, count)| format!("{count} {}", quote(kind)));
        let kinds = some_of(kinds, if self.verbose { usize::MAX } else { KINDS_SHOWN });
        if skipped > 0 {
            lines.push(format!("Skipped {}: {kinds}.", counted(skipped, "other object")));
        }

        lines.extend(self.releases.rivals_line(&quote, self.verbose));
        lines.extend(summary.not_checked.iter().map(|gap| format!("Not checked: {}", gap_text(gap, &quote))));
        if summary.waived > 0 {
            lines.push(format!("Waived {}.", counted(summary.waived, "finding")));
        }
        if summary.known > 0 {
            let findings = counted(summary.known, "finding");
            lines.push(match self.since {
                Some(revision) => format!("Known from {}, and so not counted: {findings}.", quote(revision)),
                None => format!("The baseline knows {findings}."),
            });
        }
        if !summary.unused_waivers.is_empty() {
            let unused = summary.unused_waivers.iter().map(|waiver| quote(&waiver.text()));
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
    fn unready_pools(&self, quote: impl Fn(&str) -> String) -> Option<String> {
        let sentence = |readiness: Readiness| {
            let pools: Vec<_> = self.fleet.pools.iter().filter(|pool| pool.readiness == Some(readiness)).collect();
            let nodes = match pools.iter().map(|pool| pool.count as usize).sum() {
                0 => "nodes yet to be made".into(),
                count => counted(count, "node"),
            };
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
}

/// A gap's message, quoted unless it is one of those that hold no name that a user wrote.
fn gap_text(Gap { id, message }: &Gap, quote: impl Fn(&str) -> String) -> String {
    if ["namespace-policy", "images", "image-files"].contains(&id.as_str()) { message.clone() } else { quote(message) }
}

/// The change in words, such as `kubelets restart`.
fn describe(change: &Change) -> String {
    let mut changes = Vec::new();
    changes.extend(change.host_users.map(|value| format!("pods set hostUsers: {value}")));
    changes.extend(change.pod_security.iter().map(|level| format!("namespaces enforce {level}")));
    changes.extend(change.control_plane_version.iter().map(|version| format!("the API server is {version}")));
    changes.extend(change.kubelet_version.iter().map(|version| format!("kubelets are {version}")));
    changes.extend(change.feature_gates.iter().map(|(name, on)| format!("{name}={on}")));
    changes.extend(change.restart.then(|| "kubelets restart".to_owned()));
    let place = if change.pools.is_empty() { String::new() } else { format!(" on {}", change.pools.join(", ")) };
    changes.join(" and ") + &place
}

/// Such as `1 fails` and `2 fail somewhere`.
fn phrase((state, &count): (&State, &usize)) -> String {
    let words = state.as_str().replace('-', " ");
    let words = if count == 1 { words } else { words.replace("fails", "fail").replace("runs", "run") };
    format!("{count} {words}")
}
