"""Random pods, most of them valid, each with a node profile and its neighbours."""

from ..util import Json
from .container import ContainerMaker, shared_security
from .dice import SANDBOX_IPS, Dice
from .objects import OBJECTS, VOLUMES

# Few, because each costs a kubelet start. The number is its weight.
_PROFILES = {
    "default": 3,
    "dual-v6-first+apparmor+unsafe-sysctls+busy-resolv-conf+seccomp-default": 4,
    "dual+tainted+reserved+devices+apparmor+no-cluster-dns": 3,
    "v6+plain-runtime+wide-ids+no-cfs-quota": 3,
    "userns+dual+old-kernel+no-resolv-conf+apparmor": 3,
    "memory-pressure+old-runtime": 1,
}
_SYSCTLS = ["kernel.shm_rmid_forced", "net.ipv4.tcp_syncookies", "net/ipv4/tcp_keepalive_time", "net.ipv4.tcp_rmem"]
_UNSAFE_SYSCTLS = ["net.core.somaxconn", "kernel.msgmnb", "net/ipv4/conf/lo/rp_filter", "kernel.sem"]
_EXPRESSIONS = [
    {"key": "zone", "operator": "In", "values": ["east", "north"]},
    {"key": "zone", "operator": "NotIn", "values": ["west"]},
    {"key": "disk", "operator": "Exists"},
    {"key": "gpu", "operator": "DoesNotExist"},
    {"key": "cores", "operator": "Gt", "values": ["4"]},
    {"key": "cores", "operator": "Lt", "values": ["4"]},
    {"key": "disk", "operator": "In", "values": ["hdd"]},
    {"key": "kubernetes.io/arch", "operator": "In", "values": ["amd64", "arm64"]},
]
_TOLERATE_ALL = [{"operator": "Exists"}]
_APPARMOR_ANNOTATION = "container.apparmor.security.beta.kubernetes.io/"


