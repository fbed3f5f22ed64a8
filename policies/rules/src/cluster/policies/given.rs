//! The objects that make up admission policies, as they were given.

use serde_json::Value;

use super::spec::Spec;
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::cluster::objects::unfinished;
use crate::model::kinds::group_and_kind;

pub(crate) const API_SERVER: &str = "admissionregistration.k8s.io";
pub(crate) const KYVERNO: &str = "policies.kyverno.io";
pub(crate) const TEMPLATES: &str = "templates.gatekeeper.sh";
/// The group of Gatekeeper's constraints. Each template adds a kind to it.
pub(crate) const CONSTRAINTS: &str = "constraints.gatekeeper.sh";
pub(crate) const GATEKEEPER_CONFIG: &str = "config.gatekeeper.sh";

/// The kinds that may have params.
pub(crate) const TAKE_PARAMS: [&str; 2] = ["MutatingAdmissionPolicy", "ValidatingAdmissionPolicy"];

/// The groups and kinds that podfate evaluates, besides constraints.
const EVALUATED: &[(&str, &str)] = &[
    (API_SERVER, "MutatingAdmissionPolicy MutatingAdmissionPolicyBinding"),
    (API_SERVER, "ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding"),
    (KYVERNO, "MutatingPolicy NamespacedMutatingPolicy NamespacedValidatingPolicy PolicyException ValidatingPolicy"),
    (TEMPLATES, "ConstraintTemplate"),
    (GATEKEEPER_CONFIG, "Config"),
];

/// The groups and kinds that could stop or change a pod, and that podfate only names.
const UNEVALUATED: &[(&str, &str)] = &[
    ("kyverno.io", "ClusterPolicy Policy"),
    (KYVERNO, "ImageValidatingPolicy NamespacedImageValidatingPolicy"),
    ("mutations.gatekeeper.sh", "Assign AssignImage AssignMetadata ModifySet"),
    (
        "policies.kubewarden.io",
        "AdmissionPolicy AdmissionPolicyGroup ClusterAdmissionPolicy ClusterAdmissionPolicyGroup",
    ),
    ("security.openshift.io", "SecurityContextConstraints"),
];

fn is_among(table: &[(&str, &str)], group: &str, kind: &str) -> bool {
    table.iter().any(|(its, kinds)| *its == group && kinds.split(' ').any(|it| it == kind))
}

pub(crate) fn is_evaluated(group: &str, kind: &str) -> bool {
    group == CONSTRAINTS || is_among(EVALUATED, group, kind)
}

/// Whether an object is a policy or belongs to one, evaluated or not.
pub(in crate::cluster) fn is_policy(object: &Value) -> bool {
    let (group, kind) = group_and_kind(object);
    is_evaluated(group, kind) || is_among(UNEVALUATED, group, kind)
}

/// The kinds that are policies or belong to one, but for constraints.
pub(in crate::cluster) fn kinds() -> impl Iterator<Item = &'static str> {
    EVALUATED.iter().chain(UNEVALUATED).flat_map(|(_, kinds)| kinds.split(' '))
}

/// One policy, binding, exception, template or constraint.
#[derive(Debug)]
pub(crate) struct Written {
    pub kind: String,
    pub namespace: String,
    pub name: String,
    /// The spec, or the CEL source of a template. `None` for a template without one, and for a constraint.
    pub spec: Option<Spec>,
    pub object: Value,
    /// Whether a tool has yet to fill in a variable.
    pub has_placeholder: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Given {
    /// By group, kind, namespace and name.
    objects: BTreeMap<[String; 4], Written>,
    /// The kind and name of each that podfate cannot evaluate.
    pub unevaluated: BTreeSet<String>,
}

impl Given {
    /// Keeps `object` if it is a policy or belongs to one.
    pub fn add(&mut self, object: &Value, namespace: &str, name: &str) -> Result<(), InputError> {
        let (group, kind) = group_and_kind(object);
        if is_among(UNEVALUATED, group, kind) {
            self.unevaluated.insert(format!("{kind} {name}"));
        }
        if !is_evaluated(group, kind) {
            return Ok(());
        }
        let source = match group {
            API_SERVER | KYVERNO => Some(path!(spec)),
            TEMPLATES => cel_source(object),
            _ => None,
        };
        let is_namespaced = group == KYVERNO && (kind.starts_with("Namespaced") || kind == "PolicyException");
        let namespace = if is_namespaced { namespace } else { "" };
        let written = Written {
            kind: kind.into(),
            namespace: namespace.into(),
            name: name.into(),
            has_placeholder: source.as_ref().is_some_and(|it| unfinished::has_placeholder(it.find_in(object))),
            spec: source.map(|source| json::read_field(object, source)).transpose()?,
            object: object.clone(),
        };
        self.objects.insert([group, kind, namespace, name].map(String::from), written);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.objects.is_empty()
    }

    /// The objects of one group, sorted by kind and name.
    pub(super) fn of_group<'a>(&'a self, group: &'a str) -> impl Iterator<Item = &'a Written> + Clone {
        self.objects.iter().filter(move |([its, ..], _)| its == group).map(|(_, written)| written)
    }
}

/// Where a ConstraintTemplate has its CEL. Gatekeeper prefers that to Rego.
pub(crate) fn cel_source(template: &Value) -> Option<FieldPath> {
    let codes = path!(spec.targets[0].code).find_in(template).as_array()?;
    let index = codes.iter().position(|code| json::text_at(code, "engine") == "K8sNativeValidation")?;
    Some(path!(spec.targets[0].code[index].source))
}
