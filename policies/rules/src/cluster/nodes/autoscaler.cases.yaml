case: the autoscaler's status tells its empty groups
call: reduce
manifest: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: cluster-autoscaler-status, namespace: kube-system}
  data: {status: "<status>"}
rows:
  - each:
      status: 'clusterWide:\n  health:\n    nodeCounts:\n      registered:\n        total: 3\nnodeGroups:\n- name: web\n  health:\n    nodeCounts:\n      registered:\n        total: 3\n    maxSize: 9\n- name: https://example.com/groups/gpu\n  health:\n    nodeCounts:\n      registered:\n        total: 0\n    maxSize: 2\n- name: retired\n  health:\n    maxSize: 0\n'
    answer: {object: {kind: Autoscaler, spec: {emptyGroups: [gpu], addsGroups: null}}}
  - each:
      status: 'NodeGroups:\n  Name: gpu\n  Health: Healthy (ready=0 registered=0 (minSize=0, maxSize=2))\n  Name: web\n  Health: Healthy (ready=3 registered=3 (minSize=1, maxSize=9))\n'
    answer: {object.spec: {emptyGroups: [gpu], addsGroups: null}}
  - {each: {status: 'nodeGroups:\n- name: gke-shop-nap-e2-grp\n  total: 1\n'}, answer: {object.spec: {emptyGroups: [], addsGroups: true}}}
  - {each: {status: Initializing}, answer: {object.spec: {addsGroups: true}}}
