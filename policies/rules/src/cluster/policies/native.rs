//! ValidatingAdmissionPolicies and MutatingAdmissionPolicies, each with its bindings.

use super::given::{API_SERVER, Given, Written};
use super::policy::{Action, Binding, Engine, ParamSource, Policy};
use crate::base::prelude::*;

/// Compiles the policies that have a binding. A binding whose policy was not given is added to `unevaluated`.
pub(super) fn compile(given: &Given, unevaluated: &mut BTreeSet<String>) -> Vec<Policy> {
    let mut bound: BTreeMap<(&str, &str), Vec<Binding>> = BTreeMap::new();
    for Written { kind, name, spec, .. } in given.of_group(API_SERVER) {
        let Some((kind, spec)) = kind.strip_suffix("Binding").zip(spec.as_ref()) else { continue };
        bound.entry((kind, &spec.policy_name)).or_default().push(Binding {
            name: name.clone(),
            resources: spec.match_resources.clone(),
            action: Action::gravest_of(&spec.validation_actions),
            params: spec.param_ref.clone().map_or(ParamSource::None, ParamSource::Referenced),
        });
    }
    let policies = Vec::from_iter(given.of_group(API_SERVER).filter_map(|written| {
        let bindings = bound.remove(&(written.kind.as_str(), written.name.as_str()))?;
        Some(Policy { bindings, ..Policy::new(Engine::ApiServer, written, written.spec.as_ref()?, &[]) })
    }));
    unevaluated.extend(bound.keys().map(|(kind, name)| format!("{kind} {name} (only its binding was given)")));
    policies
}
