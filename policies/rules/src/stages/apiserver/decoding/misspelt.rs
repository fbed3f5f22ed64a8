//! Fields that are misspelt, or that stand in the wrong place.

use super::reason::REASON;
use crate::base::prelude::*;
use crate::model::versions::Version;
use crate::model::written::Written;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(crate) static MISSPELT: Rule = Rule {
    id: "misspelt-field",
    source: Source::Podfate,
    summary: "An unknown field is a near miss of a known one, or stands in the wrong place.",
    help: "
        `kubectl apply` and server-side apply refuse an unknown field. Helm lets the API server drop it, so there this is
        a warning: the pod runs without the setting. It is a warning too where podfate does not know the schema, as in a
        custom kind or for a server that is newer than podfate. Other unknown fields are found by `unknown-field`.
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
    warning: Warning::Never,
};

/// Finds misspelt fields. `is_refused` if the server is certain to refuse an unknown field.
pub(super) fn check(written: &Written, server: Version, is_refused: bool) -> impl Iterator<Item = Finding> {
    written.unknown_to(server).filter_map(move |typo| {
        let (field, message) = (typo.field.clone(), format!("unknown field `{}`", typo.key()));
        let finding = if is_refused {
            MISSPELT.error(field, message).reason(REASON)
        } else {
            let effect = "kubectl refuses it by default. Other clients get it dropped, and the pod runs without it.";
            MISSPELT.warning(field, message).consequence(effect)
        };
        Some(finding.fix(typo.advice.as_ref()?))
    })
}
