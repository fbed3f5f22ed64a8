//! Mutating policies.

use podfate_cel::{Error, Scope};
use serde_json::Value;

use super::attributes::Attributes;
use super::invocation::{Invocation, Start};
use super::objection::Objection;
use super::{apply_configuration, held, json_patch, undecided};
use crate::base::prelude::*;
use crate::cluster::policies::policy::{Engine, Patch, Policy};
use crate::model::pod::Pod;
use crate::model::workload::WorkloadObject;
use crate::stages::apiserver::request::{Request, Subject};

/// The policies that the first round has run, by kind and name. `None` before that round.
#[derive(Default)]
pub(in crate::stages::apiserver) struct Invoked(Option<BTreeSet<(String, String)>>);

/// Why a patch leaves the object as it was.
enum Fault {
    /// The policy's `failurePolicy` decides.
    Failed(String),
    /// The result is no object of its kind, which is refused whatever the `failurePolicy`.
    Undecodable(String),
    Unknown(String),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Failed(error) => Self::Failed(error),
            Error::Unknown(why) => Self::Unknown(why),
        }
    }
}

/// Runs one round of the mutating policies, and tells whether it changed the object.
pub(in crate::stages::apiserver) fn mutate(request: &mut Request, Invoked(invoked): &mut Invoked) -> bool {
    let Some(submission) = request.submission.as_mut().filter(|it| !it.is_under_review) else { return false };
    let key = |policy: &Policy| (policy.kind.clone(), policy.name.clone());
    if invoked.is_none() && request.cluster.policies.mutate() {
        request.cluster.policies.schema.normalize(&mut submission.object);
    }
    let is_due = |policy: &Policy| invoked.as_ref().is_none_or(|ran| policy.is_reinvoked && ran.contains(&key(policy)));
    let Some((mut attributes, policies)) = Attributes::of(request, |it| it.mutates && is_due(it)) else {
        return false;
    };
    let (ran, mut changer) = (invoked.get_or_insert_default(), None);
    for policy in policies {
        for invocation in Invocation::all(policy, &attributes) {
            let Some(before) = run(&invocation, &mut attributes, request) else { continue };
            ran.insert(key(policy));
            if attributes.object != before {
                let template = template_in(request);
                let [before, after] = [&before, &attributes.object].map(|object| template.find_in(object).clone());
                request.workload.mutations.record(title(policy), before, after);
                changer = Some(policy);
            }
        }
    }
    let is_read = changer.is_some() && read_back(&attributes.object, request).is_some();
    if let Some(changer) = changer.filter(|_| !is_read) {
        refuse(changer, String::new(), Some("a result that podfate cannot read".into()), &attributes, request);
    }
    attributes.give_back(request);
    is_read
}

/// Applies one invocation's patches, and gives the object as it was. `None` if its conditions skip it.
fn run(invocation: &Invocation, attributes: &mut Attributes, request: &mut Request) -> Option<Value> {
    let policy = invocation.policy;
    let (mut faults, doubt) = match invocation.start(attributes)? {
        (Start::Run(..), doubt) => (Vec::new(), doubt),
        (Start::Failed(error), doubt) => (vec![Fault::Failed(error)], doubt),
        (Start::Misconfigured(error), doubt) => (vec![Fault::Failed(error.into())], doubt),
        (Start::Unknown(why), doubt) => (vec![Fault::Unknown(why.into())], doubt),
    };
    let (before, mut open_parts) = (attributes.object.clone(), Vec::new());
    if let Some(body) = policy.body.as_ref().ok().filter(|_| faults.is_empty()) {
        // Each patch sees the one before it.
        for patch in &body.patches {
            let patched = apply(patch, &invocation.resume(body, attributes), invocation, attributes);
            match patched {
                Ok(object) if doubt.is_none() => attributes.object = object,
                Ok(object) => {
                    let template = template_in(request);
                    open_parts.extend(undecided::changed_parts(template.find_in(&before), template.find_in(&object)));
                    faults.extend(doubt.clone().filter(|_| object != before).map(Fault::Unknown));
                }
                Err(fault @ Fault::Unknown(_)) => {
                    open_parts.extend(undecided::named_parts(patch, body));
                    faults.push(fault);
                }
                Err(fault) => faults.push(fault),
            }
        }
    }
    request.workload.mutations.open_parts.extend(open_parts.into_iter().map(|part| (part, title(policy))));
    for fault in faults {
        let (message, doubt) = match (fault, policy.engine) {
            (Fault::Unknown(why), _) => (String::new(), Some(why)),
            (Fault::Undecodable(error), Engine::ApiServer) => {
                (format!("Internal error occurred: {error}"), doubt.clone())
            }
            _ if !policy.fails_closed => continue,
            (Fault::Failed(error), Engine::ApiServer) => {
                let binding = &invocation.binding.name;
                (format!("policy '{}' with binding '{binding}' denied request: {error}", policy.name), doubt.clone())
            }
            (Fault::Failed(error) | Fault::Undecodable(error), _) => {
                (format!("Policy {}: {error}", policy.name), doubt.clone())
            }
        };
        refuse(policy, message, doubt, attributes, request);
    }
    Some(before)
}

