//! Labels that a controller puts on its pod.

use crate::model::pod::Pod;

pub(super) fn label(pod: &mut Pod, key: &str, value: &str) {
    pod.metadata.labels.get_or_insert_default().insert(key.into(), value.into());
}
