//! Validating policies.

use podfate_cel::{self as cel, Error, Program, Scope};

use super::attributes::Attributes;
use super::invocation::{Invocation, Start};
use super::objection::Objection;
use crate::base::prelude::*;
use crate::cluster::policies::policy::{Action, Body, Engine, Validation};
use crate::stages::apiserver::request::Request;

/// The longest message that the API server takes from a `messageExpression`.
const MAX_MESSAGE_BYTES: usize = 5120;

/// Reports every denial, though the server names only one: its order of policies is not fixed.
pub(in crate::stages::apiserver) fn validate(request: &mut Request) {
    let Some((attributes, policies)) = Attributes::of(request, |policy| !policy.mutates) else { return };
    for invocation in policies.into_iter().flat_map(|policy| Invocation::all(policy, &attributes)) {
        let Some((start, doubt)) = invocation.start(&attributes) else { continue };
        let mut evaluation = Evaluation { invocation: &invocation, doubt, objections: Vec::new() };
        evaluation.run(start, &attributes);
        evaluation.objections.into_iter().for_each(|objection| objection.report(&attributes, request));
    }
    attributes.give_back(request);
}

struct Evaluation<'s> {
    invocation: &'s Invocation<'s>,
    /// What it hangs on whether the policy is asked at all.
    doubt: Option<String>,
    objections: Vec<Objection<'s>>,
}

impl<'s> Evaluation<'s> {
    fn run(&mut self, start: Start<'s>, attributes: &Attributes) {
        let Invocation { policy, binding, .. } = self.invocation;
        match start {
            Start::Run(body, scope) => self.validate(body, &scope, attributes),
            Start::Unknown(why) => self.undecided(why.into()),
            Start::Failed(error) if policy.fails_closed => {
                self.objections.push(self.object(binding.action, "error", &error))
            }
            Start::Misconfigured(error) if policy.fails_closed => {
                let mut objection = self.object(Action::Deny, "error", error);
                if error.starts_with("failed to configure policy") {
                    objection.message = format!("{} '{}' denied request: {error}", policy.kind, policy.name);
                }
                self.objections.push(objection);
            }
            Start::Failed(_) | Start::Misconfigured(_) => {}
        }
    }

    fn validate(&mut self, body: &'s Body, scope: &Scope<'s>, attributes: &Attributes) {
        let Invocation { policy, binding, .. } = self.invocation;
        let is_kyvernos = policy.engine == Engine::Kyverno;
        for (index, validation) in body.validations.iter().enumerate() {
            let condition = &validation.condition;
            let objection = match condition.test(scope) {
                Ok(true) => continue,
                Ok(false) => {
                    let objection =
                        self.object(binding.action, "failed", &message(validation, index, policy.engine, scope));
                    Objection {
                        reason: Some(&*validation.reason).filter(|it| !it.is_empty()).unwrap_or(objection.reason),
                        ..objection
                    }
                }
                // Kyverno's `failurePolicy` is about its webhook, and does not excuse an expression.
                Err(Error::Failed(error)) if policy.fails_closed || is_kyvernos => {
                    self.object(binding.action, "error", &self.invocation.failure(condition, &error))
                }
                Err(Error::Failed(_)) => continue,
                Err(Error::Unknown(why)) => {
                    self.undecided(why);
                    continue;
                }
            };
            self.objections.push(Objection { field: deciding_field(condition, scope, attributes), ..objection });
        }
        for annotation in body.audit_annotations.iter().filter(|_| policy.fails_closed && !is_kyvernos) {
            if let Err(Error::Failed(error)) = annotation.evaluate(scope) {
                self.objections.push(self.object(Action::Deny, "error", &self.invocation.failure(annotation, &error)));
            }
        }
    }

    fn undecided(&mut self, why: String) {
        self.objections.push(Objection { doubt: Some(why), ..self.object(self.invocation.binding.action, "", "") });
    }

    /// An objection in the engine's words. `outcome` is Kyverno's word for it.
    fn object(&self, action: Action, outcome: &str, text: &str) -> Objection<'s> {
        let Invocation { policy, binding, .. } = self.invocation;
        let bound = || format!("{} '{}' with binding '{}'", policy.kind, policy.name, binding.name);
        let message = match (policy.engine, action) {
            (Engine::ApiServer, Action::Deny) => format!("{} denied request: {text}", bound()),
            (Engine::ApiServer, _) => format!("Validation failed for {}: {text}", bound()),
            (Engine::Kyverno, _) => format!("Policy {} {outcome}: {text}", policy.name),
            (Engine::Gatekeeper, _) => format!("[{}] {text}", policy.name),
        };
        let objection = Objection { action, ..Objection::denial(policy, message, self.doubt.clone()) };
        match policy.engine {
            Engine::ApiServer => Objection { reason: "Invalid", names_the_object: true, ..objection },
            Engine::Kyverno | Engine::Gatekeeper => objection,
        }
    }
}

/// What a validation that is false says.
fn message<'s>(validation: &'s Validation, index: usize, engine: Engine, scope: &Scope<'s>) -> String {
    let value = validation.message_expression.as_ref().and_then(|program| program.evaluate(scope).ok());
    let computed = value.as_ref().and_then(cel::Value::as_str).unwrap_or_default().trim();
    let is_usable = engine == Engine::Kyverno || (computed.len() <= MAX_MESSAGE_BYTES && !computed.contains('\n'));
    match (computed, validation.message.trim()) {
        (computed, _) if is_usable && !computed.is_empty() => computed.into(),
        (_, "") if engine == Engine::Kyverno => format!("CEL expression validation failed at index {index}"),
        (_, "") => format!("failed expression: {}", validation.condition.source().trim()),
        (_, written) => written.into(),
    }
}

/// The last field that decided, other than those that only tell what the object is.
fn deciding_field<'s>(program: &'s Program, scope: &Scope<'s>, attributes: &Attributes) -> FieldPath {
    let step = |path: FieldPath, step: &cel::Step| match step {
        cel::Step::Key(key) => path.then(key),
        cel::Step::Index(index) => path.then(*index),
    };
    let fields = program.deciding_fields(scope, &attributes.object);
    let mut fields = fields.iter().map(|steps| steps.iter().fold(FieldPath::ROOT, step));
    fields.rfind(|field| ![FieldPath::ROOT, path!(kind), path!(apiVersion)].contains(field)).unwrap_or_default()
}
