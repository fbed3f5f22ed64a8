//! An admission webhook that stands in the way of its own pods.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::base::selector;
use crate::cluster::objects::namespace_policy::{Webhook, WebhookService};
use crate::cluster::{Cluster, NAMESPACE_NAME_LABEL};
use crate::model::pod::Pod;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static BLOCKS_ITSELF: Rule = Rule {
    id: "webhook-blocks-own-pods",
    source: Source::ApiServer,
    summary: "An admission webhook fails closed, and must itself approve the pods that serve it.",
    help: "
        Once the webhook is registered, the API server asks it about each new pod, its own included. While none of its
        pods is ready, nothing answers, so none can be made. An install may win that race, but the cluster then does not
        recover from losing those pods. Leave the webhook's namespace or its pods out with a selector, or set
        `failurePolicy: Ignore`.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata: {name: guard, labels: {app: guard}}
        spec:
          containers: [{name: app, image: guard}]
        ---
        {apiVersion: v1, kind: Service, metadata: {name: guard}, spec: {selector: {app: guard}, ports: [{port: 443}]}}
        ---
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        metadata: {name: guard}
        webhooks:
          - name: pods.guard.example.com
            clientConfig: {service: {namespace: default, name: guard}}
            rules: [{operations: [CREATE], apiGroups: [''], apiVersions: [v1], resources: [pods]}]
            objectSelector: {matchExpressions: [{key: app, operator: NotIn, values: [guard]}]}  # right
        ",
    ),
    upstream: Some(
        "kubernetes/staging/src/k8s.io/apiserver/pkg/admission/plugin/webhook/validating/dispatcher.go: Dispatch",
    ),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(crate) fn check(pod: &Pod, cluster: &Cluster) -> Option<Finding> {
    cluster.objects.webhooks.values().flatten().find_map(|webhook| {
        let service = webhook.client_config.service.as_ref()?;
        let is_blocked =
            webhook.failure_policy != "Ignore" && serves(pod, service, cluster) && covers(webhook, pod, cluster);
        is_blocked.then(|| refusal(webhook, service))
    })
}

fn serves(pod: &Pod, service: &WebhookService, cluster: &Cluster) -> bool {
    let Some(spec) = cluster.objects.services.get(&service.namespace, &service.name) else { return false };
    let mut wanted = spec.selector.entries();
    service.namespace == pod.namespace()
        && wanted.len() > 0
        && wanted.all(|(key, value)| pod.metadata.labels.entry_of(key) == Some(value))
}

/// False where a CEL condition, or a label of a Namespace that nobody gave, might leave the pod out.
fn covers(webhook: &Webhook, pod: &Pod, cluster: &Cluster) -> bool {
    let (name, of_namespaces) = (pod.namespace().to_owned(), &webhook.namespace_selector);
    let covers_namespace = match cluster.objects.namespaces.get(&name) {
        Some(labels) => selector::matches(of_namespaces, |key| labels.get(key)),
        None => {
            selector::keys(of_namespaces).all(|key| key == NAMESPACE_NAME_LABEL)
                && selector::matches(of_namespaces, |_| Some(&name))
        }
    };
    covers_namespace
        && webhook.match_conditions.is_empty()
        && webhook.rules.iter().any(|rule| rule.covers("CREATE", "", "pods"))
        && selector::matches(&webhook.object_selector, |key| pod.metadata.labels.entry_of(key))
}

fn refusal(webhook: &Webhook, WebhookService { namespace, name, path, port }: &WebhookService) -> Finding {
    let (port, timeout) = (port.unwrap_or(443), webhook.timeout_seconds.unwrap_or(10));
    let path = if path.is_empty() { "/" } else { path };
    let message = format!(
        "Internal error occurred: failed calling webhook {}: failed to call webhook: Post \
         \"https://{name}.{namespace}.svc:{port}{path}?timeout={timeout}s\": no endpoints available for service {}",
        quote(&webhook.name),
        quote(name)
    );
    let finding = BLOCKS_ITSELF.error(path!(metadata.labels), message).reason("InternalError");
    let finding = finding.consequence("While none of the webhook's pods is ready, no new one can be made.");
    finding.fix("Leave these pods out with the webhook's namespaceSelector or objectSelector.")
}
