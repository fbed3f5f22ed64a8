//! Objects that a controller is known to make from another one, or to fill.

use serde_json::Value;

use super::namespaced::Names;
use crate::base::json;
use crate::base::prelude::*;
use crate::cluster::ContextKind::{self, ConfigMap, PersistentVolumeClaim, ResourceClaimTemplate, Secret};
use crate::model::kinds::group_and_kind;

/// A kind whose controller makes objects of another kind.
struct Producer {
    group: &'static str,
    kind: &'static str,
    makes: ContextKind,
    /// Where the names stand. The first path that has any counts, and a path leads through lists.
    names: &'static [&'static str],
    /// The condition under which an object makes anything.
    only_if: fn(&Value) -> bool,
    /// Whether it belongs to no namespace, and may make its object in any.
    is_everywhere: bool,
}

const fn secret(group: &'static str, kind: &'static str, names: &'static [&'static str]) -> Producer {
    Producer { group, kind, makes: Secret, names, only_if: |_| true, is_everywhere: false }
}

const OWN_NAME: &[&str] = &["metadata.name"];
const BUNDLE: Producer = Producer { is_everywhere: true, ..secret("trust.cert-manager.io", "Bundle", OWN_NAME) };
const BUCKET: Producer = secret("objectbucket.io", "ObjectBucketClaim", OWN_NAME);
const TO_BE_FILLED: Producer = Producer { only_if: asks_to_be_filled, ..secret("", "Secret", OWN_NAME) };

const PRODUCERS: &[Producer] = &[
    secret("cert-manager.io", "Certificate", &["spec.secretName"]),
    Producer { only_if: asks_for_certificate, ..secret("networking.k8s.io", "Ingress", &["spec.tls.secretName"]) },
    Producer { only_if: |bundle| !json::at(bundle, "spec.target.secret").is_null(), ..BUNDLE },
    Producer { only_if: |bundle| !json::at(bundle, "spec.target.configMap").is_null(), makes: ConfigMap, ..BUNDLE },
    secret("external-secrets.io", "ExternalSecret", &["spec.target.name", "metadata.name"]),
    Producer {
        is_everywhere: true,
        ..secret(
            "external-secrets.io",
            "ClusterExternalSecret",
            &["spec.externalSecretSpec.target.name", "spec.externalSecretName", "metadata.name"],
        )
    },
    secret("bitnami.com", "SealedSecret", OWN_NAME),
    secret("secrets-store.csi.x-k8s.io", "SecretProviderClass", &["spec.secretObjects.secretName"]),
    secret("secrets.hashicorp.com", "VaultStaticSecret", &["spec.destination.name"]),
    secret("secrets.hashicorp.com", "VaultDynamicSecret", &["spec.destination.name"]),
    secret("secrets.hashicorp.com", "VaultPKISecret", &["spec.destination.name"]),
    secret("isindir.github.com", "SopsSecret", &["spec.secretTemplates.name"]),
    secret("onepassword.com", "OnePasswordItem", OWN_NAME),
    secret("kafka.strimzi.io", "KafkaUser", OWN_NAME),
    Producer {
        makes: ResourceClaimTemplate,
        ..secret("resource.nvidia.com", "ComputeDomain", &["spec.channel.resourceClaimTemplate.name"])
    },
    BUCKET,
    Producer { makes: ConfigMap, ..BUCKET },
    TO_BE_FILLED,
    Producer { kind: "ConfigMap", makes: ConfigMap, ..TO_BE_FILLED },
];

/// The labels and annotations by which a ConfigMap or Secret asks a controller to fill it.
const FILLERS: [&str; 7] = [
    "config.openshift.io/inject-trusted-cabundle",
    "service.alpha.openshift.io/inject-cabundle",
    "service.beta.openshift.io/inject-cabundle",
    "reflector.v1.k8s.emberstack.com/reflects",
    "replicator.v1.mittwald.de/replicate-from",
    "secret-generator.v1.mittwald.de/autogenerate",
    "secret-generator.v1.mittwald.de/type",
];

