//! A run in one call: plans it, judges each batch, and sums them up.

use podfate_api::{Batch, Json, JudgeRequest, Manifest, Plan, Release, RunAnswer, RunRequest};

use super::finish::finish;
use super::plan::plan;
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::engine::Fleet;
use crate::engine::options::Options;

pub(crate) fn run(request: RunRequest) -> Result<RunAnswer, InputError> {
    let RunRequest { clusters, releases, earlier, options, ending } = request;
    for (index, release) in releases.iter().enumerate() {
        if let Some(number) = release.manifests.iter().position(|manifest| manifest.object.is_none()) {
            return Err(
                InputError::new(path!(manifests[number]), "the manifest has no `object`").in_item("releases", index)
            );
        }
    }
    let options = Options::new(options)?;
    let planned = plan(&clusters, &releases, earlier.as_deref(), &options);
    let (mut results, mut tallies, mut described) = (Vec::new(), Vec::new(), BTreeSet::new());
    for batch in &planned.batches {
        let cluster = clusters.get(batch.cluster);
        let options = Options { earlier: batch.earlier_among(earlier.items()), ..options.clone() };
        let fleet = load(&planned, batch, cluster.map_or(&[], |cluster| &cluster.objects), &releases, options)?;
        let mut requests = Vec::new();
        for positions in batch.judged.chunk_by(|a, b| a.release == b.release) {
            let Some(Release { name, environment, .. }) = positions.first().and_then(|it| releases.get(it.release))
            else {
                continue;
            };
            let manifests = positions.iter().filter_map(|it| manifest(&releases, (it.release, it.manifest)).cloned());
            requests.push(JudgeRequest {
                cluster: batch.cluster,
                cluster_name: cluster.and_then(|cluster| cluster.name.clone()),
                release: Release {
                    name: name.clone(),
                    environment: environment.clone(),
                    manifests: manifests.collect(),
                    ..Release::default()
                },
                positions: positions.to_vec(),
                with_pools: false,
            });
        }
        if described.insert(batch.cluster) {
            requests.push(JudgeRequest { cluster: batch.cluster, with_pools: true, ..JudgeRequest::default() });
        }
        for request in requests {
            let answer = fleet.judge_share(&request)?;
            results.extend(answer.results);
            tallies.push(answer.tally);
        }
    }
    results.sort_by_key(|result| result.position.row);
    Ok(RunAnswer { results, rivals: planned.rivals, conclusion: finish(&tallies, &BTreeSet::new(), &options, ending)? })
}

fn manifest(releases: &[Release], (release, index): (usize, usize)) -> Option<&Manifest> {
    releases.get(release)?.manifests.get(index)
}

fn load(
    plan: &Plan,
    batch: &Batch,
    objects: &[Json],
    releases: &[Release],
    options: Options,
) -> Result<Fleet, InputError> {
    let objects = Vec::from_iter(objects.iter().map(Json::as_str));
    let context = plan.context_of(batch).filter_map(|at| manifest(releases, at)?.object.as_ref());
    Fleet::new(objects.iter().copied().map(json::parse), &Vec::from_iter(context.map(Json::as_str)), options).map_err(
        |error| match error.index {
            Some(index) => InputError::new(path!(objects[index as usize]).join(error.field), error.message)
                .in_item("clusters", batch.cluster),
            None => error,
        },
    )
}
