case: an operator completes its template, and only so far
manifest: |
  apiVersion: <api>
  kind: <kind>
  metadata: {name: web}
  x: &mounts {spec: {containers: [{name: app, image: app, volumeMounts: [{name: data, mountPath: /data}]}]}}
  y: &line {spec: {containers: [{name: app, image: app, command: [echo hello]}]}}
  z: &bare {spec: {containers: [{name: app, image: app}]}}
  spec: <spec>
objects: [{apiVersion: podfate.dev/v1alpha1, kind: ImageFacts, metadata: {name: app}, spec: {platforms: [{os: linux, cmd: <cmd>}]}}]
each: {cmd: [[/app]]}
verdict: runs
rows:
  - each: {api: jobset.x-k8s.io/v1alpha2, kind: JobSet, spec: "{volumeClaimPolicies: [{templates: [{metadata: {name: data}}]}], replicatedJobs: [{template: {spec: {template: *mounts}}}]}"}
  - each: {api: jobset.x-k8s.io/v1alpha2, kind: JobSet, spec: "{volumeClaimPolicies: [{templates: [{metadata: {name: logs}}]}], replicatedJobs: [{template: {spec: {template: *mounts}}}]}"}
    verdict: fails
    findings: [{is: error invalid-volume}]
  - each: {api: ray.io/v1, kind: RayCluster, spec: ["{headGroupSpec: {template: *line}}", "{headGroupSpec: {template: *bare}}"], cmd: [[]]}
  - each: {api: ray.io/v1, kind: RayCluster, spec: "{headGroupSpec: {template: {metadata: {annotations: {ray.io/overwrite-container-cmd: 'true'}}, <<: *bare}}}", cmd: [[]]}
    verdict: fails
    findings: [{is: error no-command}]
  - each: {api: ray.io/v1, kind: RayJob, spec: ["{submitterPodTemplate: *bare}", "{submissionMode: HTTPMode, submitterPodTemplate: *mounts, rayClusterSpec: {headGroupSpec: {template: *bare}}}"], cmd: [[]]}
  - each:
      api: ray.io/v1
      kind: RayCluster
      spec: "{authOptions: {enableK8sTokenAuth: true}, headGroupSpec: {template: {spec: {containers: [{name: app, image: app, volumeMounts: [{name: ray-token, mountPath: /t}]}]}}}}"
  - each: {api: ray.io/v1, kind: RayCronJob, spec: "{jobTemplate: {submitterPodTemplate: *mounts}}"}
    verdict: fails
    findings: [{is: error invalid-volume}]
  - each: {api: batch.volcano.sh/v1alpha1, kind: CronJob, spec: "{jobTemplate: {spec: {tasks: [{replicas: 1, template: *mounts}]}}}"}
    verdict: fails
    findings: [{is: error invalid-volume}]
  - each: {api: [kubeflow.org/v2beta1, kubeflow.org/v1], kind: MPIJob, spec: "{mpiReplicaSpecs: {Worker: {template: *bare}}}", cmd: [[]]}
  - each: {api: kubeflow.org/v2beta1, kind: MPIJob, spec: "{mpiReplicaSpecs: {Launcher: {template: *bare}}}", cmd: [[]]}
    verdict: fails
    findings: [{is: error no-command}]
  - each:
      api: serving.knative.dev/v1
      kind: Service
      spec: "{template: {spec: {containers: [{image: app, ports: [{name: h2c}], readinessProbe: {grpc: {}}, livenessProbe: {grpc: {}}}]}}}"
  - each: {api: batch.volcano.sh/v1alpha1, kind: Job, spec: "{volumes: [{mountPath: /in, volumeClaim: {}}], tasks: [{replicas: 1, template: *bare}]}"}
    run: check --complete
  - each: {api: batch.volcano.sh/v1alpha1, kind: Job, spec: "{volumes: [{mountPath: /in, volumeClaimName: in}], tasks: [{replicas: 1, template: *bare}]}"}
    run: check --complete
    verdict: fails
    findings: [{is: error claim-missing}]
---
case: an operator's pods meet a quota of four
manifest: |
  apiVersion: <api>
  kind: <kind>
  metadata: {name: web}
  x: &pod {spec: {containers: [{name: app, image: app}]}}
  spec: <spec>
