//! Groups a namespace's pods by workload and by what the cluster says holds them up.

use podfate_api::{Cause, Group, Named, Verdict};
use serde_json::Value;

use super::idle::Idle;
use super::owners::Owners;
use super::status;
use crate::base::InputError;
use crate::base::json::text_at;
use crate::base::prelude::*;
use crate::engine::Fleet;
use crate::engine::diagnosis::{self, cause};

const NO_JOB: &str = "Its controller makes no Job. Change what the message names.";

/// An object's kind and name.
type Name<'a> = (&'a str, &'a str);

impl Fleet {
    pub(crate) fn triage(
        &self,
        objects: &[Value],
        events: &[Value],
        target: Option<&Named>,
    ) -> Result<Vec<Group>, InputError> {
        let owners = Owners::among(objects);
        let mut by_name: BTreeMap<&str, Vec<Value>> = BTreeMap::new();
        for event in events {
            by_name.entry(text_at(event, "involvedObject.name")).or_default().push(event.clone());
        }
        let is_target =
            |it: &Name| target.is_some_and(|Named { kind, name }| it.0.eq_ignore_ascii_case(kind) && it.1 == name);
        let (mut groups, mut workloads, mut told_of) = (BTreeMap::new(), Vec::new(), BTreeSet::<Name>::new());
        for object in objects {
            let line = owners.line(object);
            let (Some(&own), Some(&top)) = (line.first(), line.last()) else { continue };
            if target.is_some() && !line.iter().any(is_target) {
                continue;
            }
            let events = by_name.get(own.1).map_or(&[][..], Vec::as_slice);
            let is_past = status::is_superseded(object, &owners);
            let is_told = if own.0 == "Pod" {
                let (cause, likeness, headline) = diagnosis::observe(object, events)?;
                let is_past = is_past && cause::is_trouble(cause);
                let new = || self.of_pod(object, group(object, top, cause, headline), is_past);
                let joined = groups.entry((top, cause, is_past, likeness)).or_insert_with(new);
                joined.pods.push(own.1.into());
                joined.stuck || !status::has_ended(object)
            } else if let Some(message) = status::refusal(object, events) {
                let next = if own.0 == "CronJob" { NO_JOB } else { cause::next_step(Cause::Controller) }.into();
                let new = || Group { next, ..group(object, top, Cause::Controller, message.into()) };
                groups.entry((top, Cause::Controller, false, String::new())).or_insert_with(new);
                true
            } else {
                let has_failed = status::has_ended(object) && !is_past;
                let is_asked_for = if target.is_some() { is_target(&own) } else { own == top };
                workloads.extend((is_asked_for || has_failed).then_some((object, own, top)));
                told_of.extend(line.iter().skip(1).filter(|_| has_failed));
                false
            };
            told_of.extend(line.iter().filter(|_| is_told));
        }
        let with_pods: BTreeSet<Name> = groups.keys().map(|(top, ..)| *top).collect();
        for (object, _, top) in workloads.into_iter().filter(|(_, own, _)| !told_of.contains(own)) {
            // Beside pods that have ended, only trouble is worth another line.
            let is_news = |group: &Group| group.worth_a_look || !group.next.is_empty() || !with_pods.contains(&top);
            if let Some(group) = self.of_idle(object, top).filter(is_news) {
                groups.entry((top, group.cause, false, group.headline.clone())).or_insert(group);
            }
        }
        Ok(groups.into_values().collect())
    }

    /// The group that a pod founds. `is_past` if it failed, and has been made good since.
    fn of_pod(&self, pod: &Value, group: Group, is_past: bool) -> Group {
        if is_past {
            let headline = format!("an earlier attempt, since made good: {}", group.headline);
            return Group { stuck: false, headline, next: String::new(), ..group };
        }
        let is_degraded = || self.judge(pod).ok().flatten().is_some_and(|it| it.verdict == Verdict::Degraded);
        Group { worth_a_look: group.cause != Cause::None || is_degraded(), ..group }
    }

    /// The group of a workload without pods. A stock node says nothing of this cluster, so it predicts nothing.
    fn of_idle(&self, workload: &Value, top: Name) -> Option<Group> {
        let idle = Idle::of(workload)?;
        let idle = if idle.wants_prediction && !self.cluster.is_stock() { self.foresee(workload, idle) } else { idle };
        let Idle { cause, headline, next, wants_prediction } = idle;
        Some(Group { next, worth_a_look: wants_prediction, ..group(workload, top, cause, headline) })
    }
}

fn group(object: &Value, (kind, name): Name, cause: Cause, headline: String) -> Group {
    Group {
        kind: kind.into(),
        namespace: text_at(object, "metadata.namespace").into(),
        name: name.into(),
        pods: Vec::new(),
        stuck: cause::is_trouble(cause),
        cause,
        headline,
        next: cause::next_step(cause).into(),
        worth_a_look: false,
    }
}
