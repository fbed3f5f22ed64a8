//! Every value that the component reads from the files that a release wrote.

use podfate_api::SnapshotRequest;
use podfate_host::Policy;
use serde_json::Value;

use crate::release::{Release, component, documents, file_name, files_in};
use crate::surface::Surface;

pub fn observe(release: &Release) -> Surface {
    let (policy, mut surface) = (Policy::from_bytes(component(), None).unwrap(), Surface::default());
    for file in files_in(&release.path("wrote")) {
        // A saved report has no kind. The command lines that name it as a baseline cover it.
        for object in documents(&file).iter().filter(|object| object["kind"].is_string()) {
            let subject = format!("{} {}", file_name(&file), object["kind"].as_str().unwrap());
            add_values(&mut surface, &subject, "", &as_read(&policy, object));
        }
    }
    surface
}

/// The part of a stored object that the component reads, which is what a snapshot keeps of it.
pub fn as_read(policy: &Policy, object: &Value) -> Value {
    policy.ask(&SnapshotRequest { objects: vec![object.into()] }).unwrap().objects[0].read().unwrap()
}

fn add_values(surface: &mut Surface, subject: &str, path: &str, value: &Value) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| add_values(surface, subject, &format!("{path}.{key}"), field));
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                add_values(surface, subject, &format!("{path}[{index}]"), item);
            }
        }
        _ => {
            let (parent, key) = path.rsplit_once('.').unwrap_or_default();
            surface.add(format!("{subject} {parent}").trim_end(), format!("{key}={value}"));
        }
    }
}
