//! Gatekeeper's constraints on templates that have CEL.

use serde_json::Value;

use super::crd;
use super::given::{API_SERVER, CONSTRAINTS, GATEKEEPER_CONFIG, Given, TEMPLATES, Written};
use super::params::PartlyKnown;
use super::policy::{Action, Binding, Engine, ParamSource, Policy};
use super::spec::{Expression, Match, Spec};
use crate::base::json::{self, at, items_at, text_at};
use crate::base::prelude::*;
use crate::cluster::objects::namespace_policy::WebhookRule;
use crate::model::kinds::{KINDS, group_of};

/// The label by which a namespace is left out of Gatekeeper's webhook.
pub(super) const IGNORE_LABEL: &str = "admission.gatekeeper.sh/ignore";
pub(super) const OWN_NAMESPACE: &str = "gatekeeper-system";

/// The variables that every template has.
const VARIABLES: [(&str, &str); 2] = [("anyObject", "object"), ("params", "params.?spec.?parameters.orValue(null)")];

/// Compiles one policy for each constraint. One that cannot be evaluated is added to `unevaluated`.
pub(super) fn compile(given: &Given, reach: &[Match], unevaluated: &mut BTreeSet<String>) -> Vec<Policy> {
    let mut policies = Vec::new();
    for constraint in given.of_group(CONSTRAINTS).filter(|it| !is_bound_in_the_server(it, given)) {
        let is_its = |it: &&Written| text_at(&it.object, "spec.crd.spec.names.kind") == constraint.kind;
        let template = given.of_group(TEMPLATES).find(is_its);
        let (Some(template), Some(source)) = (template, template.and_then(|it| it.spec.as_ref())) else {
            let why = if template.is_some() { "Rego" } else { "its template was not given" };
            unevaluated.insert(format!("{} {} ({why})", constraint.kind, constraint.name));
            continue;
        };
        let Some(match_constraints) = requests_of(at(&constraint.object, "spec.match")) else { continue };
        let variables = VARIABLES.map(|(name, source)| Expression { name: name.into(), expression: source.into() });
        let spec =
            Spec { match_constraints, variables: [&variables[..], &source.variables].concat(), ..source.clone() };
        let mut params = constraint.object.clone();
        if let Some(parameters) = params.pointer_mut("/spec/parameters") {
            crd::apply_defaults(parameters, at(&template.object, "spec.crd.spec.validation.openAPIV3Schema"));
        }
        let binding = Binding {
            resources: Match { excluded_namespaces: excluded_namespaces(given), ..Match::default() },
            action: action(at(&constraint.object, "spec")),
            params: ParamSource::Own(PartlyKnown::with_placeholders(params)),
            ..Binding::default()
        };
        policies.push(Policy {
            kind: constraint.kind.clone(),
            name: constraint.name.clone(),
            reach: reach.to_vec(),
            bindings: vec![binding],
            ..Policy::new(Engine::Gatekeeper, template, &spec, &[])
        });
    }
    policies
}

/// Whether Gatekeeper has made a binding of the constraint, so that the API server refuses the same and does so first.
fn is_bound_in_the_server(constraint: &Written, given: &Given) -> bool {
    let policy = format!("gatekeeper-{}", constraint.kind.to_lowercase());
    let mut specs = given.of_group(API_SERVER).filter_map(|it| it.spec.as_ref());
    specs.any(|it| it.policy_name == policy && it.param_ref.as_ref().is_some_and(|it| it.name == constraint.name))
        && given.of_group(API_SERVER).any(|it| it.name == policy && it.kind == "ValidatingAdmissionPolicy")
}

/// The requests that a constraint's `match` selects. `None` if no workload is among them, or the API server refuses it.
fn requests_of(selection: &Value) -> Option<Match> {
    let lists = |list: &[Value], wanted: &str| list.is_empty() || list.iter().any(|it| it == "*" || it == wanted);
    let entries = items_at(selection, "kinds");
    let kinds = KINDS.iter().filter(|kind| {
        let is_its = |entry: &Value| {
            lists(items_at(entry, "kinds"), kind.name)
                && lists(items_at(entry, "apiGroups"), group_of(kind.api_version))
        };
        entries.is_empty() || entries.iter().any(is_its)
    });
    let rule = WebhookRule {
        operations: vec!["CREATE".into(), "UPDATE".into()],
        api_groups: vec!["*".into()],
        api_versions: vec!["*".into()],
        resources: kinds.map(|kind| kind.resource.into()).collect(),
        scope: text_at(selection, "scope").into(),
        ..WebhookRule::default()
    };
    if rule.resources.is_empty() || text_at(selection, "source") == "Generated" {
        return None;
    }
    let object_selector = json::read_field(selection, path!(labelSelector)).ok()?;
    Some(Match { resource_rules: vec![rule], object_selector, ..json::read(selection, FieldPath::ROOT).ok()? })
}

fn action(spec: &Value) -> Action {
    let is_at_admission = |scoped: &&Value| {
        let mut points = items_at(scoped, "enforcementPoints").iter().map(|point| text_at(point, "name"));
        points.any(|point| ["*", "validation.gatekeeper.sh", "vap.k8s.io"].contains(&point))
    };
    match text_at(spec, "enforcementAction") {
        "" => Action::Deny,
        "scoped" => {
            let scoped = items_at(spec, "scopedEnforcementActions").iter().filter(is_at_admission);
            Action::gravest_of(&Vec::from_iter(scoped.map(|it| text_at(it, "action")).chain(["dryrun"])))
        }
        action => Action::gravest_of(&[action]),
    }
}

/// The namespaces that Gatekeeper's Config keeps from its webhook.
fn excluded_namespaces(given: &Given) -> Vec<String> {
    let entries = given.of_group(GATEKEEPER_CONFIG).flat_map(|config| items_at(&config.object, "spec.match"));
    let of_webhook = entries.filter(|it| items_at(it, "processes").iter().any(|it| it == "*" || it == "webhook"));
    of_webhook.flat_map(|it| items_at(it, "excludedNamespaces")).filter_map(Value::as_str).map(String::from).collect()
}
