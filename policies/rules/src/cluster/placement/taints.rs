//! Taints and tolerations.

use crate::base::prelude::*;
use crate::cluster::kinds::Taint;
use crate::model::pod::Pod;

pub(crate) fn tolerates(pod: &Pod, taint: &Taint) -> bool {
    pod.spec.tolerations.items().iter().any(|toleration| {
        let numbers = || Some((taint.value.parse::<i64>().ok()?, toleration.value.text().parse::<i64>().ok()?));
        toleration.effect.given().is_none_or(|effect| effect == taint.effect)
            && toleration.key.given().is_none_or(|key| key == taint.key)
            && match toleration.operator.text() {
                "Exists" => true,
                "Equal" | "" => toleration.value.text() == taint.value,
                "Gt" => numbers().is_some_and(|(tainted, bound)| tainted > bound),
                "Lt" => numbers().is_some_and(|(tainted, bound)| tainted < bound),
                _ => false,
            }
    })
}

/// As `kubectl taint` takes it.
pub(crate) fn spell(taint: &Taint) -> String {
    let separator = if taint.value.is_empty() { "" } else { "=" };
    format!("{}{separator}{}:{}", taint.key, taint.value, taint.effect)
}
