//! DefaultTolerationSeconds: a pod sits out five minutes of its node being away.

use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::pod::placement::toleration;

pub(crate) fn admit(pod: &mut Pod) {
    let tolerations = pod.spec.tolerations.get_or_insert_default();
    for key in ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"] {
        let covers = |toleration: &v1::Toleration| {
            [key, ""].contains(&toleration.key.text()) && ["NoExecute", ""].contains(&toleration.effect.text())
        };
        if !tolerations.iter().any(covers) {
            tolerations.push(v1::Toleration { toleration_seconds: Some(300), ..toleration(key, "NoExecute") });
        }
    }
}
