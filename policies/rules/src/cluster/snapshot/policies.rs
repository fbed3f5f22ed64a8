//! What a snapshot keeps of admission policies and their params.

use serde_json::{Value, json};

use crate::base::json::at;
use crate::base::prelude::*;
use crate::cluster::policies::given::{self, TEMPLATES};
use crate::model::kinds::group_and_kind;

/// The annotation of an object that a snapshot keeps whole, since a policy reads it.
const PARAM: &str = "podfate.dev/param";

/// A policy's name and spec. Of what podfate does not evaluate, such as Rego, only the name.
pub(in crate::cluster) fn trim(object: &Value) -> Value {
    let (group, kind) = group_and_kind(object);
    let mut kept = outline(object, &["name", "namespace"]);
    if group == TEMPLATES {
        let code = given::cel_source(object).map(|source| source.parent().find_in(object));
        let target = json!({"target": "admission.k8s.gatekeeper.sh", "code": Vec::from_iter(code)});
        path!(spec).set_in(&mut kept, json!({"crd": at(object, "spec.crd"), "targets": [target]}));
    } else if given::is_evaluated(group, kind) {
        path!(spec).set_in(&mut kept, at(object, "spec").clone());
    }
    kept
}

/// An object with all that a policy may read of it. Null for a Secret.
pub(crate) fn as_param(object: &Value) -> Value {
    if group_and_kind(object) == ("", "Secret") {
        return Value::Null;
    }
    let mut kept = object.clone();
    let metadata = at(&outline(object, &["name", "namespace", "labels", "annotations"]), "metadata").clone();
    path!(metadata).set_in(&mut kept, metadata);
    path!(metadata.annotations["kubectl.kubernetes.io/last-applied-configuration"]).clear_in(&mut kept);
    path!(metadata.annotations[PARAM]).set_in(&mut kept, "true".into());
    kept
}

pub(crate) fn is_param(object: &Value) -> bool {
    at(object, "metadata.annotations").get(PARAM).is_some()
}

fn outline(object: &Value, keys: &[&str]) -> Value {
    let metadata =
        Value::from_iter(keys.iter().filter_map(|key| Some((*key, at(object, "metadata").get(key)?.clone()))));
    json!({"apiVersion": at(object, "apiVersion"), "kind": at(object, "kind"), "metadata": metadata})
}
