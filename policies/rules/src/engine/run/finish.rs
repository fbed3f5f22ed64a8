//! Sums up a run, and decides how it ends.

use podfate_api::{Conclusion, Ending, Exit, Finding, Json, Readiness, Row, Summary, Verdict};

use super::gaps::Coverage;
use super::tally::{Counted, Tally};
use crate::base::InputError;
use crate::base::prelude::*;
use crate::engine::options::Options;
use crate::engine::{state, waivers};

/// The workloads so far.
#[derive(Default)]
struct Sum {
    workloads: Vec<Row>,
    summary: Summary,
    reaches_a_pool: bool,
    has_unreadable: bool,
}

/// `failed_rows` are those that the host could get no answer for.
pub(crate) fn finish(
    tallies: &[Json],
    failed_rows: &BTreeSet<usize>,
    options: &Options,
    mut ending: Ending,
) -> Result<Conclusion, InputError> {
    let mut rows: Vec<(usize, Counted)> = failed_rows.iter().map(|row| (*row, Counted::Unreadable)).collect();
    let (mut clusters, mut uses, mut coverages) = (Vec::new(), Vec::new(), Vec::<(usize, Coverage)>::new());
    for (index, tally) in tallies.iter().enumerate() {
        let foreign = |_| InputError::new(FieldPath::ROOT, "`judge` did not write this").in_item("tallies", index);
        let tally: Tally = tally.read().map_err(foreign)?;
        ending.allow_empty |= tally.is_of_a_change;
        rows.extend(tally.rows);
        uses.extend(tally.waived);
        clusters.extend(tally.pools);
        match coverages.iter_mut().find(|(cluster, _)| *cluster == tally.cluster) {
            Some((_, coverage)) => coverage.append(tally.coverage),
            None => coverages.push((tally.cluster, tally.coverage)),
        }
    }
    rows.sort_by_key(|(row, _)| *row);
    let mut sum = Sum::new(options);
    rows.chunk_by(|a, b| a.0 == b.0).for_each(|results| sum.add(results, options));
    sum.summary.unused_waivers = waivers::unused(options, &uses);
    for gap in coverages.into_iter().flat_map(|(_, coverage)| coverage.into_gaps()) {
        if !sum.summary.not_checked.contains(&gap) {
            sum.summary.not_checked.push(gap);
        }
    }
    let exit = sum.exit(ending, clusters.iter().any(|cluster| !cluster.failed_pools.is_empty()));
    let exit_code = match exit {
        Exit::Passed => 0,
        Exit::Failed => 1,
        Exit::Incomplete | Exit::NoWorkload | Exit::NothingTried => 2,
    };
    Ok(Conclusion { workloads: sum.workloads, clusters, summary: sum.summary, exit, exit_code })
}

impl Sum {
    fn new(options: &Options) -> Self {
        let mut sum = Self::default();
        if options.what_if.is_some() {
            sum.summary.readiness = Readiness::ALL.iter().map(|word| (word.as_str().into(), 0)).collect();
        } else {
            sum.summary.verdicts = Verdict::ALL.iter().map(|word| (word.as_str().into(), 0)).collect();
        }
        sum
    }

    /// Counts one object, from what each of its clusters made of it.
    fn add(&mut self, results: &[(usize, Counted)], options: &Options) {
        let (mut standings, mut suppressed, mut skipped) = (Vec::new(), Vec::<&Finding>::new(), None);
        for (_, counted) in results {
            match counted {
                Counted::Unreadable => return self.has_unreadable = true,
                Counted::Skipped(kind) => skipped = Some(kind),
                Counted::Workload(standing, reaches_a_pool, findings) => {
                    standings.push(*standing);
                    self.reaches_a_pool |= reaches_a_pool;
                    suppressed.extend(Vec::from_iter(findings.iter().filter(|it| !suppressed.contains(it))));
                }
            }
        }
        let summary = &mut self.summary;
        let (Some(standing), Some(&(row, _))) = (state::over_clusters(&standings, options.fail_on), results.first())
        else {
            summary.skipped += 1;
            return *summary.skipped_kinds.entry(skipped.cloned().unwrap_or_default()).or_default() += 1;
        };
        summary.checked += 1;
        summary.failed += usize::from(standing.fails_the_run);
        *summary.states.entry(standing.state).or_default() += 1;
        *match standing.readiness {
            Some(readiness) => summary.readiness.entry(readiness.as_str().into()).or_default(),
            None => summary.verdicts.entry(standing.verdict.as_str().into()).or_default(),
        } += 1;
        summary.known += suppressed.iter().filter(|finding| finding.known).count();
        summary.waived += suppressed.iter().filter(|finding| !finding.known).count();
        self.workloads.push(Row { row, standing });
    }

    fn exit(&self, ending: Ending, has_failed_pool: bool) -> Exit {
        let is_already_failing = |row: &Row| row.standing.readiness == Some(Readiness::AlreadyFailing);
        let was_tried_nowhere = !self.reaches_a_pool && self.workloads.iter().any(is_already_failing);
        if ending.is_incomplete || self.has_unreadable {
            Exit::Incomplete
        } else if self.workloads.is_empty() && !ending.allow_empty {
            Exit::NoWorkload
        } else if ending.accept_findings {
            Exit::Passed
        } else if has_failed_pool || self.summary.failed > 0 {
            Exit::Failed
        } else if was_tried_nowhere && !ending.allow_empty {
            Exit::NothingTried
        } else {
            Exit::Passed
        }
    }
}
