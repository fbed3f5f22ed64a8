# The pod that each controller makes of its template. Random parts of a name are x's.
case: generated names
run: explain --namespace shop
answer: {sandbox.config.metadata: {name: <name>, namespace: shop}}
rows:
  - {kind: Deployment, each: {name: web-xxxxxxxxxx-xxxxx}, answer: {sandbox.config.labels: {app: web, pod-template-hash: xxxxxxxxxx}}}
  - {kind: Rollout, each: {name: web-xxxxxxxxxx-xxxxx}}
  - {kind: <kind>, each: {kind: [ReplicaSet, ReplicationController, DaemonSet, Job], name: web-xxxxx}}
  - {kind: DeploymentConfig, each: {name: web-1-xxxxx}}
  - {kind: CronJob, each: {name: web-00000000-xxxxx}, answer: {sandbox.config.labels: {job-name: web-00000000}}}
  - {kind: StatefulSet, each: {name: web-0}}
  - manifest: "{apiVersion: v1, kind: Pod, metadata: {generateName: <sixty>}, spec: {containers: [{name: a, image: a}]}}"
    each:
      sixty: a23456789-123456789-123456789-123456789-123456789-123456789-
      name: a23456789-123456789-123456789-123456789-123456789-12345678xxxxx
---
case: a StatefulSet is judged by its last pod, which has the longest name
manifest: |
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: <name>  # <-
  spec:
    serviceName: <service>  # <- service
    replicas: 3
    ordinals: {start: 8}
    selector: {matchLabels: {app: db}}
    volumeClaimTemplates: [{metadata: {name: data}}]
    template:
      metadata: {labels: {app: db}}
      spec:
        setHostnameAsFQDN: <full>
        containers: [{name: app, image: app, volumeMounts: [{name: data, mountPath: /data}]}]
