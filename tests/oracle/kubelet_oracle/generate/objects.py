"""The objects and volumes that random pods refer to."""

from ..util import Json

OBJECTS: dict[str, Json] = {
    "settings": {"kind": "ConfigMap", "metadata": {"name": "settings"}, "data": {"MODE": "fast", "A": "$(B)"}},
    "login": {"kind": "Secret", "metadata": {"name": "login"}, "stringData": {"MODE": "hidden", "C": "c"}},
    "service": {"kind": "Service", "metadata": {"name": "my-db"}, "spec": {"ports": [{"name": "sql", "port": 5432}]}},
    "standard": {"kind": "RuntimeClass", "metadata": {"name": "standard"}, "handler": "runc"},
    "padded": {
        "kind": "RuntimeClass",
        "metadata": {"name": "padded"},
        "handler": "kata",
        "overhead": {"podFixed": {"cpu": "30m", "memory": "50Mi"}},
    },
    "placed": {
        "kind": "RuntimeClass",
        "metadata": {"name": "placed"},
        "handler": "unlisted",
        "scheduling": {"nodeSelector": {"disk": "ssd"}, "tolerations": [{"key": "draining", "operator": "Exists"}]},
    },
    "high": {"kind": "PriorityClass", "metadata": {"name": "high"}, "value": 1000000},
}

_NAME_FILE = {"items": [{"path": "name", "fieldRef": {"fieldPath": "metadata.name"}}]}
_PROJECTED = [{"configMap": {"name": "settings"}}, {"downwardAPI": _NAME_FILE}]

# By volume name: its possible sources, and the object that they need.
VOLUMES: dict[str, tuple[list[Json], str | None]] = {
    "scratch": ([{"emptyDir": {}}, {"emptyDir": {"medium": "Memory"}}, {"emptyDir": {"sizeLimit": "1Gi"}}, {}], None),
    "host": (
        [
            {"hostPath": {"path": "/srv/data"}},
            {"hostPath": {"path": "/srv/data/", "type": "Directory"}},
            {"hostPath": {"path": "/srv/data", "type": "DirectoryOrCreate"}},
        ],
        None,
    ),
    "made": (
        [
            {"hostPath": {"path": "/srv/made/folder", "type": "DirectoryOrCreate"}},
            {"hostPath": {"path": "/srv/data/made-file", "type": "FileOrCreate"}},
            {"hostPath": {"path": "/srv/absent"}},
        ],
        None,
    ),
    "conf": (
        [
            {"configMap": {"name": "settings"}},
            {"configMap": {"name": "settings", "items": [{"key": "MODE", "path": "MODE"}]}},
            {"configMap": {"name": "absent", "optional": True}},
            {"projected": {"sources": _PROJECTED}},
        ],
        "settings",
    ),
    "keys": ([{"secret": {"secretName": "login"}}, {"secret": {"secretName": "absent", "optional": True}}], "login"),
    "facts": ([{"downwardAPI": _NAME_FILE}], None),
    # A pod has at most one volume that fails: which of several is reported first is a race.
    "broken": (
        [
            {"hostPath": {"path": "/srv/absent", "type": "Directory"}},
            {"hostPath": {"path": "/srv/data", "type": "File"}},
            {"hostPath": {"path": "/srv/data", "type": "FileOrCreate"}},
            {"hostPath": {"path": "/srv/absent", "type": "Socket"}},
            {"hostPath": {"path": "/srv/data/logs", "type": "CharDevice"}},
            {"hostPath": {"path": "/srv/absent", "type": "BlockDevice"}},
            {"configMap": {"name": "absent"}},
            {"configMap": {"name": "settings", "items": [{"key": "absent", "path": "a"}]}},
            {"secret": {"secretName": "absent"}},
            {"projected": {"sources": [{"secret": {"name": "absent"}}]}},
        ],
        "settings",
    ),
}
