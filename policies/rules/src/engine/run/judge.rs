//! Judges some objects of one release on one fleet.

use podfate_api::{ClusterPools, Finding, Json, JudgeAnswer, JudgeRequest, Judged, Judgement, Manifest, Place};
use serde_json::Value;

use super::judged;
use super::tally::{Counted, Tally};
use crate::base::InputError;
use crate::base::json::{self, text_at};
use crate::base::prelude::*;
use crate::engine::release::Release;
use crate::engine::waivers::Use;
use crate::engine::{Fleet, baseline, state};

impl Fleet {
    pub(crate) fn judge_share(&self, request: &JudgeRequest) -> Result<JudgeAnswer, InputError> {
        let JudgeRequest { cluster, release, positions, .. } = request;
        if positions.len() != release.manifests.len() {
            return Err(InputError::in_argument("positions", "expected one for each of the release's manifests"));
        }
        let (mut tally, mut results) =
            (Tally { cluster: *cluster, is_of_a_change: self.earlier.is_some(), ..Tally::default() }, Vec::new());
        let mut namespaces = BTreeSet::new();
        for (manifest, &position) in release.manifests.iter().zip(positions) {
            let object = json::parse(manifest.object.as_ref().map_or("null", Json::as_str));
            let judged = object.and_then(|object| Ok((self.judge_manifest(&object, manifest, request)?, object)));
            let (counted, workload, error) = match judged {
                Ok((Some(workload), _)) => {
                    namespaces.insert(workload.namespace.clone());
                    tally.waived.extend(uses(&workload.kind, &workload.namespace, &workload.name, &workload.findings));
                    let suppressed = workload.findings.iter().filter(|it| it.waiver.is_some()).cloned().collect();
                    (Counted::Workload(workload.standing, !workload.pools.is_empty(), suppressed), Some(workload), None)
                }
                Ok((None, object)) => {
                    tally.coverage.add_skipped(&object);
                    (Counted::Skipped(text_at(&object, "kind").into()), None, None)
                }
                Err(error) => (Counted::Unreadable, None, Some(error.into())),
            };
            tally.rows.push((position.row, counted));
            results.push(Judgement { position, cluster: *cluster, workload, error });
        }
        tally.coverage.add_cluster(&self.cluster, &Vec::from_iter(namespaces));
        if request.with_pools {
            self.add_pools(&mut tally);
        }
        Ok(JudgeAnswer { results, tally: json::to_raw(&tally)? })
    }

    /// `None` if the object makes no pod and is sound.
    fn judge_manifest(
        &self,
        object: &Value,
        manifest: &Manifest,
        request: &JudgeRequest,
    ) -> Result<Option<Judged>, InputError> {
        let mut release = Release::from(manifest.delivery.clone());
        if !self.options.baseline.is_empty() {
            release.place = baseline::lasting(Place {
                cluster: request.cluster_name.clone(),
                environment: Some(
                    request.release.environment.as_deref().unwrap_or(podfate_api::DEFAULT_ENVIRONMENT).into(),
                ),
                release: Some(request.release.name.clone()),
                folder: release.place.folder,
            });
        }
        let fail_on = self.options.fail_on;
        if self.options.what_if.is_none() {
            return Ok(self.judge_in(object, &release)?.map(|workload| judged::of_workload(&workload, fail_on)));
        }
        let before = manifest.before.as_ref().map(|before| json::parse(before.as_str())).transpose()?;
        let present = (!manifest.is_new).then(|| before.as_ref().unwrap_or(object));
        Ok(self.compare(present, object, &release)?.map(|comparison| judged::of_comparison(&comparison, fail_on)))
    }

    fn add_pools(&self, tally: &mut Tally) {
        let podfate_api::PoolsAnswer { pools, findings } = self.pools();
        let fails = |readiness| state::readiness_fails(readiness, self.options.fail_on);
        let failed_pools =
            pools.iter().filter(|it| it.readiness.is_some_and(fails)).map(|it| it.name.clone()).collect();
        for pool in &pools {
            tally
                .waived
                .extend([&pool.name, &pool.group].into_iter().flat_map(|it| uses("NodePool", "", it, &pool.findings)));
        }
        tally.pools = Some(ClusterPools { cluster: tally.cluster, pools, failed_pools, findings });
    }
}

/// The waivers' uses among the findings of one workload or pool.
fn uses(kind: &str, namespace: &str, name: &str, findings: &[Finding]) -> impl Iterator<Item = Use> {
    let waived = findings.iter().filter(|finding| finding.waiver.is_some() && !finding.known);
    waived.map(move |it| Use {
        kind: kind.into(),
        namespace: namespace.into(),
        name: name.into(),
        rule: it.rule.clone(),
        policy: it.policy.clone(),
    })
}
