//! The configured waivers, filed so that a workload is not compared with every one.

use podfate_api::Waiver;

use super::configured::selects;
use crate::base::prelude::*;
use crate::engine::workload_id::WorkloadId;

/// Where a selector has text without a wildcard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Anchor {
    NamespaceStart,
    NamespaceEnd,
    NameEnd,
    NameStart,
}

#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Configured {
    pub(super) all: Vec<Waiver>,
    /// Each one's place, by its longest anchor: where that is and how long, and then its text.
    places: BTreeMap<(Anchor, usize), BTreeMap<String, Vec<usize>>>,
}

impl From<Vec<Waiver>> for Configured {
    fn from(all: Vec<Waiver>) -> Self {
        let mut places = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
        for (place, waiver) in all.iter().enumerate() {
            let [mut name, mut namespace] = [&waiver.name, &waiver.namespace].map(|it| it.text().split(['*', '?']));
            let anchors = [
                (Anchor::NamespaceStart, namespace.clone().next()),
                (Anchor::NamespaceEnd, namespace.next_back()),
                (Anchor::NameEnd, name.clone().next_back()),
                (Anchor::NameStart, name.next()),
            ];
            // Names tell workloads apart better than namespaces do.
            let worth = |(anchor, text): &(Anchor, &str)| (*anchor >= Anchor::NameEnd && !text.is_empty(), text.len());
            let anchors = anchors.into_iter().map(|(anchor, text)| (anchor, text.unwrap_or_default()));
            if let Some((anchor, text)) = anchors.max_by_key(worth) {
                places.entry((anchor, text.len())).or_default().entry(text.into()).or_default().push(place);
            }
        }
        Self { all, places }
    }
}

impl Configured {
    /// The waivers that are for a workload, with their places, in order.
    pub(super) fn of(&self, id: &WorkloadId) -> impl Iterator<Item = (usize, &Waiver)> {
        let filed = self.places.iter().filter_map(|(&(anchor, length), by_text)| {
            let text = if anchor >= Anchor::NameEnd { id.name } else { id.namespace };
            by_text.get(match anchor {
                Anchor::NamespaceStart | Anchor::NameStart => text.get(..length)?,
                Anchor::NamespaceEnd | Anchor::NameEnd => text.get(text.len().checked_sub(length)?..)?,
            })
        });
        let places = BTreeSet::from_iter(filed.flatten().copied()).into_iter();
        places.filter_map(|place| Some((place, self.all.get(place).filter(|waiver| selects(waiver, id))?)))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn it_finds_what_comparing_with_every_waiver_does() {
        let selectors = [None, Some("web"), Some("web-*"), Some("*-1"), Some("*b*"), Some("w?b"), Some("é*"), Some("")];
        let waiver = |name, namespace| json!({"rule": "*", "reason": "r", "name": name, "namespace": namespace});
        let all = selectors.iter().flat_map(|name| selectors.iter().map(move |namespace| waiver(name, namespace)));
        let configured = Configured::from(Vec::from_iter(all.map(|it| serde_json::from_value::<Waiver>(it).unwrap())));
        let names = ["web", "web-1", "db-1", "wéb", "é", ""];
        for (name, namespace) in names.iter().flat_map(|name| names.iter().map(move |namespace| (name, namespace))) {
            let id = WorkloadId { kind: "Pod", namespace, name };
            let compared = configured.all.iter().enumerate().filter(|(_, waiver)| selects(waiver, &id));
            assert_eq!(Vec::from_iter(configured.of(&id)), Vec::from_iter(compared), "{namespace}/{name}");
        }
    }
}
