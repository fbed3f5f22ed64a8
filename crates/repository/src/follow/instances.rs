//! Tells instances of Argo CD apart. Each calls its own cluster `in-cluster`, but none can hold two Applications of one name.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use podfate_manifests::Object;
use rayon::prelude::*;

use super::order::Candidate;
use crate::{Context, argo};

/// The kind, namespace and name of an Application or ApplicationSet.
type Identity = [String; 3];

/// The specs of what each root deploys to Argo CD's own cluster, by the root's path.
type Roots = BTreeMap<PathBuf, BTreeMap<Identity, String>>;

/// Finds the folders and files that are for different instances: those that repeat each other's names with other specs.
pub fn places(context: &Context, candidates: &[Candidate]) -> BTreeSet<PathBuf> {
    let of_argo = candidates.iter().filter(|it| !it.is_claimed && it.flux_root.is_none() && !it.written.is_empty());
    let of_argo: Vec<&Candidate> = of_argo.collect();
    let written: Roots = of_argo.iter().map(|it| (it.real.clone(), specs(&it.written))).collect();
    if holders(&written).all(|all| all.len() < 2) {
        return BTreeSet::new();
    }
    // An overlay may rename what its base holds.
    let render = |root: &&Candidate| {
        let (objects, _) = crate::render::objects(&root.plan, context).ok()?;
        Some((root.real.clone(), specs(objects.iter().map(|it| &it.object))))
    };
    let roots: Roots = of_argo.par_iter().filter_map(render).collect();

    let mut pairs = BTreeSet::new();
    for all in holders(&roots).filter(|all| all.iter().any(|(_, spec)| *spec != all[0].1)) {
        pairs.extend(all.iter().filter_map(|(path, _)| parting(all[0].0, path)));
    }
    let below = |place: &Path| -> BTreeSet<&Identity> {
        let within = roots.range(place.to_owned()..).take_while(|(path, _)| path.starts_with(place));
        within.flat_map(|(_, specs)| specs.keys()).collect()
    };
    // A stray copy of one Application makes no second cluster.
    let are_counterparts = |[a, b]: &[PathBuf; 2]| {
        let (a, b) = (below(a), below(b));
        a.intersection(&b).count() * 4 >= a.len().max(b.len())
    };
    let of_flux: Vec<&Candidate> = candidates.iter().filter(|it| it.flux_root.is_some()).collect();
    let places = pairs.into_iter().filter(are_counterparts).flatten();
    places.filter(|place| !of_flux.iter().any(|it| it.real.starts_with(place))).collect()
}

fn specs<'a>(objects: impl IntoIterator<Item = &'a Object>) -> BTreeMap<Identity, String> {
    let entry = |it: &Object| {
        let identity = [it.kind(), it.namespace(), it.name()].map(|part| part.unwrap_or_default().into());
        (identity, it.value()["spec"].to_string())
    };
    objects.into_iter().filter(|it| argo::deploys_to_own_cluster(it)).map(entry).collect()
}

/// For each identity, the roots that have it and their specs.
fn holders(roots: &Roots) -> impl Iterator<Item = Vec<(&Path, &str)>> {
    let mut holders: BTreeMap<&Identity, Vec<_>> = BTreeMap::new();
    for (path, specs) in roots {
        specs.iter().for_each(|(identity, spec)| holders.entry(identity).or_default().push((&**path, &**spec)));
    }
    holders.into_values()
}

/// Each of two paths up to where they part. `None` if one holds the other.
fn parting(a: &Path, b: &Path) -> Option<[PathBuf; 2]> {
    let same = a.iter().zip(b).position(|(a, b)| a != b)?;
    Some([a, b].map(|path| path.iter().take(same + 1).collect()))
}
