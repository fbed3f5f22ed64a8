# What keeps one container from being created, or lets it run other than as asked.
case: a variable's source
spec: |
  containers:
    - name: app
      image: app
      env:
        - {name: A, value: a}
        - name: B
          valueFrom: {<source>}  # <-
objects: [{apiVersion: v1, kind: Secret, metadata: {name: keys}, data: {text: YQ==, raw: gIH/}}]
rows:
  - each: {source: "secretKeyRef: {name: keys, key: other}"}
    outcome: container-error
    findings:
      - is: error env-source-missing
        field: spec.containers[0].env[1].valueFrom
        reason: CreateContainerConfigError
        says: couldn't find key other in Secret default/keys
        fix: mark the reference optional
  - {each: {source: ["secretKeyRef: {name: keys, key: other, optional: true}", "secretKeyRef: {name: keys, key: text}"]}, verdict: runs}
  - each: {source: "secretKeyRef: {name: keys, key: raw}", version: [v1.34.0, v1.34.8, v1.35.5, v1.36.1]}
    node: {version: <version>}
    outcome: container-error
    findings:
      - is: error env-not-utf8
        field: spec.containers[0].env[1].valueFrom
        reason: CreateContainerError
        says: string field contains invalid UTF-8
        fix: Key raw of Secret keys
  - each: {source: "secretKeyRef: {name: keys, key: raw}", version: [v1.33.7, v1.34.9, v1.35.6, v1.36.2, v1.37.0]}
    node: {version: <version>}
    verdict: runs
---
case: a whole Secret with a key that is not text
spec: "containers: [{name: app, image: app, envFrom: [{prefix: K_, secretRef: {name: keys}}], env: [{name: <name>, value: a}]}]"
objects: [{apiVersion: v1, kind: Secret, metadata: {name: keys}, data: {raw: gIH/}}]
rows:
  - {each: {name: A}, findings: [{is: error env-not-utf8, field: "spec.containers[0].envFrom[0]"}]}
  - {each: {name: K_raw}, verdict: runs}
