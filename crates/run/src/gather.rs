//! The one fetch loop: the policy says what it needs, and a source supplies it.

use std::mem::take;

use podfate_api::{GatherRequest, Gathered, Goal, Json, Need, ObjectsNeed, Supplied, Wanted};
use podfate_host::Policy;
use serde::{Deserialize, Serialize};

use crate::Error;

/// How much of a list's text the policy gets at once. Its memory never shrinks.
const PAGE_BYTES: usize = 1 << 20;

/// Takes what a source found for one need, or a page of that with `more` set.
pub type Supply<'a> = &'a mut dyn FnMut(&Need, Supplied) -> Result<(), Error>;

/// Where needs are met: a cluster, or registries and archives.
pub trait Source {
    /// Fetches each need that it can meet, and hands it to `supply` with its tag.
    fn fetch(&mut self, needs: Vec<Wanted>, supply: Supply) -> Result<(), Error>;
}

/// All that was gathered for a goal.
#[derive(Default)]
pub struct Gathering {
    /// The policy's answers, added up.
    pub found: Gathered,
    /// The objects that the policy saw only in outline. [`Gathered::selected`] has indices into these.
    pub outlined: Vec<Json>,
}

/// Fetches what a goal about a cluster needs.
pub fn gather(policy: &Policy, goal: &Goal, source: &mut dyn Source) -> Result<Gathering, Error> {
    until_met(policy, source, |found| ask_needs(policy, goal, &found.notes))
}

/// Asks what a goal needs, after what the `notes` tell.
pub fn ask_needs(policy: &Policy, goal: &Goal, notes: &[Json]) -> Result<Gathered, Error> {
    Ok(policy.ask(&GatherRequest { goal: Some(goal.clone()), notes: notes.to_vec(), supplied: Vec::new() })?)
}

/// Hands the policy what was found for one need, a page at a time.
pub fn supply(policy: &Policy, mut supplied: Supplied) -> Result<Gathered, Error> {
    let (mut objects, mut found) = (take(&mut supplied.objects).into_iter(), Gathered::default());
    loop {
        let mut bytes = 0;
        let has_room = |object: &&Json| {
            bytes += object.as_str().len();
            bytes - object.as_str().len() < PAGE_BYTES
        };
        let count = objects.as_slice().iter().take_while(has_room).count();
        let page = objects.by_ref().take(count).collect();
        let page = Supplied { objects: page, more: supplied.more || objects.len() > 0, ..supplied.clone() };
        found.append(policy.ask(&GatherRequest { supplied: vec![page], ..GatherRequest::default() })?);
        if objects.len() == 0 {
            return Ok(found);
        }
    }
}

/// Alternates between `next_needs` and the source, until nothing is needed or the source has nothing more.
pub(crate) fn until_met(
    policy: &Policy,
    source: &mut dyn Source,
    mut next_needs: impl FnMut(&Gathered) -> Result<Gathered, Error>,
) -> Result<Gathering, Error> {
    let mut all = Gathering::default();
    loop {
        if all.found.needs.is_empty() {
            let answer = next_needs(&all.found)?;
            all.found.append(answer);
        }
        let (needs, mut has_news) = (take(&mut all.found.needs), false);
        source.fetch(needs, &mut |need, mut supplied| {
            if matches!(need, Need::Objects(ObjectsNeed { outline_only: true, .. })) {
                let outlines = supplied.objects.iter().map(outline).collect();
                all.outlined.extend(std::mem::replace(&mut supplied.objects, outlines));
            }
            has_news = true;
            supply(policy, supplied).map(|answer| all.found.append(answer))
        })?;
        if !has_news {
            return Ok(all);
        }
    }
}

/// An object without its spec and status. What is no object is left for the policy to refuse.
fn outline(object: &Json) -> Json {
    #[derive(Deserialize, Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Outline {
        api_version: Option<Json>,
        kind: Option<Json>,
        metadata: Option<Json>,
    }
    object.read::<Outline>().and_then(|outline| Json::of(&outline)).unwrap_or_else(|_| object.clone())
}
