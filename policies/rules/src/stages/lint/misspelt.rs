//! Fields that are misspelt, or that stand in the wrong place.

use serde_json::Value;

use crate::base::near_miss::Typo;
use crate::base::prelude::*;
use crate::model::kinds::{Controller, Maker};
use crate::model::{Denial, Example, Finding, Rule, Source};

pub(crate) static MISSPELT: Rule = Rule {
    id: "misspelt-field",
    source: Source::Podfate,
    summary: "An unknown field is a near miss of a known one, or stands in the wrong place.",
    help: "
        `kubectl apply` refuses an unknown field, but Helm and most other clients let the API server drop it. The pod
        then runs without the setting. podfate reports a field only if it is a slip of a known one, or belongs elsewhere
        in the pod, so a field that is merely new passes.
    ",
    example: Example::pod(
        "
        hostUser: false  # wrong
        hostUsers: false  # right
        containers: [{name: app, image: app}]
        ",
    ),
    upstream: None,
    denial: Denial::Never,
};

/// Pod fields that are easily indented one template too shallow.
const POD_SPEC_FIELDS: &[&str] =
    &["affinity", "hostNetwork", "hostUsers", "nodeSelector", "securityContext", "tolerations"];

/// `typos` are those that reading the template turned up.
pub(crate) fn check(maker: &Maker, object: &Value, mut typos: Vec<Typo>) -> Vec<Finding> {
    if !matches!(maker.controller(), Controller::None | Controller::Custom) {
        let outer = maker.spec();
        for key in POD_SPEC_FIELDS.iter().filter(|key| outer.find_in(object).get(key).is_some()) {
            let advice = format!("Move `{key}` to {}.spec.", maker.template);
            typos.push(Typo { field: outer.clone().key(key), key: (*key).into(), advice });
        }
    }
    let consequence = "kubectl refuses it by default. Other clients get it dropped, and the pod runs without it.";
    let finding = |Typo { field, key, advice }| {
        MISSPELT.warning(field, format!("unknown field `{key}`")).consequence(consequence).fix(advice)
    };
    typos.into_iter().map(finding).collect()
}