const STATEFUL_SET: &str = "StatefulSet";
/// The annotations of a Service that OpenShift answers with a Secret of the given name.
const SERVING_CERTIFICATE: [&str; 2] =
    ["service.beta.openshift.io/serving-cert-secret-name", "service.alpha.openshift.io/serving-cert-secret-name"];

/// Whether cert-manager makes a Certificate for this Ingress.
fn asks_for_certificate(ingress: &Value) -> bool {
    let annotations = json::at(ingress, "metadata.annotations");
    ["cert-manager.io/issuer", "cert-manager.io/cluster-issuer", "kubernetes.io/tls-acme"]
        .iter()
        .any(|key| annotations.get(key).is_some())
}

fn asks_to_be_filled(object: &Value) -> bool {
    let marks = [json::at(object, "metadata.labels"), json::at(object, "metadata.annotations")];
    marks.iter().any(|marks| FILLERS.iter().any(|key| marks.get(key).is_some_and(|value| value != "false")))
}

/// The kinds that [`Promises::add`] reads, besides Services.
pub(in crate::cluster) fn kinds() -> impl Iterator<Item = &'static str> {
    PRODUCERS.iter().map(|producer| producer.kind).chain([STATEFUL_SET])
}

#[derive(Debug, Default)]
pub(in crate::cluster) struct Promises {
    /// The objects that will be made. The empty namespace stands for every one.
    objects: Names,
    /// The names of StatefulSets' claims, without the ordinal.
    claim_stems: Names,
}

impl Promises {
    /// A maker that cannot be understood promises nothing. Whether it is valid is for its own controller to say.
    pub fn add(&mut self, object: &Value, namespace: &str) {
        let (group, kind) = group_and_kind(object);
        let is_its =
            |producer: &&Producer| producer.kind == kind && producer.group == group && (producer.only_if)(object);
        for producer in PRODUCERS.iter().filter(is_its) {
            let names = producer.names.iter().map(|path| texts_at(object, path)).find(|names| !names.is_empty());
            for name in names.unwrap_or_default() {
                self.objects.insert(producer.makes, if producer.is_everywhere { "" } else { namespace }, name);
            }
        }
        if kind == STATEFUL_SET {
            let set = json::text_at(object, "metadata.name");
            for template in texts_at(object, "spec.volumeClaimTemplates.metadata.name") {
                self.claim_stems.insert(PersistentVolumeClaim, namespace, &format!("{template}-{set}"));
            }
        }
        if (group, kind) == ("", "Service") {
            let annotations = json::at(object, "metadata.annotations");
            for name in SERVING_CERTIFICATE.iter().filter_map(|key| annotations.get(key)?.as_str()) {
                self.objects.insert(Secret, namespace, name);
            }
        }
    }

    pub fn add_one(&mut self, kind: ContextKind, namespace: &str, name: &str) {
        self.objects.insert(kind, namespace, name);
    }

    pub fn includes(&self, kind: ContextKind, namespace: &str, name: &str) -> bool {
        // Any ordinal counts, since an autoscaler may set the replicas.
        let is_claim_of_a_set = name.rsplit_once('-').is_some_and(|(stem, ordinal)| {
            ordinal.parse::<u32>().is_ok() && self.claim_stems.contains(kind, namespace, stem)
        });
        is_claim_of_a_set || self.objects.contains(kind, namespace, name) || self.objects.contains(kind, "", name)
    }
}

/// The strings at a dotted path, in every item of each list on the way.
fn texts_at<'a>(value: &'a Value, path: &str) -> Vec<&'a str> {
    let (key, rest) = path.split_once('.').unwrap_or((path, ""));
    match value {
        Value::Array(items) => items.iter().flat_map(|item| texts_at(item, path)).collect(),
        Value::Object(fields) => fields.get(key).map_or(Vec::new(), |field| texts_at(field, rest)),
        Value::String(text) if path.is_empty() && !text.is_empty() => vec![text],
        _ => Vec::new(),
    }
}
