//! Fifty validating admission policies, each of which is evaluated in full for every Deployment.

use serde_json::{Value, json};

/// Conditions on pods that every fixture meets. Each is bound five times, with another number for `#`.
const ON_PODS: [&str; 8] = [
    "variables.all.all(c, !c.image.endsWith(':latest#') && c.image.contains(':'))",
    "variables.all.all(c, has(c.resources.limits) && quantity(c.resources.limits.memory).isLessThan(quantity('1#Gi')))",
    "variables.all.all(c, !c.?securityContext.?privileged.orValue(false) || c.name == 'agent-#')",
    "variables.all.all(c, !has(c.ports) || c.ports.all(p, !has(p.hostPort) || p.hostPort > 100#))",
    "!has(object.spec.volumes) || object.spec.volumes.all(v, !has(v.hostPath) || v.hostPath.path == '/data/#')",
    "variables.all.all(c, c.?env.orValue([]).all(e, e.name != 'PASSWORD_#'))",
    "variables.all.all(c, !('CAP_#' in c.?securityContext.?capabilities.?add.orValue([])))",
    "object.metadata.labels.app.matches('^[a-z][-a-z0-9]{0,6#}$')",
];

/// The same for Deployments. One fixture in fifty breaks the last, which only warns.
const ON_DEPLOYMENTS: [&str; 2] =
    ["object.spec.replicas <= 1#", "object.spec.template.spec.?hostUsers.orValue(true) || # > 0"];

const CONTAINERS: &str = "object.spec.containers + object.spec.?initContainers.orValue([])";

/// The policies and their bindings.
pub fn fifty() -> Vec<Value> {
    let on_pods = ON_PODS.map(|condition| ("", "pods", condition));
    let all = on_pods.into_iter().chain(ON_DEPLOYMENTS.map(|condition| ("apps", "deployments", condition)));
    let numbered = all.flat_map(|policy| (0..5).map(move |number| (policy, number))).enumerate();
    let bound = numbered.flat_map(|(index, ((group, resource, condition), number))| {
        let name = format!("policy-{index}");
        let rule = json!({"operations": ["CREATE"], "apiGroups": [group], "apiVersions": ["v1"], "resources": [resource]});
        let policy = json!({
            "matchConstraints": {"resourceRules": [rule]},
            "variables": [{"name": "all", "expression": CONTAINERS}],
            "validations": [{"expression": condition.replace('#', &number.to_string())}],
        });
        let action = if condition.contains("hostUsers") { "Warn" } else { "Deny" };
        let binding = json!({"policyName": name, "validationActions": [action]});
        [("ValidatingAdmissionPolicy", policy), ("ValidatingAdmissionPolicyBinding", binding)].map(|(kind, spec)| {
            json!({"apiVersion": "admissionregistration.k8s.io/v1", "kind": kind, "metadata": {"name": name}, "spec": spec})
        })
    });
    bound.collect()
}
