//! A run's request, with the policy's plan for it.

use podfate_api::{Batch, Cluster, Condensed, Json, Manifest, Options, Plan, PlanRequest, Release, RunRequest};
use podfate_host::{Fleet, Policy};
use rayon::prelude::*;

use crate::Error;

pub(crate) struct Planned<'a> {
    pub policy: &'a Policy,
    pub request: &'a RunRequest,
    pub plan: Plan,
}

impl<'a> Planned<'a> {
    /// Sends only the objects that have no head, and those that the policy then asks for.
    pub fn new(policy: &'a Policy, request: &'a RunRequest) -> Result<Self, Error> {
        let outline = |manifest: &Manifest| {
            let object = manifest.object.as_ref().filter(|_| manifest.head.is_none()).cloned();
            let Manifest { head, is_context, order, .. } = manifest;
            Manifest { object, head: head.clone(), is_context: *is_context, order: *order, ..Manifest::default() }
        };
        let outlines =
            |all: &[Release]| all.iter().map(|it| with_manifests(it, it.manifests.iter().map(outline))).collect();
        let cluster = |cluster: &Cluster| Cluster {
            name: cluster.name.clone(),
            is_for_environment: cluster.is_for_environment,
            objects: if cluster.kinds.is_some() { Vec::new() } else { cluster.objects.clone() },
            kinds: cluster.kinds.clone(),
        };
        let mut asked = PlanRequest {
            clusters: request.clusters.iter().map(cluster).collect(),
            releases: outlines(&request.releases),
            earlier: request.earlier.as_deref().map(outlines),
            options: request.options.clone(),
        };
        let mut planned = Self { policy, request, plan: policy.ask(&asked)? };
        while !planned.plan.needs.is_empty() {
            for &(release, index) in &planned.plan.needs {
                let object = planned.object(release, index)?.clone();
                if asked.releases[release].manifests[index].object.replace(object).is_some() {
                    return Err(Error::BadPlan);
                }
            }
            planned.plan = policy.ask(&asked)?;
        }
        Ok(planned)
    }

    pub fn manifest(&self, release: usize, index: usize) -> Result<&'a Manifest, Error> {
        self.request.releases.get(release).and_then(|release| release.manifests.get(index)).ok_or(Error::BadPlan)
    }

    fn object(&self, release: usize, index: usize) -> Result<&'a Json, Error> {
        self.manifest(release, index)?.object.as_ref().ok_or(Error::BadPlan)
    }

    /// Loads a batch's fleet. The `further` objects stand after its cluster's own.
    pub fn load(&self, batch: &Batch, further: &[Json]) -> Result<Fleet, Error> {
        self.load_with(batch, further, self.plan.context_of(batch), None)
    }

    /// Loads a batch's fleet, with `condensed` in place of the `context` of `whole`: itself, or the batch that it extends.
    pub fn load_condensed(&self, batch: &Batch, whole: &Batch, condensed: &Condensed) -> Result<Fleet, Error> {
        let kept = condensed.kept.iter().filter_map(|index| whole.context.get(*index));
        let own = batch.context.iter().filter(|_| batch.extends.is_some());
        self.load_with(batch, &[], kept.chain(own).copied(), Some(condensed.rest.clone()))
    }

    fn load_with(
        &self,
        batch: &Batch,
        further: &[Json],
        context: impl Iterator<Item = (usize, usize)>,
        condensed: Option<Json>,
    ) -> Result<Fleet, Error> {
        let own = self.request.clusters.get(batch.cluster).map_or(&[][..], |cluster| &cluster.objects);
        let context = context.map(|(release, index)| self.object(release, index).cloned());
        let earlier = batch.earlier_among(self.request.earlier.as_deref().unwrap_or_default());
        let options = Options { earlier, condensed, ..self.request.options.clone() };
        let fleet =
            self.policy.load_fleet_from_json([own, further].concat(), context.collect::<Result<_, _>>()?, &options);
        fleet.map_err(|source| Error::Load { cluster: batch.cluster, source })
    }
}

/// A copy of `release` with other manifests.
pub(crate) fn with_manifests(release: &Release, manifests: impl IntoIterator<Item = Manifest>) -> Release {
    let Release { name, environment, family, origin, cluster, manifests: _ } = release;
    Release {
        name: name.clone(),
        environment: environment.clone(),
        family: family.clone(),
        origin: origin.clone(),
        cluster: *cluster,
        manifests: manifests.into_iter().collect(),
    }
}

/// Maps the items in order, and gives the first error. No thread is started unless `in_parallel`.
pub(crate) fn map<I: Sync, T: Send>(
    items: &[I],
    in_parallel: bool,
    map: impl Fn(&I) -> Result<T, Error> + Send + Sync,
) -> Result<Vec<T>, Error> {
    if in_parallel {
        items.par_iter().map(map).collect::<Vec<_>>().into_iter().collect()
    } else {
        items.iter().map(map).collect()
    }
}
