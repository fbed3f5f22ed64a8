//! Everything that a policy can ask of one request.

use alloc::borrow::Cow;

use podfate_cel::{self as cel, Scope, Unknowns};
use serde_json::{Value, json};

use super::held;
use crate::base::json::text_at;
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::cluster::policies::Policies;
use crate::cluster::policies::params::PartlyKnown;
use crate::cluster::policies::policy::Policy;
use crate::model::kinds::{KINDS, Kind, group_of};
use crate::model::submission::{Previous, RANDOM, SCHEDULED_MINUTE, Sender, Submission};
use crate::stages::apiserver::request::{Request, Subject};

pub(super) struct Attributes<'a> {
    pub cluster: &'a Cluster,
    pub kind: &'static Kind,
    pub group: &'static str,
    pub operation: &'static str,
    pub namespace: String,
    pub sender: Sender,
    pub object: Value,
    /// The object before an update. Null if it was only named.
    pub old: Option<Value>,
    unknowns: Cow<'a, Unknowns>,
    /// `None` if no policy reads it.
    request: Option<PartlyKnown>,
    /// The namespace, as it was given or as far as it can be told.
    namespace_object: Option<Cow<'a, PartlyKnown>>,
}

impl<'a> Attributes<'a> {
    /// The request as policies see it, and those of the `wanted` ones that are about its kind. `None` if none is.
    ///
    /// This takes the submission's object, until [`Self::give_back`].
    pub fn of(request: &mut Request<'a>, wanted: impl Fn(&Policy) -> bool) -> Option<(Self, Vec<&'a Policy>)> {
        let Request { subject, workload, pod, submission, .. } = request;
        let cluster = request.cluster;
        let submission = submission.as_mut().filter(|_| !pod.is_from_static_source())?;
        let kind = if *subject == Subject::Pod { "Pod" } else { text_at(&submission.object, "kind") };
        let kind = KINDS.iter().find(|known| known.name == kind)?;
        let operation = if matches!(submission.previous, Previous::None) { "CREATE" } else { "UPDATE" };
        let Policies { schema, made_up, .. } = &*cluster.policies;
        let policies = Vec::from_iter(cluster.policies.about(kind.name, operation).filter(|policy| wanted(policy)));
        if policies.is_empty() {
            return None;
        }
        let object =
            if *subject == Subject::Pod { held::write_pod(pod, submission, schema) } else { submission.object.take() };
        let old = match &submission.previous {
            Previous::None => None,
            Previous::Unseen => Some(Value::Null),
            Previous::Seen(update) => {
                let mut old = update.old.clone();
                path!(metadata.namespace).set_in(&mut old, pod.namespace().into());
                held::prepare_workload(&mut old, &workload.name, schema);
                Some(old)
            }
        };
        let (namespace, name) = (pod.namespace(), text_at(&object, "metadata.name"));
        let is_read = policies.iter().flat_map(|policy| &policy.body).any(|body| body.reads_context);
        let unseen = || is_read.then(|| Cow::Owned(Policies::unseen_namespace(namespace)));
        let attributes = Self {
            cluster,
            kind,
            group: group_of(kind.api_version),
            operation,
            namespace: namespace.into(),
            sender: submission.sender,
            request: is_read.then(|| admission_request(kind, operation, namespace, name, submission)),
            object,
            old,
            unknowns: held::unknowns(made_up, submission),
            namespace_object: cluster.policies.namespace(namespace).map(Cow::Borrowed).or_else(unseen),
        };
        Some((attributes, policies))
    }

    /// Hands a workload, ReplicaSet or Job on to the later steps.
    pub fn give_back(self, request: &mut Request) {
        if let Some(submission) = request.submission.as_mut().filter(|_| request.subject != Subject::Pod) {
            submission.object = self.object;
        }
    }

    /// The object's name. Empty while it has only a `generateName`.
    pub fn name(&self) -> &str {
        text_at(&self.object, "metadata.name")
    }

    /// The names that every expression can use. The namespace is null until [`Self::bind_namespace`].
    pub fn scope(&self) -> Scope<'_> {
        let old = match &self.old {
            None => cel::Value::null(),
            Some(Value::Null) => cel::Value::unknown("the object that is updated"),
            Some(old) => cel::Value::partly_known(old, &self.unknowns),
        };
        let mut scope = Scope::default();
        scope.bind("object", cel::Value::partly_known(&self.object, &self.unknowns));
        scope.bind("oldObject", old);
        scope.bind("request", self.request.as_ref().map_or(cel::Value::null(), PartlyKnown::value));
        scope.bind("authorizer", cel::Value::unknown("what RBAC allows"));
        scope.bind("namespaceObject", cel::Value::null());
        scope
    }

    pub fn bind_namespace<'s>(&'s self, scope: &mut Scope<'s>) {
        if let Some(namespace) = &self.namespace_object {
            scope.bind("namespaceObject", namespace.value());
        }
    }
}

fn admission_request(
    kind: &Kind,
    operation: &str,
    namespace: &str,
    name: &str,
    submission: &Submission,
) -> PartlyKnown {
    let group = group_of(kind.api_version);
    let of_kind = json!({"group": group, "version": "v1", "kind": kind.name});
    let resource = json!({"group": group, "version": "v1", "resource": kind.resource});
    let mut object = json!({
        "kind": of_kind, "requestKind": of_kind, "resource": resource, "requestResource": resource,
        "namespace": namespace, "operation": operation, "dryRun": false, "uid": "", "options": {}, "userInfo": {},
    });
    if !name.is_empty() {
        path!(name).set_in(&mut object, name.into());
    }
    let mut unknowns = Unknowns::default();
    unknowns.random(&["name"], RANDOM);
    unknowns.random(&["name"], SCHEDULED_MINUTE);
    unknowns.value(&["uid"], "the request's uid");
    unknowns.value(&["options"], "the request's options");
    match submission.sender {
        Sender::Controller(account) => {
            let groups = ["system:serviceaccounts", "system:serviceaccounts:kube-system", "system:authenticated"];
            let user = json!({"username": format!("system:serviceaccount:kube-system:{account}"), "groups": groups});
            path!(userInfo).set_in(&mut object, user);
            ["uid", "extra"].iter().for_each(|key| unknowns.field(&["userInfo", key], "the controller's token"));
        }
        Sender::Applier => unknowns.value(&["userInfo"], "who applies the manifest"),
        Sender::Operator => {
            unknowns.value(&["userInfo"], "the operator's account");
            unknowns.field(&["name"], "the name that the operator gives its pods");
        }
    }
    PartlyKnown { object, unknowns }
}