manifests: [{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {pods: "4"}}}]
rows:
  - each:
      api: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
      spec:
        - "{replicas: 2, leaderWorkerTemplate: {size: 2, workerTemplate: *pod}}"
        - "{replicas: 2, leaderWorkerTemplate: {size: 2, leaderTemplate: *pod, workerTemplate: *pod}}"
    verdict: runs
  - each:
      api: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
      spec:
        - "{replicas: 2, leaderWorkerTemplate: {size: 3, workerTemplate: *pod}}"
        - "{replicas: 2, leaderWorkerTemplate: {size: 3, leaderTemplate: *pod, workerTemplate: *pod}}"
    findings: &exceeded [{is: error quota-exceeded}]
  - each: {api: ray.io/v1, kind: RayCluster, spec: "{headGroupSpec: {template: *pod}, workerGroupSpecs: [{replicas: 9, maxReplicas: 3, template: *pod}, {template: *pod}]}"}
    verdict: runs
  - each: {api: ray.io/v1, kind: RayCluster, spec: "{headGroupSpec: {template: *pod}, workerGroupSpecs: [{minReplicas: 2, numOfHosts: 2, template: *pod}]}"}
    findings: *exceeded
  - each: {api: kubeflow.org/v1, kind: PyTorchJob, spec: "{elasticPolicy: {minReplicas: 2}, pytorchReplicaSpecs: {Worker: {replicas: 5, template: *pod}}}"}
    verdict: runs
  - each: {api: kubeflow.org/v1, kind: PyTorchJob, spec: "{pytorchReplicaSpecs: {Worker: {replicas: 5, template: *pod}}}"}
    findings: *exceeded
  - each: {api: batch.volcano.sh/v1alpha1, kind: Job, spec: "{minAvailable: 4, tasks: [{replicas: 9, template: *pod}]}"}
    verdict: runs
  - each: {api: batch.volcano.sh/v1alpha1, kind: Job, spec: "{tasks: [{replicas: 5, template: *pod}]}"}
    findings: *exceeded
  - each: {api: serving.knative.dev/v1, kind: Service, spec: "{template: {metadata: {annotations: {autoscaling.knative.dev/min-scale: '5'}}, <<: *pod}}"}
    findings: *exceeded
  - each: {api: apps.kruise.io/v1alpha1, kind: UnitedDeployment, spec: "{replicas: 6, template: {deploymentTemplate: {spec: {template: *pod}}}, topology: {subsets: [{replicas: 3}, {replicas: 50%}]}}"}
    findings: *exceeded
---
case: jobs take their turn under a quota, and get their job's priority class
manifest: "{apiVersion: <api>, kind: <kind>, metadata: {name: web}, x: &pod {spec: {containers: [{name: app, image: app}]}}, spec: <spec>}"
manifests:
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 10}
  - {apiVersion: v1, kind: ResourceQuota, metadata: {name: all}, spec: {hard: {pods: "1"}}}
  - apiVersion: v1
    kind: ResourceQuota
    metadata: {name: high}
    spec: {hard: {pods: "0"}, scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}}
  - {apiVersion: kubeflow.org/v1, kind: TFJob, metadata: {name: other}, spec: {tfReplicaSpecs: {Worker: {template: {spec: {containers: [{name: app, image: app}]}}}}}}
rows:
  - {each: {api: kubeflow.org/v1, kind: PyTorchJob, spec: "{pytorchReplicaSpecs: {Worker: {template: *pod}}}"}, verdict: runs}
  - {each: {api: batch.volcano.sh/v1alpha1, kind: Job, spec: "{tasks: [{replicas: 1, template: *pod}]}"}, verdict: runs}
  - {each: {api: batch.volcano.sh/v1alpha1, kind: Job, spec: "{priorityClassName: high, tasks: [{replicas: 1, template: *pod}]}"}, findings: [{is: error quota-exceeded}]}
---
case: each subset of a UnitedDeployment adds its placement and its patch
manifest: |
  apiVersion: apps.kruise.io/v1alpha1
  kind: UnitedDeployment
  metadata: {name: web}
  spec:
    template: {deploymentTemplate: {spec: {template: {spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 9}}}]}}}}}
    topology:
      subsets:
        - name: edge
          tolerations: [{key: <taint>, operator: Exists}]
          nodeSelectorTerm: {matchExpressions: [{key: site, operator: In, values: [<site>]}]}
          patch: {spec: {containers: [{name: app, resources: {requests: {cpu: <cpu>}}}]}}
node: {labels: {site: north}, taints: [{key: edge, effect: NoSchedule}]}
each: {taint: edge, site: north, cpu: 1}
rows:
  - {verdict: runs}
  - {each: {taint: other}, verdict: unschedulable, findings: &nowhere [{is: warning unschedulable}]}
  - {each: {site: south}, verdict: unschedulable, findings: *nowhere}
  - {each: {cpu: 8}, verdict: unschedulable, findings: *nowhere}
