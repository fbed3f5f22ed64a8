"""Random containers, most of them valid."""

from ..util import Json
from .dice import Dice

_FIELDS = ["metadata.name", "metadata.namespace", "metadata.uid", "metadata.labels['app']", "spec.nodeName"]
_FIELDS += ["status.podIP", "status.podIPs", "status.hostIP", "status.hostIPs"]
_FIELDS += ["metadata.annotations['example.com/note']", "spec.serviceAccountName"]
_TEXTS = ["plain", "$(A)", "$(B)/$(C)", "$$(A)", "$(MODE)-x", "$(", "a$", "$(KUBERNETES_SERVICE_HOST)", ""]
_TEXTS += ["$(MY_DB_PORT)", "<é & ü>"]
_AMOUNTS = [("cpu", "1"), ("cpu", "1m"), ("memory", "1Mi"), ("memory", "1k"), ("ephemeral-storage", "1M")]
_AMOUNTS += [("hugepages-2Mi", "1Mi")]
_HOOKS: list[Json] = [{"exec": {"command": ["drain", "a<b & c"]}}, {"sleep": {"seconds": 1}}]


def shared_security(dice: Dice) -> Json:
    """The fields that pod and container security contexts have in common."""
    seccomp = dice.pick({"type": "RuntimeDefault"}, {"type": "Localhost", "localhostProfile": "a/b.json"})
    apparmor = dice.pick({"type": "RuntimeDefault"}, {"type": "Localhost", "localhostProfile": "web"})
    selinux = dice.pick({"level": "s0"}, {"level": "s0:c4"}, {"user": "u", "role": "r", "type": "t"}, {})
    unconfined = {"type": "Unconfined"}
    return {
        **dice.maybe(0.3, runAsUser=dice.pick(0, 1000, 65534), runAsGroup=dice.pick(0, 2000)),
        **dice.maybe(0.25, seccompProfile=dice.pick(seccomp, seccomp, unconfined)),
        **dice.maybe(0.15, runAsNonRoot=dice.chance(0.7), seLinuxOptions=selinux),
        **dice.maybe(0.08, appArmorProfile=dice.pick(apparmor, unconfined)),
        **dice.maybe(0.02, windowsOptions={"runAsUserName": "ContainerUser"}),
    }


