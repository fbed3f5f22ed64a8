//! A ConfigMap or Secret that is marked immutable, and a Secret's type.

use super::refusal::{is_immutable, refusal};
use crate::base::json::{at, text_at};
use crate::base::prelude::*;
use crate::cluster::Data;
use crate::model::Finding;
use crate::model::fields::Difference;
use crate::model::update::Update;

pub(super) fn check(update: &Update) -> Vec<Finding> {
    let fix = "Give the new version another name, as kustomize's generators do. Or delete the old one first.";
    let retyped = update.below(&FieldPath::ROOT.key("type")).find(|it| !it.new.is_null());
    let retyped = retyped.filter(|_| {
        !at(&update.old, "type").is_null()
            || !at(&update.old, "data").is_null()
            || !at(&update.old, "stringData").is_null()
    });
    let mut findings = Vec::from_iter(retyped.map(|it| refusal(it, is_immutable("type", &it.new.to_string()), fix)));
    if at(&update.old, "immutable") == true {
        let (unmarked, rewritten) = (update.below(&path!(immutable)).next().cloned(), changed_entry(update));
        for difference in unmarked.into_iter().chain(rewritten) {
            let part = difference.field.keys().next().filter(|key| *key != "stringData").unwrap_or("data");
            findings.push(refusal(
                &difference,
                format!("{part}: Forbidden: field is immutable when `immutable` is set"),
                fix,
            ));
        }
    }
    findings
}

/// The first entry that differs. A Secret may have the same value in `data` on one side and in `stringData` on the other.
fn changed_entry(update: &Update) -> Option<Difference> {
    let read = if text_at(&update.new, "kind") == "Secret" { Data::of_secret } else { Data::of_config_map };
    let (old, new) = (read(&update.old).ok()?, read(&update.new).ok()?);
    let parts = [path!(binaryData), path!(data), path!(stringData)];
    let differs = |difference: &&Difference| {
        let key = difference.field.keys().last().unwrap_or_default();
        match (old.text.get(key), new.text.get(key)) {
            (Some(old), Some(new)) => old.reveal() != new.reveal(),
            // Of a snapshot only the keys are known.
            _ if difference.old.as_ref().is_some_and(|old| old.is_null() || old == "") => {
                old.has_file(key) != new.has_file(key)
            }
            _ => true,
        }
    };
    parts.iter().flat_map(|part| update.below(part)).find(differs).cloned()
}
