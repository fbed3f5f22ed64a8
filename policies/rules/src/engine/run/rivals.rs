//! Releases of one environment that hold different objects of one name, and so cannot be applied together.

use podfate_api::DEFAULT_ENVIRONMENT;

use super::outline::{Identity, Object, Outline};
use crate::base::json;
use crate::base::prelude::*;

/// An environment's releases.
pub(super) struct Sides<'a> {
    /// Those without a rival.
    pub common: Vec<&'a Outline<'a>>,
    /// The others, in groups that are applied together.
    pub apart: Vec<Vec<&'a Outline<'a>>>,
}

/// The holders of each object that more than one family has.
pub(super) fn contested<'a>(members: &[&'a Outline<'a>]) -> Vec<Vec<(&'a str, &'a Object<'a>)>> {
    let mut holders: BTreeMap<Identity, Vec<_>> = BTreeMap::new();
    for release in members.iter().filter(|_| members.len() > 1) {
        // In one cluster, several releases may each bring their version of these.
        let may_differ = |kind| {
            release.environment != DEFAULT_ENVIRONMENT && matches!(kind, "Namespace" | "CustomResourceDefinition")
        };
        for object in release.objects.iter().filter(|it| it.head.name.is_some() && !may_differ(it.head.kind.as_str())) {
            holders.entry(object.identity()).or_default().push((release.family, object));
        }
    }
    holders.into_values().filter(|all| all.windows(2).any(|pair| matches!(pair, [a, b] if a.0 != b.0))).collect()
}

pub(super) fn sides<'a>(members: &[&'a Outline<'a>]) -> Sides<'a> {
    let contested: Vec<Vec<(&str, usize)>> = contested(members).iter().map(|holders| versions(holders)).collect();
    let mut clashes = BTreeSet::new();
    for holders in &contested {
        let Some(&(first, version)) = holders.first() else { continue };
        let others = || holders.iter().filter(|(family, _)| *family != first);
        if others().any(|(_, other)| *other != version) {
            clashes.extend(others().map(|(family, _)| (first, *family)));
        }
    }
    // If `dev/web` and `prod/web` are rivals, then all of `dev` belongs together, unless it has rivals within.
    let mut folders: BTreeSet<&str> = clashes.iter().filter_map(|(a, b)| parting(a, b)).flatten().collect();
    for holders in &contested {
        let mut first_in_folder = BTreeMap::new();
        for &(family, version) in holders {
            for folder in Vec::from_iter(and_above(family).filter(|folder| folders.contains(folder))) {
                let (other_family, other) = *first_in_folder.entry(folder).or_insert((family, version));
                if other_family != family && other != version {
                    folders.remove(folder);
                }
            }
        }
    }
    let rivals: BTreeSet<&str> = clashes.iter().flat_map(|(a, b)| [*a, *b]).collect();
    let (mut common, mut apart) = (Vec::new(), BTreeMap::<&str, Vec<_>>::new());
    for &release in members {
        match and_above(release.family).find(|it| folders.contains(it)).or(rivals.get(release.family).copied()) {
            Some(side) => apart.entry(side).or_default().push(release),
            None => common.push(release),
        }
    }
    Sides { common, apart: apart.into_values().collect() }
}

/// Each holder's family, with a number that equal objects share.
fn versions<'a>(holders: &[(&'a str, &Object)]) -> Vec<(&'a str, usize)> {
    // Equal objects have the same characters in some order, so most that differ need not be parsed.
    let mut seen: BTreeMap<u64, Vec<(&str, usize)>> = BTreeMap::new();
    let mut numbered = Vec::new();
    for (number, &(family, object)) in holders.iter().enumerate() {
        let text = object.text.unwrap_or_default();
        let alike = seen.entry(text.bytes().filter(|byte| *byte > b' ').map(u64::from).sum()).or_default();
        let equal = alike.iter().find(|(other, _)| *other == text || json::parse(other) == json::parse(text));
        let version = equal.map_or(number, |(_, version)| *version);
        alike.extend((version == number).then_some((text, number)));
        numbered.push((family, version));
    }
    numbered
}

/// A path, and then the folders above it.
fn and_above(path: &str) -> impl Iterator<Item = &str> {
    core::iter::successors(Some(path), |path| Some(path.rsplit_once('/')?.0))
}

/// For two paths that differ in one folder, each up to that folder.
fn parting<'a>(a: &'a str, b: &'a str) -> Option<[&'a str; 2]> {
    let same: usize = a.split('/').zip(b.split('/')).take_while(|(a, b)| a == b).map(|(it, _)| it.len() + 1).sum();
    let split = |path: &'a str| path.split_at_checked(same + path.get(same..)?.find('/')?);
    let ((a, rest_of_a), (b, rest_of_b)) = (split(a)?, split(b)?);
    (rest_of_a == rest_of_b).then_some([a, b])
}