class ContainerMaker:
    """Makes the containers of one pod, and notes what the pod must provide for them."""

    def __init__(self, dice: Dice, names: list[str], host_network: bool, own_users: bool) -> None:
        self._dice = dice
        self._names = names
        self._host_network = host_network
        self._own_users = own_users
        self._guaranteed = dice.chance(0.15)
        # One such resource a pod: the kubelet reports a random one of several that fall short.
        self._scalar = dice.pick("example.com/widget", "example.com/widget", "hugepages-2Mi")
        self.objects: set[str] = set()
        self.volumes: set[str] = set()
        self.millicores = 0
        self.mebibytes = 0

    def _source(self, name: str) -> Json:
        if not self._dice.chance(0.04):
            self.objects.add(name)
        return {"name": name, **self._dice.maybe(0.4, optional=True)}

    def _resources(self) -> Json:
        dice = self._dice
        cpu = dice.randint(1, 60) if dice.chance(0.95) else dice.randint(700, 2200)
        memory = dice.randint(8, 400) if dice.chance(0.95) else dice.randint(5000, 17000)
        requests = {"cpu": f"{cpu}m", "memory": f"{memory}{dice.pick('Mi', 'M')}"}
        cpu_limit, memory_limit = (cpu, memory)
        if self._guaranteed:
            resources: Json = {"limits": requests}
        else:
            cpu_limit, memory_limit = cpu * dice.pick(1, 3, 20), memory * dice.pick(1, 2)
            limits = dice.maybe(0.4, cpu=f"{cpu_limit}m", memory=f"{memory_limit}Mi")
            resources = {"requests": dice.maybe(0.7, **requests) | dice.maybe(0.04, cpu="0"), "limits": limits}
        self.millicores += cpu_limit if "cpu" in resources["limits"] else cpu
        self.mebibytes += memory_limit
        if dice.chance(0.06):
            amounts = ("0", "0", "4Mi") if self._scalar.startswith("hugepages") else ("1", "2", "4")
            resources["limits"][self._scalar] = dice.pick(*amounts)
        if dice.chance(0.12):
            amount = dice.pick("50Mi", "100M", "1e8", "0.25Gi", "0.25Gi", "9Gi")
            resources.setdefault(dice.pick("requests", "limits"), {})["ephemeral-storage"] = amount
        return resources

    def _variable(self, name: str) -> Json:
        dice = self._dice
        kind = dice.pick("text", "text", "text", "field", "field", "resource", "configMapKeyRef", "secretKeyRef")
        if kind == "text":
            return {"name": name, "value": dice.pick(*_TEXTS)}
        if kind == "field":
            return {"name": name, "valueFrom": {"fieldRef": {"fieldPath": dice.pick(*_FIELDS)}}}
        if kind == "resource":
            resource, divisor = dice.pick(*_AMOUNTS)
            selector = {"resource": f"{dice.pick('limits', 'requests')}.{resource}", **dice.maybe(0.8, divisor=divisor)}
            selector |= dice.maybe(0.35, containerName=dice.pick(*self._names * 6, "absent"))
            return {"name": name, "valueFrom": {"resourceFieldRef": selector}}
        source = self._source("settings" if kind == "configMapKeyRef" else "login")
        return {"name": name, "valueFrom": {kind: source | {"key": dice.pick("MODE", "MODE", "MODE", "C")}}}

    def _mount(self, path: str, privileged: bool) -> Json:
        dice = self._dice
        volume = dice.pick("scratch", "scratch", "scratch", "host", "host", "made", "conf", "keys", "facts")
        volume = "broken" if dice.chance(0.04) else volume
        self.volumes.add(volume)
        propagation = dice.pick("HostToContainer", "None", "Bidirectional" if privileged else "HostToContainer")
        mount = {"name": volume, "mountPath": path, **dice.maybe(0.15, mountPropagation=propagation)}
        if dice.chance(0.4):
            mount["readOnly"] = True
            if mount.get("mountPropagation", "None") == "None":
                mount |= dice.maybe(0.45, recursiveReadOnly=dice.pick("IfPossible", "Enabled", "Disabled"))
        if volume == "scratch":
            mount |= dice.pick({}, {}, {}, {"subPath": "a/b"}, {"subPath": "c"}, {"subPathExpr": "d-$(A)"})
        elif volume in ("host", "conf"):
            mount |= dice.maybe(0.2, subPath="logs" if volume == "host" else "MODE")
        return mount

    def _port(self, index: int) -> Json:
        dice = self._dice
        port = {"containerPort": dice.randint(1024, 65535), **dice.maybe(0.3, name=f"port-{index}")}
        host = {} if self._host_network else dice.maybe(0.4, hostPort=dice.randint(1024, 65535))
        protocol, address = dice.pick("UDP", "UDP", "SCTP", "TCP"), dice.pick("127.0.0.1", "0.0.0.0", "::")
        return port | host | dice.maybe(0.3, protocol=protocol, hostIP=address)

    def _security(self) -> Json:
        dice = self._dice
        escalation = {"allowPrivilegeEscalation": dice.chance(0.2)}
        privilege = dice.pick({}, {}, {"privileged": dice.chance(0.9)}, escalation)
        capabilities = dice.pick({"drop": ["ALL"], "add": ["CHOWN"]}, {"add": ["NET_ADMIN", "SYS_TIME"]}, {})
        extras = dice.maybe(0.25, readOnlyRootFilesystem=dice.chance(0.9), capabilities=capabilities)
        extras |= dice.maybe(0.4 if self._own_users else 0.02, procMount=dice.pick("Unmasked", "Unmasked", "Default"))
        return shared_security(dice) | privilege | extras

    def _image(self) -> Json:
        dice = self._dice
        if dice.chance(0.015):
            return dice.pick({"image": "absent:1", "imagePullPolicy": "Never"}, {"image": "Not/Valid:1"})
        image = dice.pick("app:1", "app", "uid-0:1", "uid-1000:1", "uid-1000:1", "uid-1000:1", "named:1")
        return {"image": image, **dice.maybe(0.2, imagePullPolicy=dice.pick("Always", "Never", "IfNotPresent"))}

    def make(self, name: str, long_running: bool) -> Json:
        dice = self._dice
        container: Json = {"name": name, **self._image()}
        if self._guaranteed or dice.chance(0.5):
            container["resources"] = self._resources()
        if dice.chance(0.4):
            container["securityContext"] = self._security()
        if dice.chance(0.6):
            container["env"] = [self._variable(variable) for variable in dice.some("AABCD", 5)]
        if dice.chance(0.2):
            sources = dice.some([("configMapRef", "settings"), ("secretRef", "login")], 2)
            container["envFrom"] = [{kind: self._source(of), **dice.maybe(0.3, prefix="X_")} for kind, of in sources]
        if dice.chance(0.35):
            privileged = container.get("securityContext", {}).get("privileged", False)
            paths = dice.some(["/a", "/b/c", "/d", "/etc/hosts", "relative/../e"], 3)
            container["volumeMounts"] = [self._mount(path, privileged) for path in paths]
        if dice.chance(0.3):
            container["ports"] = [self._port(index) for index in range(dice.pick(1, 2))]
        if long_running:
            container |= dice.maybe(0.1, lifecycle={"preStop": dice.pick(*_HOOKS)})
        container |= dice.maybe(0.08, workingDir="/$(A)", stdin=True, stdinOnce=True, tty=True)
        container |= dice.maybe(
            0.08,
            terminationMessagePath=dice.pick("/tmp/why", "why", "/a//b/../why"),
            terminationMessagePolicy="FallbackToLogsOnError",
        )
        return container | dice.maybe(0.2, command=["run", dice.pick(*_TEXTS)], args=dice.some(_TEXTS, 2))
