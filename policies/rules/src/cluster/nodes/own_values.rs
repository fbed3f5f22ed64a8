//! Finds a pool's nodes by their names and own labels, so that a pod that asks for one need not try them all.

use super::node::Member;
use crate::base::prelude::*;

/// Indices into a pool's members.
#[derive(Debug, Default)]
pub(super) struct OwnValues {
    by_value: BTreeMap<String, Vec<usize>>,
    /// The members that have the same keys.
    by_keys: Vec<Vec<usize>>,
}

impl OwnValues {
    pub fn of(members: &[Member]) -> Self {
        let (mut by_value, mut by_keys) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for (index, member) in members.iter().enumerate() {
            for value in BTreeSet::from_iter(values(member)) {
                by_value.entry(value.clone()).or_default().push(index);
            }
            by_keys.entry(Vec::from_iter(member.labels.keys())).or_default().push(index);
        }
        Self { by_value, by_keys: by_keys.into_values().collect() }
    }

    /// The members that have one of the `named` values, and then one of each other sort.
    pub fn distinct<'a>(&self, members: &'a [Member], named: &BTreeSet<&str>) -> impl Iterator<Item = &'a Member> {
        let is_unnamed = |member: &&Member| !values(member).any(|value| named.contains(value.as_str()));
        let others =
            self.by_keys.iter().filter_map(move |sort| sort.iter().filter_map(|it| members.get(*it)).rfind(is_unnamed));
        named
            .iter()
            .filter_map(|value| self.by_value.get(*value))
            .flatten()
            .filter_map(|it| members.get(*it))
            .chain(others)
    }
}

fn values(member: &Member) -> impl Iterator<Item = &String> {
    member.labels.values().chain([&member.name])
}