fn title(policy: &Policy) -> String {
    format!("{} {}", policy.kind, policy.name)
}

fn refuse(policy: &Policy, message: String, doubt: Option<String>, attributes: &Attributes, request: &mut Request) {
    let is_partial = doubt.is_some();
    Objection::denial(policy, message, doubt).report(attributes, request);
    request.workload.mutations.is_partial |= is_partial;
}

/// The object after one patch, with its defaults.
fn apply<'s>(
    patch: &'s Patch,
    scope: &Scope<'s>,
    invocation: &Invocation,
    attributes: &Attributes,
) -> Result<Value, Fault> {
    let (Patch::ApplyConfiguration(program) | Patch::Json(program)) = patch;
    let value = program.evaluate(scope).map_err(|error| match error {
        Error::Failed(error) => Error::Failed(invocation.failure(program, &error)),
        unknown => unknown,
    })?;
    let schema = &attributes.cluster.policies.schema;
    let mut object = match patch {
        Patch::Json(_) => json_patch::apply(&value, &attributes.object)?,
        Patch::ApplyConfiguration(_) => {
            apply_configuration::apply(&value, &attributes.object, schema, invocation.policy.replaces_atomics)?
        }
    };
    for key in ["apiVersion", "kind"] {
        FieldPath::ROOT.key(key).set_in(&mut object, attributes.object.get(key).cloned().unwrap_or_default());
    }
    schema.decode(&object).map_err(Fault::Undecodable)?;
    schema.normalize(&mut object);
    Ok(object)
}

/// Where the request's object has the pod or its template.
fn template_in(request: &Request) -> FieldPath {
    match request.subject {
        Subject::Workload => request.workload.source.template.clone(),
        Subject::Between => path!(spec.template),
        Subject::Pod => FieldPath::ROOT,
    }
}

/// Hands the changed object to the later steps and stages.
fn read_back(object: &Value, request: &mut Request) -> Option<()> {
    let at = template_in(request);
    let Request { subject, workload, pod, submission, helpers, .. } = request;
    let submission = submission.as_ref()?;
    if *subject == Subject::Pod {
        **pod = held::read_pod(object.clone(), pod, submission)?;
        return Some(());
    }
    let (mut template, _) = Pod::read(at.find_in(object), &at).ok()?;
    if *subject == Subject::Workload {
        let WorkloadObject { metadata, spec, selector, cron, .. } =
            WorkloadObject::read(object, workload.source.clone(), Vec::new()).ok()?;
        (workload.metadata, workload.spec, workload.selector, workload.cron) = (metadata, spec, selector, cron);
    }
    template.metadata.namespace = pod.metadata.namespace.take();
    template.metadata.uid = None;
    (helpers.complete_template)(workload, &mut template);
    **pod = template;
    Some(())
}
