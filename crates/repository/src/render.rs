//! Carries out a plan: runs its renderers, and gives each object its namespace and order.

use podfate_api::{Applier, Delivery};
use podfate_manifests::{Input, Problem};

use crate::helm::Fixed;
use crate::plan::{Plan, Recipe};
use crate::tree::Location;
use crate::unjudged::Result;
use crate::unresolved::Lacking;
use crate::{Applied, Context, kustomize};

/// The built-in kinds without a namespace, beside those whose names begin with `Cluster`.
const CLUSTER_SCOPED: &[&str] = &[
    "APIService",
    "CSIDriver",
    "CustomResourceDefinition",
    "DeviceClass",
    "IngressClass",
    "MutatingAdmissionPolicy",
    "MutatingAdmissionPolicyBinding",
    "MutatingWebhookConfiguration",
    "Namespace",
    "PersistentVolume",
    "PriorityClass",
    "RuntimeClass",
    "StorageClass",
    "ValidatingAdmissionPolicy",
    "ValidatingAdmissionPolicyBinding",
    "ValidatingWebhookConfiguration",
];

/// Renders a release. Gives its objects, and the documents among them that cannot be read.
pub fn objects(plan: &Plan, context: &Context) -> Result<(Vec<Applied>, Vec<Problem>)> {
    let (mut applied, mut problems, mut lacking) = (Vec::new(), Vec::new(), plan.lacking.clone());
    for recipe in plan.recipes.as_ref().map_err(Clone::clone)? {
        let (input, fixed) = run(recipe, plan, context, &mut lacking)?;
        let mut input = input.require_kinds();
        problems.append(&mut input.problems);
        for mut object in input.objects {
            let Some(order) = plan.hooks.order(&object) else { continue };
            let is_namespaced =
                object.kind().is_some_and(|it| !CLUSTER_SCOPED.contains(&it) && !it.starts_with("Cluster"));
            if let Some(namespace) = plan.namespace.as_ref().filter(|_| is_namespaced && object.namespace().is_none()) {
                object.set_namespace(namespace);
            }
            let unresolved =
                lacking.in_object(&object, || fixed.as_ref().map_or_else(Vec::new, |fixed| fixed(&object)));
            let applied_by = plan.applier.or(object.helm_source().map(|_| Applier::Helm));
            applied.push(Applied {
                object,
                delivery: Delivery {
                    applied_by,
                    unresolved,
                    recreates: plan.recreates,
                    keeps_removed: plan.keeps_removed,
                    ..Delivery::default()
                },
                is_selected: true,
                order,
            });
        }
    }
    Ok((applied, problems))
}

/// Runs one recipe, and adds the placeholders that it left to `lacking`. Only Helm tells which fields are fixed.
fn run(recipe: &Recipe, plan: &Plan, context: &Context, lacking: &mut Lacking) -> Result<(Input, Option<Fixed>)> {
    Ok(match recipe {
        Recipe::Files(files) => (read(files)?, None),
        Recipe::Kustomize(build) => match (kustomize::build(context, plan, build)?, &plan.variables) {
            (built, Some(variables)) => (variables.substitute(&built, &mut lacking.texts)?, None),
            (built, None) => (built.read(), None),
        },
        Recipe::Helm(install) => {
            lacking.texts.extend(install.encrypted());
            let (input, fixed) = install.render(context, plan)?;
            let post_render = |input, edits| kustomize::edit(context, plan, input, edits);
            (install.post.iter().try_fold(input, post_render)?, Some(fixed))
        }
        Recipe::Jsonnet(evaluation) => (evaluation.run(context)?, None),
    })
}

fn read(files: &[Location]) -> Result<Input> {
    let mut input = Input::default();
    for file in files {
        let file = file.file()?;
        input.objects.extend(file.objects().iter().cloned());
        input.problems.extend(file.input().problems.iter().cloned());
    }
    Ok(input)
}
