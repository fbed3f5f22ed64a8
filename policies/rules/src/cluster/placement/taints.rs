//! Taints and tolerations.

use crate::base::prelude::*;
use crate::cluster::Pool;
use crate::cluster::nodes::kinds::Taint;
use crate::model::pod::Pod;

/// The first of a pool's taints that keeps the scheduler from placing the pod there.
pub(crate) fn barring<'a>(pod: &Pod, pool: &'a Pool) -> Option<&'a Taint> {
    pool.machine.object.spec.taints.iter().find(|taint| taint.effect != "PreferNoSchedule" && !tolerates(pod, taint))
}

pub(crate) fn tolerates(pod: &Pod, taint: &Taint) -> bool {
    pod.spec.tolerations.items().iter().any(|toleration| covers(toleration, taint))
}

/// Whether the pod tolerates the taint without `Gt` or `Lt`, which each component knows only by a gate of its own.
pub(crate) fn tolerates_without_comparing(pod: &Pod, taint: &Taint) -> bool {
    let compares = |toleration: &v1::Toleration| matches!(toleration.operator.text(), "Gt" | "Lt");
    pod.spec.tolerations.items().iter().any(|toleration| !compares(toleration) && covers(toleration, taint))
}

/// A toleration without an effect, or without a key, is for any.
fn covers(toleration: &v1::Toleration, taint: &Taint) -> bool {
    let has_other_effect = toleration.effect.given().is_some_and(|effect| effect != taint.effect);
    let has_other_key = toleration.key.given().is_some_and(|key| key != taint.key);
    if has_other_effect || has_other_key {
        return false;
    }
    let numbers = || Some((taint.value.parse::<i64>().ok()?, toleration.value.text().parse::<i64>().ok()?));
    match toleration.operator.text() {
        "Exists" => true,
        "Equal" | "" => toleration.value.text() == taint.value,
        "Gt" => numbers().is_some_and(|(tainted, bound)| tainted > bound),
        "Lt" => numbers().is_some_and(|(tainted, bound)| tainted < bound),
        _ => false,
    }
}

/// Writes a taint as `kubectl taint` takes it.
pub(crate) fn spell(taint: &Taint) -> String {
    let separator = if taint.value.is_empty() { "" } else { "=" };
    format!("{}{separator}{}:{}", taint.key, taint.value, taint.effect)
}
