//! Judges each batch of a plan in shares, and has the policy sum them up.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, OnceLock};

use podfate_api::{
    Batch, CondenseRequest, Condensed, FinishRequest, InputError, JudgeRequest, Judgement, Manifest, Position, Release,
    RunAnswer, RunRequest,
};
use podfate_host::{Fleet, Policy};

use crate::Error;
use crate::planned::{Planned, map, with_manifests};

/// Enough objects to make a call's own cost small, and few enough to keep its answer small.
const SHARE: usize = 50;
/// Each thread loads the fleet into an instance of its own, which fewer objects would not repay.
const LEAST_FOR_THREADS: usize = 400;

/// What some calls of `judge` gave.
#[derive(Default)]
struct Part {
    results: Vec<Judgement>,
    finish: FinishRequest,
}

impl FromIterator<Part> for Part {
    fn from_iter<I: IntoIterator<Item = Part>>(parts: I) -> Self {
        let mut all = Self::default();
        for Part { results, finish } in parts {
            all.results.extend(results);
            all.finish.tallies.extend(finish.tallies);
            all.finish.failed_rows.extend(finish.failed_rows);
        }
        all
    }
}

/// Judges the request's releases on its clusters.
pub fn run(policy: &Policy, request: &RunRequest) -> Result<RunAnswer, Error> {
    let planned = Planned::new(policy, request)?;
    let batches = &planned.plan.batches;
    let is_first = |index: usize| index == 0 || batches[index - 1].cluster != batches[index].cluster;
    let (numbered, extended) =
        (batches.iter().enumerate(), BTreeSet::from_iter(batches.iter().flat_map(|it| it.extends)));
    let (whole, extending): (Vec<_>, Vec<_>) = numbered.partition(|(_, batch)| batch.extends.is_none());
    let whole = map(&whole, whole.len() > 1, |&(index, batch)| {
        let fleet = planned.load(batch, &[])?;
        let is_read_again = extended.contains(&index) || batch.judged.len() >= LEAST_FOR_THREADS;
        let condensed = is_read_again.then(|| fleet.ask(&CondenseRequest {})).transpose()?;
        Ok((index, (judge_batch(&planned, &fleet, batch, condensed.as_ref(), is_first(index))?, condensed)))
    })?;
    let whole = BTreeMap::from_iter(whole);
    let extending = map(&extending, extending.len() > 1, |&(index, batch)| {
        let base = batch.extends.and_then(|base| Some((batches.get(base)?, whole.get(&base)?.1.as_ref()?)));
        let (base, condensed) = base.ok_or(Error::BadPlan)?;
        let fleet = planned.load_condensed(batch, base, condensed).or_else(|_| planned.load(batch, &[]))?;
        judge_batch(&planned, &fleet, batch, None, is_first(index))
    })?;
    let parts = whole.into_values().map(|(part, _)| part).chain(extending);
    let Part { mut results, finish } = parts.collect();
    results.sort_by_key(|result| (result.position.row, result.cluster));
    let conclusion =
        policy.ask(&FinishRequest { options: request.options.clone(), ending: request.ending, ..finish })?;
    Ok(RunAnswer { results, rivals: planned.plan.rivals, conclusion })
}

/// One thread at a time uses `fleet`. The others get one that is `condensed`, which is sooner loaded.
fn judge_batch(
    planned: &Planned,
    fleet: &Fleet,
    batch: &Batch,
    condensed: Option<&Condensed>,
    with_pools: bool,
) -> Result<Part, Error> {
    let of_releases = batch.judged.chunk_by(|a, b| a.release == b.release);
    let shares = Vec::from_iter(of_releases.flat_map(|positions| positions.chunks(SHARE)));
    let (turn, further) = (Mutex::new(()), OnceLock::new());
    let load_further = || planned.load_condensed(batch, batch, condensed?).ok();
    let mut parts = map(&shares, batch.judged.len() >= LEAST_FOR_THREADS, |share| match turn.try_lock() {
        Ok(_turn) => judge(planned, fleet, batch, share),
        Err(_) => judge(planned, further.get_or_init(load_further).as_ref().unwrap_or(fleet), batch, share),
    })?;
    if with_pools {
        let tally = fleet.ask(&JudgeRequest { cluster: batch.cluster, with_pools, ..JudgeRequest::default() })?.tally;
        parts.push(Part { results: Vec::new(), finish: FinishRequest { tallies: vec![tally], ..Default::default() } });
    }
    Ok(parts.into_iter().collect())
}

/// Judges objects of one release. If the call fails, each gets a call of its own.
fn judge(planned: &Planned, fleet: &Fleet, batch: &Batch, share: &[Position]) -> Result<Part, Error> {
    let request = JudgeRequest {
        cluster: batch.cluster,
        cluster_name: planned.request.clusters.get(batch.cluster).and_then(|cluster| cluster.name.clone()),
        release: release_of(planned, share)?,
        positions: share.to_vec(),
        with_pools: false,
    };
    match (fleet.ask(&request), share) {
        (Ok(answer), _) => Ok(Part {
            results: answer.results,
            finish: FinishRequest { tallies: vec![answer.tally], ..Default::default() },
        }),
        (Err(cause), &[position]) => {
            let message = format!("cannot judge this object: {cause}");
            let error = Some(InputError { input: "object".into(), index: None, field: String::new(), message });
            Ok(Part {
                results: vec![Judgement { position, cluster: batch.cluster, workload: None, error }],
                finish: FinishRequest { failed_rows: [position.row].into(), ..Default::default() },
            })
        }
        (Err(_), _) => share.chunks(1).map(|one| judge(planned, fleet, batch, one)).collect(),
    }
}

fn release_of(planned: &Planned, share: &[Position]) -> Result<Release, Error> {
    let whole = |at: &Position| Ok(Manifest { head: None, ..planned.manifest(at.release, at.manifest)?.clone() });
    let manifests: Vec<Manifest> = share.iter().map(whole).collect::<Result<_, Error>>()?;
    Ok(with_manifests(&planned.request.releases[share[0].release], manifests))
}
