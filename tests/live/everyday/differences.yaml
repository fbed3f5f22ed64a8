# Where podfate is known to differ from the cluster. ../README.md describes the keys.
csi-driver-absent: {result: silent pass, why: no file says which CSI drivers the node has}
daemonset-selects-no-node: {result: warned, why: a workload that makes no pod fails no run}
host-file-missing: {result: silent pass, why: the node's facts list no host paths}
host-file-parent-missing: {result: silent pass, why: the node's facts list no host paths}
host-socket-missing: {result: silent pass, why: the node's facts list no host paths}
image-latest-is-always-pulled: {result: silent pass, why: no file says that the node cannot reach the registry}
image-tag-absent: {result: silent pass, why: the image is in no archive and the scorer asks no registry}
memory-limit-in-millibytes: {result: other stage, why: the kubelet fails at the token's volume before the runtime can}
scheduler-name-unknown: {result: unknown, why: no file says which schedulers run}
seccomp-file-absent: {result: silent pass, why: no file says which profiles the node has}
sysctl-port-range-below-1024: {result: warned, why: it fails here and starts on containerd 2.1, only: [containerd-1.7]}
user-namespace-group-too-high: {result: other words, why: podfate names the ID and does not quote runc, only: [containerd-2.1]}
