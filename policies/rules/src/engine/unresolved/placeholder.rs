//! A field that holds a placeholder, and the findings that depend on it.

use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use serde_json::Value;

use super::NOT_GIVEN;
use super::rule::VARIABLES;
use crate::base::Step;
use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::{ApiError, Finding};

/// The name of an image that is named later. One that does not parse would hide its container's other faults.
const STAND_IN_IMAGE: &str = "image.invalid/not-given:1";

/// Keys whose value says which of the fields beside them are allowed.
const MODES: &[&str] =
    &["apiVersion", "effect", "kind", "operator", "protocol", "restartPolicy", "type", "whenUnsatisfiable"];

const PLACEMENT: &[&str] = &["nodeAffinity", "nodeName", "nodeSelector", "runtimeClassName", "tolerations"];

#[derive(Clone)]
pub(super) struct Placeholder {
    pub field: FieldPath,
    /// The placeholder as it is written, such as `${DOMAIN}`.
    pub text: String,
    /// Whether the field takes no text, so that the object was read without it.
    pub is_left_out: bool,
}

impl Placeholder {
    pub fn all(object: &Value, texts: &BTreeSet<String>) -> Vec<Self> {
        let (mut found, mut waiting) = (Vec::new(), vec![(FieldPath::ROOT, object)]);
        while let Some((field, value)) = waiting.pop() {
            let key = if let Some(Step::Key(key)) = field.steps().last() { key.as_ref() } else { "" };
            let is_held = |text: &&String| key.contains(*text) || value.as_str().is_some_and(|it| it.contains(*text));
            let held = texts.iter().filter(|text| !text.is_empty()).filter(is_held);
            found.extend(held.map(|text| Self { field: field.clone(), text: text.clone(), is_left_out: false }));
            waiting.extend(field.children_in(value).into_iter().rev());
        }
        found
    }

    pub fn finding(&self) -> Finding {
        NOT_GIVEN.unknown(&VARIABLES, self.field.clone(), format!("the value of {} was not given", self.text))
    }

    /// Whether it stands where text is only handed on.
    pub fn is_harmless(&self) -> bool {
        let keys: Vec<&str> = self.field.keys().collect();
        let is_program = self.field.steps().last() == Some(&Step::Index(0));
        let is_handed_on = match keys[..] {
            [.., "env" | "httpHeaders", "value"] | [.., "args"] => true,
            [.., "command"] => !is_program,
            [.., "annotations", key] => {
                !key.contains(&self.text) && !key.contains(".security.") && !key.starts_with("seccomp.")
            }
            _ => false,
        };
        is_handed_on && !self.is_left_out
    }

    pub fn is_about_placement(&self) -> bool {
        self.field.keys().any(|key| PLACEMENT.contains(&key))
    }

    /// Whether another value could undo the finding. `is_at_a_value` if its field is a single value in the object.
    pub fn decides(&self, finding: &Finding, is_at_a_value: bool) -> bool {
        if finding.field.below(&self.field).is_some() {
            return true;
        }
        let keys: Vec<&str> = self.field.keys().collect();
        // Only a container's name matters to the other containers.
        let is_apart = container_of(&self.field).zip(container_of(&finding.field)).is_some_and(|(a, b)| a != b);
        if self.is_harmless() || (is_apart && !matches!(keys[..], [.., "containers" | "initContainers", "name"])) {
            return false;
        }
        let key = keys.last().copied().unwrap_or_default();
        // Messages quote the user's own keys and values, which no finding lists apart.
        let quotes = |written: &str| finding.message.contains(written);
        let is_above =
            self.field.below(&finding.field).is_some_and(|rest| rest.keys().count() <= 2 || quotes(&self.text));
        let is_invalid = finding.api_error == Some(ApiError::Invalid);
        let is_beside = finding.field.below(&self.field.parent()).is_some();
        let is_decided = match keys[..] {
            _ if is_invalid && quotes(&self.text) => true,
            // These are in many messages that are not about them.
            ["metadata", "name" | "namespace"] | [.., "containers" | "initContainers", "image" | "name"] => false,
            [.., "resourceClaims" | "volumes", "name"] => is_above,
            [.., "limits" | "requests", _] => is_above || (quotes(key) && !is_at_a_value),
            [.., "spec", _] => self.is_left_out && quotes(key),
            _ => is_above || (self.is_left_out && quotes(key)) || (MODES.contains(&key) && is_beside && is_invalid),
        };
        is_decided || finding.dependencies.iter().any(|dependency| has_run(&keys, dependency))
    }

    /// Lets the pod that stands at `template` go wherever the value might send it.
    pub fn loosen(&self, pod: &mut Pod, template: &FieldPath) {
        let Some(field) = self.field.below(&path!(template, spec)) else { return };
        let spec = &mut pod.spec;
        match field.steps() {
            [Step::Key(key), Step::Key(label)] if key == "nodeSelector" => {
                spec.node_selector.as_mut().map(|selector| selector.remove(label.as_ref()));
            }
            [Step::Key(key), Step::Key(kind), ..] if key == "affinity" && kind == "nodeAffinity" => {
                spec.affinity.iter_mut().for_each(|affinity| affinity.node_affinity = None);
            }
            [Step::Key(key), Step::Index(index), ..] if key == "tolerations" => {
                let of_all = v1::Toleration { operator: Some("Exists".into()), ..v1::Toleration::default() };
                spec.tolerations.iter_mut().flatten().nth(*index).into_iter().for_each(|it| *it = of_all.clone());
            }
            // A request that is left out would default to its limit.
            [Step::Key(list), Step::Index(index), _, Step::Key(side), Step::Key(name)] if side == "requests" => {
                let init = spec.init_containers.iter_mut().flatten().nth(*index);
                let container = if list == "initContainers" { init } else { spec.containers.get_mut(*index) };
                let requests = container.and_then(|container| container.resources.as_mut()?.requests.as_mut());
                requests.map(|requests| requests.insert(name.to_string(), Quantity("0".into())));
            }
            [Step::Key(key)] if key == "nodeName" => spec.node_name = None,
            _ => replace_images(pod, |image| image.contains(&self.text)),
        }
    }
}

pub(super) fn replace_images(pod: &mut Pod, is_named_later: impl Fn(&str) -> bool) {
    for container in pod.containers_mut().filter(|container| is_named_later(container.image.text())) {
        container.image = Some(STAND_IN_IMAGE.into());
    }
}

pub(in crate::engine) fn is_stand_in_image(name: &str) -> bool {
    name == STAND_IN_IMAGE
}

/// Whether the keys of `run` come one after another among `keys`.
fn has_run(keys: &[&str], run: &FieldPath) -> bool {
    keys.windows(run.keys().count().max(1)).any(|window| window.iter().copied().eq(run.keys()))
}

/// The list and the index of the container that a field belongs to.
fn container_of(field: &FieldPath) -> Option<&[Step]> {
    let is_container =
        |steps: &&[Step]| matches!(steps, [Step::Key(key), _] if key == "containers" || key == "initContainers");
    field.steps().windows(2).find(is_container)
}
