//! Which objects each workload is judged beside: those of its environment, but for rivals and for what comes later.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use podfate_manifests::Object;

use crate::json::group_of;
use crate::order::Order;
use crate::release::SHARED;
use crate::{Applied, Release};

/// Some objects, and the manifests that they are applied with.
pub struct Round<'a> {
    /// Where they meet.
    pub environment: &'a str,
    /// Each as the index of its release and its index there.
    pub judged: Vec<(usize, usize)>,
    /// What they see.
    pub context: Vec<&'a Object>,
    /// The releases that are judged here apart from their rivals.
    pub rivals: Vec<&'a str>,
}

/// What two objects must share to be the same one in a cluster.
pub(crate) fn identity(object: &Object) -> impl Eq + std::hash::Hash {
    (group_of(object), object.kind(), object.namespace(), object.name())
}

pub(crate) fn differ(a: &Object, b: &Object) -> bool {
    a.json() != b.json() && a.value() != b.value()
}

/// With `is_complete`, what no release holds is missing. Releases without a rival then see some of the rivals too.
pub fn rounds(releases: &[Release], is_complete: bool) -> Vec<Round<'_>> {
    let mut environments: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    releases
        .iter()
        .enumerate()
        .for_each(|(index, release)| environments.entry(&release.environment).or_default().push(index));
    let mut rounds = Vec::new();
    for (environment, members) in environments {
        let (common, sides) = sides(releases, &members, environment == SHARED);
        let mut seen_by_common = common.clone();
        let mut known = HashSet::new();
        for side in sides.iter().filter(|_| is_complete) {
            let own: Vec<_> = objects(releases, side).map(identity).collect();
            if own.iter().all(|it| !known.contains(it)) {
                known.extend(own);
                seen_by_common.extend(side);
            }
        }
        add(&mut rounds, releases, environment, &common, &seen_by_common, false);
        sides
            .iter()
            .for_each(|side| add(&mut rounds, releases, environment, side, &[&common[..], side].concat(), true));
    }
    rounds
}

fn objects<'a>(releases: &'a [Release], members: &[usize]) -> impl Iterator<Item = &'a Object> {
    members.iter().flat_map(|index| &releases[*index].objects).map(|applied| &applied.object)
}

/// The releases without a rival, and the others in groups that are applied together.
fn sides(releases: &[Release], members: &[usize], is_shared: bool) -> (Vec<usize>, Vec<Vec<usize>>) {
    let (mut firsts, mut clashes) = (HashMap::new(), BTreeSet::new());
    for release in members.iter().map(|index| &releases[*index]).filter(|_| members.len() > 1) {
        // In one cluster, several releases may each bring their version of these.
        let counts = |it: &&Object| {
            it.name().is_some() && (is_shared || !matches!(it.kind(), Some("Namespace" | "CustomResourceDefinition")))
        };
        for object in release.objects.iter().map(|applied| &applied.object).filter(counts) {
            firsts.entry(identity(object)).or_insert_with(Vec::new).push((release.family.as_str(), object));
        }
    }
    for holders in firsts.values() {
        let (first_family, first) = holders[0];
        if holders.iter().any(|(family, it)| *family != first_family && differ(first, it)) {
            clashes.extend(
                holders.iter().filter(|(family, _)| *family != first_family).map(|(family, _)| (first_family, *family)),
            );
        }
    }
    // If `dev/web` and `prod/web` are rivals, then all of `dev` belongs together, unless it has rivals within.
    let mut folders: BTreeSet<&str> = clashes.iter().filter_map(|(a, b)| parting(a, b)).flatten().collect();
    let folder_of =
        |folders: &BTreeSet<&str>, family: &str| above(family).find(|it| folders.contains(it)).map(str::len);
    for holders in firsts.values().filter(|holders| holders.len() > 1) {
        let mut in_folder = HashMap::new();
        for (family, object) in holders {
            for folder in above(family).filter(|it| folders.contains(it)).collect::<Vec<_>>() {
                let (other_family, other) = *in_folder.entry(folder).or_insert((family, object));
                if other_family != family && differ(other, object) {
                    folders.remove(folder);
                }
            }
        }
    }
    let rivals: HashSet<&str> = clashes.iter().flat_map(|(a, b)| [*a, *b]).collect();
    let (mut common, mut sides) = (Vec::new(), BTreeMap::<&str, Vec<usize>>::new());
    for index in members {
        let family = releases[*index].family.as_str();
        match folder_of(&folders, family).map(|length| &family[..length]).or(rivals.get(family).copied()) {
            Some(side) => sides.entry(side).or_default().push(*index),
            None => common.push(*index),
        }
    }
    (common, sides.into_values().collect())
}

/// A path, and then the folders above it.
fn above(path: &str) -> impl Iterator<Item = &str> {
    [path].into_iter().chain(path.rmatch_indices('/').map(|(at, _)| &path[..at]))
}

/// For two paths that differ in one folder, each up to that folder.
fn parting<'a>(a: &'a str, b: &'a str) -> Option<[&'a str; 2]> {
    let same: usize = a.split('/').zip(b.split('/')).take_while(|(a, b)| a == b).map(|(it, _)| it.len() + 1).sum();
    let split = |path: &'a str| Some(path.split_at(same + path.get(same..)?.find('/')?));
    let ((a, rest_of_a), (b, rest_of_b)) = (split(a)?, split(b)?);
    (rest_of_a == rest_of_b).then_some([a, b])
}

/// One round for `members` beside `seen`, and one more for each hook or wave that must do without some of its release.
fn add<'a>(
    rounds: &mut Vec<Round<'a>>,
    releases: &'a [Release],
    environment: &'a str,
    members: &[usize],
    seen: &[usize],
    are_rivals: bool,
) {
    let mut judged = BTreeMap::<Option<(usize, Order)>, Vec<_>>::new();
    for (number, release) in members.iter().map(|number| (*number, &releases[*number])) {
        let has_orders = release.objects.iter().any(|it| it.order != Order::default());
        for (index, applied) in release.objects.iter().enumerate().filter(|(_, it)| it.is_selected) {
            let is_early = has_orders
                && applied.object.json().contains("\"containers\"")
                && release.objects.iter().any(|it| bears_on(it, applied));
            judged.entry(is_early.then_some((number, applied.order))).or_default().push((number, index));
        }
    }
    for (early, judged) in judged {
        let exists = |number: usize, it: &Applied| early.is_none_or(|(own, order)| own != number || it.order <= order);
        let context =
            seen.iter().flat_map(|number| releases[*number].objects.iter().filter(move |it| exists(*number, it)));
        let rivals = members
            .iter()
            .map(|it| &releases[*it])
            .filter(|it| are_rivals && it.is_selected)
            .map(|it| it.name.as_str());
        rounds.push(Round {
            environment,
            judged,
            context: context.map(|it| &it.object).collect(),
            rivals: rivals.collect(),
        });
    }
}

/// Whether `later` comes after a workload, and would matter to it if it did not.
fn bears_on(later: &Applied, workload: &Applied) -> bool {
    let is_policy = matches!(later.object.kind(), Some("LimitRange" | "ResourceQuota" | "Namespace"));
    later.order > workload.order
        && (is_policy
            || later.object.name().is_some_and(|name| workload.object.json().contains(&format!("\"{name}\""))))
}
