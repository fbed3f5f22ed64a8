//! What looks deployable and is judged by no release of its own.

use std::collections::BTreeSet;

use super::graph::Graph;
use super::unused::Unused;
use crate::tree::Location;
use crate::{Context, Kind, Remark};

/// Words that show a file of another language to be about Kubernetes.
const TELLTALES: [&str; 5] =
    ["apiVersion", "\"helm_release\"", "\"kubernetes_deployment", "\"kubernetes_manifest\"", ".libsonnet"];

pub fn all(context: &Context, graph: &Graph, unused: &Unused) -> Vec<Remark> {
    let checkout = context.checkout;
    let is_named = |it: &&Location| checkout.scope.has(&it.real());
    let is_free = |it: &&Location| !graph.used.contains_key(&it.kustomization().as_ref().unwrap_or(it).real());
    let shown = |it: &Location| it.shown().trim_start_matches("./").to_owned();
    let is_deployable =
        |it: &&Location| it.file().is_ok_and(|file| TELLTALES.iter().any(|word| file.text().contains(word)));
    let has_pods = |it: &&Location| it.file().is_ok_and(|file| file.text().contains("containers"));

    // A folder that is called a base is one. Any other may be deployed by itself too.
    let overlays = graph
        .nodes
        .iter()
        .filter(|it| it.plan.kind == Kind::Kustomization && graph.is_selected(it) && matches!(it.outcome, Some(Ok(_))));
    let bases = overlays.flat_map(|it| it.inputs.kustomizations.iter().skip(1)).filter(is_named);
    let bases = bases.filter(|it| {
        !it.id().contains("base") && unused.components.iter().all(|component| component.path() != it.path())
    });

    let remarks = [
        (
            "other-forms",
            "files in languages that podfate does not read",
            checkout
                .found
                .other_forms
                .iter()
                .filter(is_named)
                .filter(is_free)
                .filter(is_deployable)
                .map(shown)
                .collect(),
            "Pipe what they make into `podfate check -`.",
        ),
        (
            "unlisted",
            "files and components that no kustomization lists",
            unused
                .unlisted
                .iter()
                .filter(has_pods)
                .chain(unused.components.iter().filter(is_named).filter(is_free))
                .map(shown)
                .collect(),
            "",
        ),
        (
            "bases",
            "bases by themselves, apart from their overlays",
            bases.map(shown).collect(),
            "List one under `releases` if it is deployed too.",
        ),
        (
            "links",
            "links that leave the repository",
            checkout.found.links_out.iter().cloned().collect::<BTreeSet<_>>(),
            "",
        ),
    ];
    let remark = |(id, subject, paths, advice): (_, _, BTreeSet<String>, _)| Remark {
        id,
        subject,
        paths: paths.into_iter().collect(),
        advice,
    };
    remarks.into_iter().map(remark).filter(|remark| !remark.paths.is_empty()).collect()
}