each: {name: db, service: peers, full: false}
run: explain --complete
rows:
  - each: {full: true}
    objects:
      - {apiVersion: v1, kind: PersistentVolume, metadata: {name: pv}, spec: {hostPath: {path: /srv}, claimRef: {name: data-db-10, namespace: default}}}
    answer:
      sandbox.config.hostname: db-10.peers.default.svc.cluster.local
      sandbox.config.labels: {apps.kubernetes.io/pod-index: "10", statefulset.kubernetes.io/pod-name: db-10}
      containers.app.mounts.0: {containerPath: /data, hostPath: /srv}
  - {each: {name: a23456789-123456789-123456789-123456789-123456789-12}, outcome: runs}
  - each: {name: a23456789-123456789-123456789-123456789-123456789-123}
    outcome: invalid
    findings: [{is: error invalid-metadata, field: metadata.name, says: controller-revision-hash, fix: Change the workload's name}]
  - {each: {service: Peers}, findings: [{is: error invalid-network, field: spec.serviceName, at: service}]}
---
case: a DaemonSet's pods tolerate a node's conditions
spec: "nodeName: n1"
node: {status: {conditions: [{type: MemoryPressure, status: "True"}]}}
rows:
  - {kind: DaemonSet, verdict: runs}
  - {kind: Deployment, findings: [{is: error node-pressure}]}
  - {kind: DaemonSet, node: {status: {conditions: [{type: DiskPressure, status: "True"}]}}, findings: [{is: error node-pressure}]}
---
case: a DaemonSet does not tolerate a pool's own taint
kind: DaemonSet
pools: {general: {}, gpu: {taints: [{key: gpu, effect: NoSchedule}]}}
rows:
  - {outcome: {general: runs}}
  - {spec: "tolerations: [{operator: Exists}]", outcome: {general: runs, gpu: runs}}
---
case: an indexed Job
manifest: |
  apiVersion: batch/v1
  kind: Job
  metadata: {name: shard}
  spec:
    completionMode: Indexed
    completions: 12
    template:
      spec:
        restartPolicy: Never
        volumes: [{name: out}]
        containers: [{name: app, image: app, volumeMounts: [{name: out, mountPath: /out, subPathExpr: $(JOB_COMPLETION_INDEX)}]}]
run: explain
outcome: runs
answer: {sandbox.config.hostname: shard-11, containers.app.envs.key=JOB_COMPLETION_INDEX.value: "11"}
---
case: what the API server has against the workload itself
manifest: |
  apiVersion: <version>  # <- version
  kind: Deployment
  metadata: {name: web}
  spec:
    selector: {matchLabels: {app: web}}
    <outer>: {}  # <- outer
    template:
      metadata:
        labels: {app: <label>}  # <- labels
      spec:
        restartPolicy: <policy>  # <-
        containers: [{name: app, image: app}]
each: {version: apps/v1, label: web, policy: Always, outer: strategy}
rows:
  - {verdict: runs}
  - each: {policy: Never}
    outcome: invalid
    findings: [{is: error invalid-workload, field: spec.template.spec.restartPolicy, fix: "Remove restartPolicy, or use a Job"}]
  - {each: {label: db}, findings: [{is: error invalid-workload, field: spec.template.metadata.labels, at: labels, fix: every label}]}
  - {each: {version: extensions/v1beta1}, findings: [{is: error invalid-workload, field: apiVersion, at: version, fix: Use apiVersion apps/v1}]}
  - {each: {outer: securityContext}, findings: [{is: warning misspelt-field, field: spec.securityContext, at: outer, fix: to spec.template.spec}]}
---
case: what the API server has against a CronJob
manifest: |
  apiVersion: batch/v1
  kind: CronJob
  metadata:
    name: <name>  # <-
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            restartPolicy: "<policy>"  # <- policy
            containers: [{name: app, image: app}]
each: {name: a23456789-123456789-123456789-123456789-123456789-12, policy: OnFailure}
rows:
  - {verdict: runs}
  - each: {name: a23456789-123456789-123456789-123456789-123456789-123}
    findings: [{is: error invalid-workload, field: metadata.name, says: no more than 52 characters, fix: Shorten}]
  - each: {policy: ["", Always]}
    findings:
      - is: error invalid-workload
        field: spec.jobTemplate.spec.template.spec.restartPolicy
        at: policy
        says: 'Required value: valid values: "OnFailure", "Never"'
        fix: OnFailure or Never
---
case: a DeploymentConfig's trigger fills in a blank image
kind: DeploymentConfig
spec: "containers: [{name: app, image: ' '}]"
verdict: runs
---
case: objects that make no pod are counted as skipped
run: check --allow-empty
answer: {summary: {checked: 0, skipped: 1}}
rows:
  - manifest: "{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: a}, spec: {workloadRef: {kind: Deployment, name: a}}}"
  - manifest: "{apiVersion: batch.example/v1, kind: Job, metadata: {name: a}, spec: {template: {spec: {}}}}"
  - manifest: "{apiVersion: v1, kind: Pod, metadata: {name: a, uid: a}, spec: {containers: [{name: a}]}, status: {phase: Succeeded}}"
---
case: a custom kind
manifest: |
  apiVersion: ci.example/v1
  kind: Runner
  metadata: {name: build}
  spec:
    worker:
      spec:
        restartPolicy: Never
        os: {name: windows}  # <-
        containers: [{name: app, image: app}]
node: {}
rows:
  - config: {customKinds: [{group: ci.example, kind: Runner, template: spec.worker}]}
    findings: [{is: error os-not-supported, field: spec.worker.spec.os.name, effect: its controller}]
  - {config: {customKinds: [{kind: Runner, template: spec.pod}]}, refused: no pod template at the configured path spec.pod}
  - {config: {customKinds: [{group: other.example, kind: Runner, template: spec.worker}]}, refused: holds no workload}
---
case: a misspelt kind is not skipped
manifest: "{apiVersion: <version>, kind: <kind>, metadata: {name: web}}"
rows:
  - {each: {version: apps/v1, kind: [deployment, Deployments, Deployment., Deplyoment]}, refused: did you mean Deployment}
  - {each: {version: v1, kind: [pod, Pods]}, refused: did you mean Pod}
  - {each: {version: [v1, ci.example/v1], kind: PodTemplate}, refused: holds no workload}
  - {each: {version: ci.example/v1, kind: Deployments}, refused: holds no workload}