---
case: a dollar sign before a character of several bytes
rows:
  - spec: "containers: [{name: app, image: app, env: [{name: PRICE, value: '<text>'}]}]"
    each: {text: [5$é, $$$€, $($é], version: [v1.34.3, v1.35.0]}
    node: {version: <version>}
    outcome: container-error
    findings: [{is: error dollar-splits-character, field: "spec.containers[0].env[0].value", reason: CreateContainerError, fix: $$}]
  - spec: "containers: [{name: app, image: app, args: [a, $€]}]"
    node: {version: v1.33.4}
    verdict: degraded
    findings: [{is: warning dollar-splits-character, field: "spec.containers[0].args[1]"}]
  - spec: "containers: [{name: app, image: app, args: [$€]}]"
    each: {version: [v1.34.4, v1.35.1, v1.36.0]}
    node: {version: <version>}
    verdict: runs
  - {spec: "containers: [{name: app, image: app, args: [$$é, $($é), $(A)é, $(é, é$]}]", verdict: runs}
  - {spec: "containers: [{name: app, image: app, env: [{name: A, value: $é}, {name: A, value: a}]}]", verdict: runs}
---
case: images
outcome: container-error
rows:
  - spec: "containers: [{name: app, image: 'Shop/App:1'}]"
    findings: [{is: error image-unusable, field: "spec.containers[0].image", reason: InvalidImageName, fix: lower case}]
  - spec: "containers: [{name: app, image: app, imagePullPolicy: Never}]"
    run: check --complete
    findings: [{is: error image-unusable, field: "spec.containers[0].image", reason: ErrImageNeverPull, fix: imagePullPolicy}]
---
case: subPathExpr
spec: |
  volumes: [{name: data}]
  containers:
    - name: app
      image: app
      env: [{name: DIR, value: "<value>"}]
      volumeMounts:
        - name: data
          mountPath: /data
          subPathExpr: $(DIR)  # <-
outcome: container-error
rows:
  - each: {value: ""}
    findings: [{is: error subpath-refused, field: "spec.containers[0].volumeMounts[0].subPathExpr", says: missing value for DIR, fix: Give DIR a value}]
  - {each: {value: /etc}, findings: [{is: error subpath-refused, says: must not be an absolute path, fix: stays inside the volume}]}
  - {each: {value: a/../..}, findings: [{is: error subpath-refused, says: "must not contain '..'"}]}
  - {each: {value: [logs/today, 'a\\..\\b', "..a"]}, outcome: runs}
---
case: recursive read-only mounts
spec: |
  volumes: [{name: data}]
  containers:
    - name: app
      image: app
      volumeMounts:
        - name: data
          mountPath: /data
          readOnly: true
          recursiveReadOnly: <mode>  # <-
node: {status: {runtimeHandlers: [{name: "", features: {recursiveReadOnlyMounts: <supported>}}]}}
run: explain
rows:
  - {each: {mode: [Enabled, IfPossible], supported: true}, answer: {containers.app.mounts.0.recursiveReadOnly: true}}
  - {each: {mode: IfPossible, supported: false}, answer: {containers.app.mounts.0.recursiveReadOnly: null}}
  - each: {mode: Enabled, supported: false}
    outcome: container-error
    findings: [{is: error recursive-read-only-unsupported, field: "spec.containers[0].volumeMounts[0].recursiveReadOnly", fix: Use IfPossible}]
  - {each: {mode: Enabled, supported: null}, outcome: unknown, findings: [{is: unknown recursive-read-only-unsupported, fact: runtime-features}]}
---
case: a relative device path
spec: |
  volumes: [{name: disk, persistentVolumeClaim: {claimName: disk}}]
  containers:
    - name: app
      image: app
      volumeDevices:
        - name: disk
          devicePath: dev/xvda  # <-
outcome: container-error
findings: [{is: error device-path-relative, field: "spec.containers[0].volumeDevices[0].devicePath", fix: Start the path with /}]
---
case: runAsUser 0 is blamed where it is written
spec: |
  securityContext:
    runAsNonRoot: true
    runAsUser: 0  # <-
  containers:
    - {name: fine, image: app, securityContext: {runAsUser: 1000}}
    - {name: app, image: app}
run: explain
outcome: container-error
answer: {containers.fine.linux.securityContext.runAsUser.value: "1000", containers.app: null, containerErrors.app.reason: CreateContainerConfigError}
findings: [{is: error run-as-non-root, field: spec.securityContext.runAsUser, says: "container: app", fix: other than 0}]
---
case: seccomp
rows:
  - spec: "securityContext: {seccompProfile: {type: Localhost, localhostProfile: ''}}"
    outcome: container-error
    findings: [{is: error seccomp-profile-unnamed, field: spec.securityContext.seccompProfile.localhostProfile, fix: Name the profile}]
  - spec: "containers: [{name: app, image: app, securityContext: {privileged: true, seccompProfile: {type: RuntimeDefault}}}]"
    verdict: degraded
    findings: [{is: warning privileged-overrides-profile, field: "spec.containers[0].securityContext.seccompProfile", fix: Remove privileged}]
---
case: a container that mounts its own hosts file
spec: |
  hostAliases: [{ip: 192.0.2.9, hostnames: [db]}]  # <-
  volumes: [{name: hosts, hostPath: {path: /etc/hosts}}]
  containers: [{name: app, image: app, volumeMounts: [{name: hosts, mountPath: /etc/hosts}]}]
verdict: degraded
findings: [{is: warning host-aliases-ignored, field: spec.hostAliases, says: container app, fix: hosts file that the container does see}]
---
case: a memory limit in the wrong unit
spec: "containers: [{name: app, image: app, resources: {limits: {memory: '<limit>'}}}]"
rows:
  - each: {limit: [512m, "512", 16Ki]}
    outcome: runs
    verdict: fails
    findings: [{is: error memory-limit-too-low, field: "spec.containers[0].resources.limits.memory", fix: Mi or Gi}]
  - {each: {limit: ["0", 512M, 4Mi]}, verdict: runs}
