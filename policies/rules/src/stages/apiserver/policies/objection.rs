//! What a policy holds against an object, and the finding that comes of it.

use super::attributes::Attributes;
use super::rules::{DENIED, INPUTS, REPORTED, UNDECIDED};
use crate::base::json::text_at;
use crate::base::prelude::*;
use crate::cluster::policies::policy::{Action, Policy};
use crate::model::submission::Sender;
use crate::model::{ApiError, Finding};
use crate::stages::apiserver::reply::{self, ObjectRef};
use crate::stages::apiserver::request::{Request, Subject};

pub(super) struct Objection<'a> {
    pub policy: &'a Policy,
    pub action: Action,
    /// The engine's words.
    pub message: String,
    pub reason: &'a str,
    /// Whether the server's reply opens with the object, as in `pods "web" is forbidden`.
    pub names_the_object: bool,
    /// The field of the request's object that decided, or its root.
    pub field: FieldPath,
    /// What it hangs on, unless it is certain.
    pub doubt: Option<String>,
}

impl<'a> Objection<'a> {
    pub fn denial(policy: &'a Policy, message: String, doubt: Option<String>) -> Self {
        let (action, reason, field) = (Action::Deny, "Forbidden", FieldPath::ROOT);
        Self { policy, action, message, reason, names_the_object: false, field, doubt }
    }

    /// Adds the finding to the request's, and refuses the request for a denial.
    pub fn report(self, attributes: &Attributes, request: &mut Request) {
        let (field, is_of_pod) = place(&self.field, attributes, request);
        let Some(mut finding) = self.finding(field, attributes, request) else { return };
        finding.policy = Some(self.policy.name.clone());
        let name = [attributes.name(), text_at(&attributes.object, "metadata.generateName")];
        let name = name.into_iter().find(|name| !name.is_empty()).unwrap_or_default();
        request.sink.refuse(reply::to_first([&finding], ObjectRef::of_kind(attributes.kind, name)));
        if request.sink.of_pod().iter().chain(request.sink.of_workload()).any(|known| *known == finding) {
            return;
        }
        if is_of_pod { request.sink.push(finding) } else { request.sink.extend_workload([finding]) }
    }

    fn finding(&self, field: FieldPath, attributes: &Attributes, request: &Request) -> Option<Finding> {
        let (Policy { kind, name, .. }, object) = (self.policy, attributes.kind.name);
        let is_applied = attributes.sender == Sender::Applier;
        let of_earlier = request.workload.mutations.is_partial.then_some("what a mutating policy changes");
        let message = self.message.clone();
        match (self.action, self.doubt.as_deref().or(of_earlier)) {
            (Action::Deny, Some(doubt)) => {
                let verb = if self.policy.mutates { "how" } else { "whether" };
                let deed = if self.policy.mutates { "changes" } else { "admits" };
                let message = format!("{verb} {kind} '{name}' {deed} the {object} hangs on {doubt}");
                Some(UNDECIDED.unknown(&INPUTS, field, message))
            }
            (Action::Deny, None) => {
                let error = if self.names_the_object { ApiError::PodForbidden } else { ApiError::OtherForbidden };
                let finding = DENIED.error(field, message).api_error(error).reason(self.reason).of_failed_lookup();
                let finding = finding.fix(format!("Meet {kind} {name}, or have its owners exempt the workload."));
                Some(match (request.subject, object) {
                    (Subject::Between, "Job") => finding.consequence(
                        "kubectl apply succeeds. The API server then refuses each Job, and only a FailedCreate event tells.",
                    ),
                    (Subject::Between, _) => finding.consequence(
                        "kubectl apply succeeds. The API server then refuses the ReplicaSet, and only a \
                         ReplicaSetCreateError event tells.",
                    ),
                    _ => finding,
                })
            }
            (_, Some(_)) => None,
            _ if request.submission.as_ref().is_some_and(|it| it.is_under_review) => None,
            (Action::Warn, None) => {
                Some(REPORTED.warning(field, message).fix(format!("Meet {kind} {name} before it denies.")).consequence(
                    if is_applied {
                        "The policy lets it through, and kubectl prints a warning."
                    } else {
                        "The policy lets it through. Its warning goes to a controller, so nobody sees it."
                    },
                ))
            }
            (Action::Audit, None) => {
                Some(REPORTED.note(field, message).consequence("The policy lets it through, and records it."))
            }
        }
    }
}

/// Where a field of the request's object was written, and whether that path starts at the pod or at the workload.
fn place(field: &FieldPath, attributes: &Attributes, request: &Request) -> (FieldPath, bool) {
    let source = &request.workload.source;
    let template = if request.subject == Subject::Workload { source.template.clone() } else { path!(spec.template) };
    let in_template = field.below(&template).filter(|rest| !rest.is_root());
    match (request.subject, in_template) {
        (Subject::Pod, _) => (field.clone(), true),
        (_, Some(rest)) => (rest, true),
        (Subject::Between, None) if attributes.kind.name == "Job" => {
            (path!(spec.jobTemplate).join(field.clone()), false)
        }
        // A ReplicaSet has its template's labels.
        (Subject::Between, None) if field.below(&path!(metadata.labels)).is_some() => (field.clone(), true),
        (Subject::Workload | Subject::Between, None) => (field.clone(), false),
    }
}