class PodMaker:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._profile = dice.choices(list(_PROFILES), list(_PROFILES.values()))[0]
        self._host: Json = dice.pick(*[{}] * 7, {"hostPID": True}, {"hostIPC": True}, {"shareProcessNamespace": True})
        self._host |= dice.maybe(0.15, hostNetwork=True)
        shares_host = self._host.keys() & {"hostNetwork", "hostPID", "hostIPC"}
        if dice.chance(0.04 if shares_host else 0.7 if "userns" in self._profile else 0.3):
            self._host["hostUsers"] = dice.chance(0.2)
        self._regular = dice.some(["web", "db", "agent"], 2)
        self._init = dice.some(["setup", "proxy", "migrate"], 3) if dice.chance(0.35) else []
        own_users = self._host.get("hostUsers") is False
        self._containers = ContainerMaker(dice, self._regular + self._init, "hostNetwork" in self._host, own_users)
        self._objects = self._containers.objects

    def _term(self) -> Json:
        dice = self._dice
        name = {"key": "metadata.name", "operator": dice.pick("In", "In", "NotIn")}
        fields = {"matchFields": [name | {"values": [dice.pick("node-1", "node-1", "node-2")]}]}
        expressions = {"matchExpressions": dice.some(_EXPRESSIONS, 2)}
        return dice.pick(expressions, expressions, fields, expressions | fields)

    def _placement(self) -> Json:
        dice = self._dice
        terms = [self._term() for _ in range(dice.pick(1, 2))]
        affinity = {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}}
        dedicated = {"key": "dedicated", "value": dice.pick("db", "db", "db", "web")}
        dedicated |= dice.maybe(0.3, effect=dice.pick("NoExecute", "NoExecute", "NoSchedule"))
        selector = dice.pick({"zone": "east"}, {"blank": ""}, {"kubernetes.io/os": "linux"}, {"zone": "west"})
        return {
            **dice.maybe(0.15, affinity=affinity, nodeSelector=selector),
            **dice.maybe(0.85, tolerations=dice.pick(_TOLERATE_ALL, [dedicated, {"key": "draining"}])),
        }

    def _network(self) -> Json:
        dice = self._dice
        options = dice.some([{"name": "ndots", "value": "2"}, {"name": "rotate"}, {"name": "timeout", "value": "1"}], 2)
        servers = dice.some(["192.0.2.1", "192.0.2.77", "2001:db8::53"], 3)
        config = dice.maybe(0.6, searches=dice.some(["a.example", "corp.example", "x.example."], 2), options=options)
        spec = dice.maybe(0.5, dnsPolicy=dice.pick("ClusterFirst", "ClusterFirstWithHostNet", "Default", "None"))
        if spec.get("dnsPolicy") == "None" or dice.chance(0.25):
            spec["dnsConfig"] = {"nameservers": servers, **config}
        spec |= dice.maybe(0.3, hostname="h" * dice.pick(1, 5, 30, 33, 63), subdomain="sub", setHostnameAsFQDN=True)
        alias = {"ip": dice.pick(*SANDBOX_IPS), "hostnames": dice.some(["a", "b.c"], 2)}
        return spec | dice.maybe(0.15, hostAliases=[alias])

    def _security(self) -> Json:
        dice = self._dice
        sysctls = dice.some(_SYSCTLS, 2) + ([dice.pick(*_UNSAFE_SYSCTLS)] if dice.chance(0.3) else [])
        security = shared_security(dice) | dice.maybe(0.2, fsGroup=dice.pick(3000, 0), supplementalGroups=[9, 4])
        security |= dice.maybe(0.1, supplementalGroupsPolicy=dice.pick("Merge", "Strict"))
        likelihood = 0.03 if self._host.keys() & {"hostNetwork", "hostIPC"} else 0.15
        return security | dice.maybe(likelihood, sysctls=[{"name": name, "value": "1"} for name in sysctls])

    def _pod_resources(self) -> Json:
        """Pod-level amounts that cover the containers'."""
        dice = self._dice
        cpu, memory = (
            self._containers.millicores + dice.randint(1, 40),
            self._containers.mebibytes + dice.randint(1, 300),
        )
        requests = {"cpu": f"{cpu}m", "memory": f"{memory}Mi"}
        limits = dice.pick(requests, {"cpu": f"{cpu * 2}m", "memory": f"{memory * 2}Mi"})
        return dice.maybe(0.75, requests=dice.maybe(0.7, **requests), limits=dice.maybe(0.7, **limits))

    def _volumes(self) -> list[Json]:
        volumes = []
        for name in sorted(self._containers.volumes | ({"broken"} if self._dice.chance(0.02) else set())):
            sources, needed = VOLUMES[name]
            self._objects |= {needed} if needed else set()
            volumes.append({"name": name, **self._dice.pick(*sources)})
        return volumes

    def _spec(self) -> Json:
        dice = self._dice
        spec: Json = {"containers": [self._containers.make(name, True) for name in self._regular]}
        for name in self._init:
            sidecar = dice.maybe(0.4, restartPolicy="Always")
            spec.setdefault("initContainers", []).append(self._containers.make(name, bool(sidecar)) | sidecar)
        spec |= {"securityContext": self._security(), **self._placement(), **self._network(), **self._host}
        spec |= dice.maybe(0.15, enableServiceLinks=False, os={"name": "linux"}, terminationGracePeriodSeconds=5)
        spec |= dice.maybe(0.1, serviceAccountName="builder", restartPolicy=dice.pick("Never", "OnFailure"))
        spec |= dice.maybe(0.15, resources=self._pod_resources())
        if dice.chance(0.2):
            spec["runtimeClassName"] = dice.pick("standard", "standard", "padded", "padded", "placed")
            self._objects.add(spec["runtimeClassName"])
        return spec | ({"volumes": volumes} if (volumes := self._volumes()) else {})

    def _metadata(self) -> Json:
        dice = self._dice
        labels = dice.maybe(0.5, app="web") | dice.maybe(0.05, **{"kubernetes.io/os": dice.pick("linux", "windows")})
        annotations = dice.maybe(0.15, **{"example.com/note": "$(A) noted"})
        if dice.chance(0.08):
            profile = dice.pick("runtime/default", "localhost/web", "unconfined")
            annotations[_APPARMOR_ANNOTATION + dice.pick(*self._regular, *self._init)] = profile
        name = dice.pick("demo", "web-0", "a.b", "n" * 62 + "-tail")
        return {"name": name, "labels": labels} | ({"annotations": annotations} if annotations else {})

    def _residents(self, spec: Json) -> list[Json]:
        """Neighbours that hold the pod's port or much of the node. No two tie as victims of preemption."""
        dice = self._dice
        containers = spec["containers"] + spec.get("initContainers", [])
        ports = [port for container in containers for port in container.get("ports", [])]
        held: list[Json] = []
        if ports and dice.chance(0.06):
            port = dice.pick(*ports)
            number = port.get("hostPort", port["containerPort"])
            extras = dice.maybe(0.4, hostIP=dice.pick("127.0.0.1", "::"))
            held = [{"containerPort": 80, "hostPort": number, "protocol": port.get("protocol", "TCP"), **extras}]
        sizes = dice.sample(range(300, 400), 3) if dice.chance(0.5) else [dice.randint(1000, 1200)]
        if not dice.chance(0.6 if "priorityClassName" in spec else 0.03):
            sizes = [10] if held else []
        elif dice.chance(0.7):
            spec["containers"][0]["resources"] = {"requests": {"cpu": f"{dice.randint(700, 1500)}m"}}
            spec.pop("resources", None)
        residents = []
        for index, size in enumerate(sizes):
            amounts = {"cpu": f"{size}m", "memory": f"{size}Mi"}
            container: Json = {"resources": {dice.pick("requests", "requests", "limits"): amounts}}
            container |= {"ports": held} if held and not index else {}
            priority = dice.maybe(0.15, priorityClassName="system-cluster-critical")
            residents.append({"spec": {"tolerations": _TOLERATE_ALL, **priority}, "container": container})
        return residents

    def scenario(self) -> Json:
        dice = self._dice
        spec = self._spec()
        if dice.chance(0.03):
            spec["priorityClassName"] = dice.pick("system-node-critical", "system-cluster-critical", "high")
            self._objects |= {"high"} & {spec["priorityClassName"]}
        if dice.chance(0.25):
            self._objects.add("service")
        residents = self._residents(spec)
        return {
            "profile": self._profile,
            "metadata": self._metadata(),
            "spec": spec,
            **({"residents": residents} if residents else {}),
            "objects": [OBJECTS[name] for name in sorted(self._objects)],
            "sandboxIPs": dice.some(SANDBOX_IPS, 4),
        }
