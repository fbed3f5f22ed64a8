"""Unknown fields and repeated keys, as each way of applying an object meets them."""

import copy
from collections.abc import Iterator

from .server import Server, collection
from .workloads import Json

APP = {"name": "app", "image": "app"}
IN_POD = {
    "sound": {},
    "unknown-in-pod": {"replicas": 2},
    "unknown-in-container": {"containers": [APP | {"healthCheck": {"path": "/"}}]},
    "null-unknown": {"containers": [APP | {"healthCheck": None}]},
    "misspelt": {"hostUser": False},
    "field-of-1.32": {"securityContext": {"seLinuxChangePolicy": "Recursive"}},
    "field-of-1.34": {"hostnameOverride": "web"},
    "field-until-1.30": {"resourceClaims": [{"name": "gpu", "source": {"resourceClaimName": "gpu"}}]},
    "two-variables": {"containers": [APP | {"env": [{"name": "MODE", "value": it} for it in "ab"]}]},
    "two-ports": {"containers": [APP | {"ports": [{"containerPort": 53}, {"containerPort": 53, "protocol": "TCP"}]}]},
    "two-protocols": {
        "containers": [APP | {"ports": [{"containerPort": 53}, {"containerPort": 53, "protocol": "UDP"}]}]
    },
    "two-pull-secrets": {"imagePullSecrets": [{"name": "registry"}] * 2},
    "two-aliases": {"hostAliases": [{"ip": "192.0.2.1", "hostnames": [it]} for it in "ab"]},
}
IN_WORKLOAD = [
    ("Deployment", "data", {}),
    ("Deployment", "metadata.owner", "shop"),
    ("Deployment", "metadata.finalizers", ["example.com/a"] * 2),
    ("Deployment", "spec.serviceName", "web"),
    ("Deployment", "spec.selector.app", "web"),
    ("Deployment", "spec.strategy.rollingUpdate.partition", 1),
    ("Deployment", "spec.template.kind", "Pod"),
    ("Deployment", "spec.template.metadata.creationTimestamp", None),
    ("DaemonSet", "spec.replicas", 2),
    ("StatefulSet", "spec.strategy.type", "RollingUpdate"),
    ("StatefulSet", "spec.updateStrategy.rollingUpdate.partition", 1),
    ("StatefulSet", "spec.updateStrategy.rollingUpdate.maxSurge", 1),
]
CLAIM = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
OTHERS: list[tuple[str, Json]] = [
    ("ConfigMap", {"data": {"a": "b"}, "binaryData": {}, "immutable": True}),
    ("ConfigMap", {"spec": {"a": "b"}}),
    ("ConfigMap", {"type": "Opaque"}),
    ("Secret", {"stringData": {"a": "b"}, "data": {}, "type": "Opaque", "immutable": True}),
    ("Secret", {"stringdata": {"a": "b"}}),
    ("ServiceAccount", {"automountServiceAccountToken": False, "imagePullSecrets": [], "secrets": []}),
    ("ServiceAccount", {"spec": {}}),
    ("Service", {"spec": {"ports": [{"port": 80}]}, "status": {}}),
    ("Service", {"spec": {"ports": [{"port": 80, "containerPort": 80}]}}),
    ("PersistentVolumeClaim", {"spec": CLAIM}),
    ("PersistentVolumeClaim", {"spec": CLAIM | {"storageClass": "fast"}}),
]
# The method, the query and the body's type. Helm 3 asks for no strictness.
APPLIERS = {
    "kubectl": ("POST", "?fieldValidation=Strict", "application/json"),
    "server-side": ("PATCH", "/web?fieldManager=apidiff", "application/apply-patch+yaml"),
    "helm": ("POST", "?fieldManager=helm", "application/json"),
}


def workload(kind: str, pod: Json) -> Json:
    labels = {"app": "web"}
    template = {"metadata": {"labels": labels}, "spec": {"containers": [APP]} | pod}
    spec = {"selector": {"matchLabels": labels}, "template": template}
    whole = {"apiVersion": "apps/v1", "kind": kind, "metadata": {"name": "web", "namespace": "default"}, "spec": spec}
    return copy.deepcopy(whole)


def manifests() -> Iterator[tuple[str, Json]]:
    for name, pod in IN_POD.items():
        yield name, workload("Deployment", pod)
    for kind, field, value in IN_WORKLOAD:
        manifest = parent = workload(kind, {})
        *way, key = field.split(".")
        for step in way:
            parent = parent.setdefault(step, {})
        parent[key] = value
        yield f"{kind} {field}", manifest
    for number, (kind, fields) in enumerate(OTHERS):
        head = {"apiVersion": "v1", "kind": kind, "metadata": {"name": "web", "namespace": "default"}}
        yield f"{kind} {number}", head | fields


def cases(api: Server, version: str) -> Iterator[Json]:
    for name, manifest in manifests():
        refusals = {}
        for applier, (method, query, media) in APPLIERS.items():
            reply = api.call(method, f"{collection(manifest)}{query}&dryRun=All", manifest, media)
            refusals[applier] = reply["message"] if reply["kind"] == "Status" else None
        yield {"name": name, "version": version, "manifest": manifest, "refusals": refusals}
