//! Kyverno's ValidatingPolicies and MutatingPolicies, with their exceptions and the rules that it derives for controllers.

use super::given::{Given, KYVERNO, Written};
use super::policy::{Action, Binding, Engine, Policy};
use super::spec::{Expression, Match, Spec};
use crate::base::json::at;
use crate::base::prelude::*;
use crate::base::selector;
use crate::cluster::objects::namespace_policy::WebhookRule;

/// The namespaces that Kyverno's chart leaves out, unless it is told otherwise.
pub(super) const SKIPPED_NAMESPACES: [&str; 2] = ["kube-system", "kyverno"];

/// The controllers that get rules of their own, by where they keep their template. What a ReplicaSet's rule would refuse,
/// the rule for its Deployment or its pods refuses too.
const CONTROLLERS: [(&str, &[&str]); 2] = [
    ("spec.template", &["daemonsets", "deployments", "jobs", "statefulsets"]),
    ("spec.jobTemplate.spec.template", &["cronjobs"]),
];

pub(super) fn compile(given: &Given, reach: &[Match]) -> Vec<Policy> {
    let mut policies = Vec::new();
    for written in given.of_group(KYVERNO).filter(|it| it.kind.ends_with("Policy") && is_for_admission(it)) {
        let Some(spec) = &written.spec else { continue };
        let is_its = |exception: &&Spec| {
            exception.policy_refs.iter().any(|it| it.kind == written.kind && it.name == written.name)
        };
        let exceptions = Vec::from_iter(given.of_group(KYVERNO).filter_map(|it| it.spec.as_ref()).filter(is_its));
        let derived =
            CONTROLLERS.iter().filter_map(|(template, kinds)| for_controllers(written, spec, template, kinds));
        for spec in [spec.clone()].into_iter().chain(derived) {
            let namespaces = Vec::from_iter(Some(written.namespace.clone()).filter(|it| !it.is_empty()));
            let binding = Binding {
                resources: Match { namespaces, ..Match::default() },
                action: Action::gravest_of(&spec.validation_actions),
                ..Binding::default()
            };
            policies.push(Policy {
                reach: reach.to_vec(),
                bindings: vec![binding],
                replaces_atomics: at(&written.object, "spec.evaluation.useServerSideApply") == true,
                ..Policy::new(Engine::Kyverno, written, &spec, &exceptions)
            });
        }
    }
    policies
}

/// A policy may be only for reports, for plain JSON, or for changing other objects than the one that is admitted.
fn is_for_admission(policy: &Written) -> bool {
    let spec = at(&policy.object, "spec");
    at(spec, "evaluation.admission.enabled") != false
        && at(spec, "evaluation.mode") != "JSON"
        && at(spec, "targetMatchConstraints").is_null()
}

/// Kyverno derives rules only from a policy that matches every pod and nothing else.
fn only_pods(constraints: &Match) -> Option<&WebhookRule> {
    let [rule] = constraints.resource_rules.as_slice() else { return None };
    let is_plain = selector::is_empty(&constraints.object_selector)
        && constraints.exclude_resource_rules.is_empty()
        && rule.resource_names.is_empty();
    (is_plain && rule.api_groups == [""] && rule.api_versions == ["v1"] && rule.resources == ["pods"]).then_some(rule)
}

/// The policy for the controllers that keep their pod at `template`. Like Kyverno, this rewrites the expressions' text.
fn for_controllers(written: &Written, of_pods: &Spec, template: &str, resources: &[&str]) -> Option<Spec> {
    let operations = only_pods(&of_pods.match_constraints)?.operations.clone();
    let chosen = at(&written.object, "spec.autogen.podControllers.controllers").as_array();
    let resources = resources.iter().filter(|it| chosen.is_none_or(|chosen| chosen.iter().any(|one| one == **it)));
    let rule = WebhookRule {
        operations,
        api_groups: vec!["apps".into(), "batch".into()],
        api_versions: vec!["v1".into()],
        resources: resources.map(|it| String::from(*it)).collect(),
        ..WebhookRule::default()
    };
    let mut spec = Some(of_pods.clone()).filter(|_| !rule.resources.is_empty())?;
    spec.match_constraints.resource_rules = vec![rule];
    let named = spec.match_conditions.iter_mut().chain(&mut spec.variables).map(|it| &mut it.expression);
    let validations = spec.validations.iter_mut().flat_map(|it| [&mut it.expression, &mut it.message_expression]);
    let annotations = spec.audit_annotations.iter_mut().map(|it| &mut it.value_expression);
    named.chain(validations).chain(annotations).for_each(|source| *source = within(template, source));
    if written.kind.contains("Mutating") {
        // Any other patch has its effect when the pod is made.
        spec.mutations.retain_mut(|it| it.apply_configuration.as_mut().is_some_and(|it| wrap(template, it)));
        spec.failure_policy = "Ignore".into();
    }
    Some(spec)
}

/// Makes `object`, `oldObject` and the type `Object` mean the pod at `template`. The namespace stays the controller's.
fn within(template: &str, source: &str) -> String {
    let moved = |source: String, name: &str| {
        let inner = format!("{name}.{template}");
        source
            .replace(&format!("{name}.spec"), &format!("{inner}.spec"))
            .replace(&format!("{name}.metadata"), &format!("{inner}.metadata"))
            .replace(&format!("{inner}.metadata.namespace"), &format!("{name}.metadata.namespace"))
    };
    ["object", "Object"].into_iter().fold(source.into(), moved)
}

/// Turns a pod's apply configuration into its controller's. False unless it is one `Object{...}`.
fn wrap(template: &str, patch: &mut Expression) -> bool {
    let source = within(template, &patch.expression);
    let fields = source.trim().strip_prefix("Object").and_then(|rest| rest.trim_start().strip_prefix('{'));
    let Some(fields) = fields.filter(|fields| fields.ends_with('}')) else { return false };
    let (mut opening, mut name) = (String::from("Object{"), String::from("Object"));
    for key in template.split('.') {
        name = format!("{name}.{key}");
        opening += &format!("{key}: {name}{{");
    }
    patch.expression = opening + fields + &"}".repeat(template.split('.').count());
    true
}
