# Six of podfate's rules, on each pool that a Deployment reaches. `data.pools` holds the NodePools.
#
# Each rule looks at the pod first, so that a pod without the feature never loops over pools.
package kubelet

template := input.spec.template

pod := template.spec

containers := array.concat(object.get(pod, "initContainers", []), pod.containers)

safe_sysctls := {
	"kernel.shm_rmid_forced",
	"net.ipv4.ip_local_port_range",
	"net.ipv4.ip_local_reserved_ports",
	"net.ipv4.ip_unprivileged_port_start",
	"net.ipv4.ping_group_range",
	"net.ipv4.tcp_keepalive_time",
	"net.ipv4.tcp_syncookies",
}

reached[pool.metadata.name] := pool.spec if {
	selector := object.get(pod, "nodeSelector", {})
	some pool in data.pools
	every key, value in selector { pool.spec.node.metadata.labels[key] == value }
	every taint in pool.spec.node.spec.taints { tolerated(taint) }
}

tolerated(taint) if {
	some toleration in pod.tolerations
	toleration.key == taint.key
	object.get(toleration, "value", taint.value) == taint.value
}

os(pool) := pool.node.status.nodeInfo.operatingSystem

setting(container, key) := container.securityContext[key] if {
	key in object.keys(container.securityContext)
} else := pod.securityContext[key]

faults contains [name, "os-not-supported"] if {
	wanted := pod.os.name
	some name, pool in reached
	os(pool) != wanted
}

faults contains [name, "os-label-mismatch"] if {
	wanted := template.metadata.labels["kubernetes.io/os"]
	some name, pool in reached
	os(pool) != wanted
}

faults contains [name, "sysctl-forbidden"] if {
	some sysctl in pod.securityContext.sysctls
	not sysctl.name in safe_sysctls
	some name, pool in reached
	not sysctl.name in pool.kubelet.allowedUnsafeSysctls
}

faults contains [name, "run-as-non-root"] if {
	some container in containers
	setting(container, "runAsUser") == 0
	setting(container, "runAsNonRoot")
	some name, pool in reached
	os(pool) == "linux"
}

faults contains [name, "apparmor-unenforceable"] if {
	some container in containers
	setting(container, "appArmorProfile").type != "Unconfined"
	some name, pool in reached
	pool.facts.appArmor == false
}

faults contains [name, "user-namespaces-unsupported"] if {
	pod.hostUsers == false
	some name, pool in reached
	some handler in pool.node.status.runtimeHandlers
	handler.name == ""
	not handler.features.userNamespaces
}

deny contains concat(" ", [input.metadata.name, pool, rule]) if some [pool, rule] in faults
