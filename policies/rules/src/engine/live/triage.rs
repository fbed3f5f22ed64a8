//! Groups a namespace's pods by workload and by what the cluster says holds them up.

use podfate_api::{Cause, Group, Named, Verdict};
use serde_json::Value;

use super::owners::Owners;
use crate::base::InputError;
use crate::base::json::{at, text_at};
use crate::base::prelude::*;
use crate::engine::Fleet;
use crate::engine::diagnosis::{self, cause};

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
        let mut groups = BTreeMap::new();
        for object in objects {
            let line = owners.line(object);
            let is_target =
                |Named { kind, name }: &Named| line.iter().any(|it| it.0.eq_ignore_ascii_case(kind) && it.1 == name);
            let (Some(&(own_kind, own_name)), Some(&(kind, name))) = (line.first(), line.last()) else { continue };
            if !target.is_none_or(is_target) {
                continue;
            }
            let events = by_name.get(own_name).map_or(&[][..], Vec::as_slice);
            let group = |cause: Cause, headline, worth_a_look| {
                let (stuck, next) = (cause::is_trouble(cause), cause::next_step(cause).into());
                Group {
                    kind: kind.into(),
                    namespace: text_at(object, "metadata.namespace").into(),
                    name: name.into(),
                    pods: Vec::new(),
                    stuck,
                    cause,
                    headline,
                    next,
                    worth_a_look,
                }
            };
            if own_kind == "Pod" {
                let (cause, likeness, headline) = diagnosis::observe(object, events)?;
                let new = || group(cause, headline, cause != Cause::None || self.is_degraded(object));
                groups.entry((kind, name, cause, likeness)).or_insert_with(new).pods.push(own_name.into());
            } else if let Some(message) = refusal(object, events) {
                let new = || group(Cause::Controller, message.into(), false);
                groups.entry((kind, name, Cause::Controller, String::new())).or_insert_with(new);
            }
        }
        Ok(groups.into_values().collect())
    }

    fn is_degraded(&self, pod: &Value) -> bool {
        self.judge(pod).ok().flatten().is_some_and(|workload| workload.verdict == Verdict::Degraded)
    }
}

/// Why a controller cannot make the pods that it lacks. Events outlive what they report, so the status must agree.
fn refusal<'a>(workload: &'a Value, events: &'a [Value]) -> Option<&'a str> {
    let conditions = || at(workload, "status.conditions").as_array().into_iter().flatten();
    let holding = |name| conditions().find(|it| text_at(it, "type") == name && text_at(it, "status") == "True");
    let number = |path| at(workload, path).as_u64().unwrap_or_default();
    let lacks_pods = match text_at(workload, "kind") {
        "StatefulSet" => number("status.replicas") < number("spec.replicas"),
        "DaemonSet" => number("status.currentNumberScheduled") < number("status.desiredNumberScheduled"),
        "Job" => {
            number("status.active") == 0
                && ["Complete", "Failed", "Suspended"].into_iter().all(|end| holding(end).is_none())
        }
        _ => return holding("ReplicaFailure").map(|condition| text_at(condition, "message")),
    };
    let is_refusal = |event: &&Value| {
        text_at(event, "reason") == "FailedCreate" && at(event, "involvedObject.uid") == at(workload, "metadata.uid")
    };
    let latest = events.iter().filter(is_refusal).max_by_key(|event| text_at(event, "lastTimestamp"));
    latest.filter(|_| lacks_pods).map(|event| text_at(event, "message"))
}
