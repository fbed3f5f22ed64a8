case: a sandbox's namespaces
call: audit
each: {all: [[{type: pid}, {type: ipc}, {type: network}]]}
request: {sandbox: {namespaces: <all>}}
rows:
  - {spec: "hostUsers: true"}
  - {spec: "hostUsers: false", findings: [{is: error user-namespace-missing, field: spec.hostUsers, fix: containerd 2}]}
  - {spec: "hostPID: true", findings: [{is: warning host-namespace-withheld, field: spec.hostPID, fix: runtime handler}]}
  - spec: "hostNetwork: false"
    request: {sandbox: {namespaces: [{type: pid}, {type: ipc}]}}
    findings: [{is: error host-namespace-shared, field: spec.hostNetwork, fix: runtime handler}]
  - spec: "hostUsers: false"
    request: {sandbox: {namespaces: [], idMaps: {uids: [{hostId: 1000, length: 65536}]}}}
    findings: [{is: error id-map-wrong, field: spec.hostUsers, says: host IDs below 65536, fix: runtime's own ID remapping}]
  - manifest: |
      metadata:
        annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec": {"hostUsers": false}}'}
      spec: {containers: [{name: app}]}  # <-
    findings: [{is: error host-users-lost, field: spec.hostUsers, fix: on in the API server}]
