//! What podfate reports of admission policies.

use crate::model::{Denial, Example, Fact, Rule, Source, Warning};

pub(in crate::stages::apiserver) const RULES: &[&Rule] = &[&DENIED, &REPORTED, &UNDECIDED];

const POD: &str = "
    containers:
      - name: app
        image: nginx:latest  # wrong
        image: nginx:1.27  # right
";

/// A cluster with a policy on pods that has this expression, and a binding with this action.
macro_rules! policy {
    ($expression:literal, $action:literal) => {
        concat!(
            "apiVersion: admissionregistration.k8s.io/v1\n",
            "kind: ValidatingAdmissionPolicy\n",
            "metadata: {name: pinned}\n",
            "spec:\n",
            "  matchConstraints:\n",
            "    resourceRules: [{operations: [CREATE], apiGroups: [''], apiVersions: [v1], resources: [pods]}]\n",
            "  validations:\n",
            "    - expression: ",
            $expression,
            "\n---\n",
            "apiVersion: admissionregistration.k8s.io/v1\n",
            "kind: ValidatingAdmissionPolicyBinding\n",
            "metadata: {name: pinned}\n",
            "spec: {policyName: pinned, validationActions: [",
            $action,
            "]}\n",
        )
    };
}

const UPSTREAM: Option<&str> =
    Some("kubernetes/staging/src/k8s.io/apiserver/pkg/admission/plugin/policy/validating/dispatcher.go: Dispatch");

pub(super) static DENIED: Rule = Rule {
    id: "admission-policy-denied",
    source: Source::ApiServer,
    summary: "An admission policy refuses the workload, its ReplicaSet or Job, or its pods.",
    help: "
        A policy on pods is not asked when a workload is applied, even in a server-side dry run, and only a FailedCreate
        event tells. A policy also refuses if its expression fails, its patch does not apply or its params are missing,
        unless it has `failurePolicy: Ignore`. To waive one policy, add its name to the id:
        `admission-policy-denied.NAME`.
    ",
    example: Example::pod(POD).on(policy!("object.spec.containers.all(c, !c.image.endsWith(':latest'))", "Deny")),
    upstream: UPSTREAM,
    denial: Denial::Never,
    warning: Warning::IfObjectsAreCurrent,
};

pub(super) static REPORTED: Rule = Rule {
    id: "admission-policy-reported",
    source: Source::ApiServer,
    summary: "The workload violates an admission policy that only warns or audits.",
    help: "
        The actions `Warn` and `Audit` stop no pod, and usually come before `Deny`. A warning about a controller's pod goes
        to that controller, so nobody sees it. podfate gives a warning for `Warn`, and a note for `Audit`.
    ",
    example: Example::pod(POD).on(policy!("object.spec.containers.all(c, !c.image.endsWith(':latest'))", "Warn")),
    upstream: UPSTREAM,
    denial: Denial::Never,
    warning: Warning::IfObjectsAreCurrent,
};

pub(super) static UNDECIDED: Rule = Rule {
    id: "admission-policy-undecided",
    source: Source::ApiServer,
    summary: "An admission policy may refuse or change the workload, depending on something that podfate does not know.",
    help: "
        podfate does not know who applies a manifest, what RBAC allows, random names, or params and namespaces that were
        not given. It also lacks the functions by which Kyverno calls a cluster or a registry. Where a policy's answer hangs
        on one of these, the verdict is `unknown`.
    ",
    example: Example::pod(POD)
        .on(policy!("object.spec.containers[0].image != 'nginx:latest' || request.userInfo.username == 'admin'", "Deny")),
    upstream: UPSTREAM,
    denial: Denial::Never,
    warning: Warning::Never,
};

pub(super) const INPUTS: Fact = Fact {
    id: "admission-policy-inputs",
    how_to_supply: "`podfate snapshot -n NAME` saves a namespace and the policies' params. If only the cluster can tell, \
                    waive admission-policy-undecided for this policy.",
};
