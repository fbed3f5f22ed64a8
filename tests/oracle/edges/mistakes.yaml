topic: mistakes
scenarios:
  grace-zero: {spec: {terminationGracePeriodSeconds: 0}}
  grace-negative: {spec: {terminationGracePeriodSeconds: -1}}
  deadline-zero: {spec: {activeDeadlineSeconds: 0}}
  bad-restart: {spec: {restartPolicy: always}}
  label-too-long: {metadata: {labels: {a: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}}
  label-bad-key: {metadata: {labels: {"a b": c}}}
  annotation-bad-key: {metadata: {annotations: {"a/b/c": c}}}
  port-name-long: {container: {ports: [{containerPort: 80, name: a-very-long-port-name}]}}
  port-zero: {container: {ports: [{containerPort: 0}]}}
  port-dup-name: {container: {ports: [{containerPort: 80, name: a}, {containerPort: 81, name: a}]}}
  port-bad-hostip: {container: {ports: [{containerPort: 80, hostPort: 8081, hostIP: nope}]}}
  probe-no-handler: {container: {livenessProbe: {periodSeconds: 1}}}
  probe-liveness-success: {container: {livenessProbe: {exec: {command: [x]}, successThreshold: 2}}}
  probe-on-init: {spec: {initContainers: [{name: i, readinessProbe: {exec: {command: [x]}}}]}}
  hook-on-init: {spec: {initContainers: [{name: i, lifecycle: {preStop: {exec: {command: [x]}}}}]}}
  hook-sleep-long: {container: {lifecycle: {preStop: {sleep: {seconds: 60}}}}}
  hook-sleep-zero: {container: {lifecycle: {preStop: {sleep: {seconds: 0}}}}}
  hook-empty: {container: {lifecycle: {preStop: {}}}}
  image-space: {container: {image: "app:1 "}}
  image-empty: {container: {image: ""}}
  image-digest-short: {container: {image: "app@sha256:abc"}}
  image-scheme: {container: {image: "https://example.com/app"}}
  image-colon-end: {container: {image: "app:"}}
  image-no-value: {container: {image: "app:<no value>"}}
  image-plus-tag: {container: {image: "app:1.0+build"}}
  env-both: {container: {env: [{name: A, value: x, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}}
  env-equals: {container: {env: [{name: "A=B", value: x}]}}
  env-empty-name: {container: {env: [{name: "", value: x}]}}
  env-empty-from: {container: {env: [{name: A, valueFrom: {}}]}}
  env-from-empty: {container: {envFrom: [{prefix: A}]}}
  env-from-odd-keys:
    objects: [{kind: ConfigMap, metadata: {name: c}, data: {1st: a, a.b: c, "-x": d}}]
    container: {envFrom: [{configMapRef: {name: c}}]}
  env-bad-divisor: {container: {env: [{name: A, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1Mi}}}]}}
  env-all-labels: {container: {env: [{name: A, valueFrom: {fieldRef: {fieldPath: metadata.labels}}}]}}
  mount-dup-path: {spec: {volumes: [{name: v, emptyDir: {}}]}, container: {volumeMounts: [{name: v, mountPath: /a}, {name: v, mountPath: /a}]}}
  mount-empty-path: {spec: {volumes: [{name: v, emptyDir: {}}]}, container: {volumeMounts: [{name: v, mountPath: ""}]}}
  mount-colon: {spec: {volumes: [{name: v, emptyDir: {}}]}, container: {volumeMounts: [{name: v, mountPath: "/a:b"}]}}
  mount-root: {spec: {volumes: [{name: v, emptyDir: {}}]}, container: {volumeMounts: [{name: v, mountPath: /}]}}
  volume-no-source: {spec: {volumes: [{name: v}]}, container: {volumeMounts: [{name: v, mountPath: /a}]}}
  volume-two-sources: {spec: {volumes: [{name: v, emptyDir: {}, hostPath: {path: /srv/data}}]}}
  volume-dup: {spec: {volumes: [{name: v, emptyDir: {}}, {name: v, emptyDir: {}}]}}
  volume-dotted-name: {spec: {volumes: [{name: a.b, emptyDir: {}}]}}
  volume-mode-decimal: {spec: {volumes: [{name: v, configMap: {name: c, defaultMode: 644, optional: true}}]}}
  volume-item-absolute: {spec: {volumes: [{name: v, configMap: {name: c, optional: true, items: [{key: a, path: /a}]}}]}}
  volume-item-backstep: {spec: {volumes: [{name: v, secret: {secretName: c, optional: true, items: [{key: a, path: ../a}]}}]}}
  volume-config-no-name: {spec: {volumes: [{name: v, configMap: {}}]}}
  volume-secret-no-name: {spec: {volumes: [{name: v, secret: {}}]}}
  volume-claim-no-name: {spec: {volumes: [{name: v, persistentVolumeClaim: {claimName: ""}}]}}
  volume-medium-lower: {spec: {volumes: [{name: v, emptyDir: {medium: memory}}]}, container: {volumeMounts: [{name: v, mountPath: /a}]}}
  volume-medium-huge: {spec: {volumes: [{name: v, emptyDir: {medium: HugePages}}]}, container: {volumeMounts: [{name: v, mountPath: /a}]}}
  volume-size-negative: {spec: {volumes: [{name: v, emptyDir: {sizeLimit: "-1"}}]}}
  volume-host-bad-type: {spec: {volumes: [{name: v, hostPath: {path: /srv/data, type: directory}}]}}
  volume-host-empty: {spec: {volumes: [{name: v, hostPath: {path: ""}}]}}
  volume-host-relative: {spec: {volumes: [{name: v, hostPath: {path: data}}]}, container: {volumeMounts: [{name: v, mountPath: /a}]}}
  volume-downward-no-container: {spec: {volumes: [{name: v, downwardAPI: {items: [{path: a, resourceFieldRef: {resource: limits.cpu}}]}}]}}
  volume-downward-bad-container: {spec: {volumes: [{name: v, downwardAPI: {items: [{path: a, resourceFieldRef: {containerName: zz, resource: limits.cpu}}]}}]}, container: {volumeMounts: [{name: v, mountPath: /a}]}}
  volume-downward-node-name: {spec: {volumes: [{name: v, downwardAPI: {items: [{path: a, fieldRef: {fieldPath: spec.nodeName}}]}}]}}
  volume-projected-conflict: {spec: {volumes: [{name: v, projected: {sources: [{configMap: {name: c, optional: true, items: [{key: a, path: a}]}}, {secret: {name: c, optional: true, items: [{key: a, path: a}]}}]}}]}}
  volume-token-short: {spec: {serviceAccountName: default, volumes: [{name: v, projected: {sources: [{serviceAccountToken: {path: t, expirationSeconds: 60}}]}}]}}
  device-on-empty-dir: {spec: {volumes: [{name: v, emptyDir: {}}]}, container: {volumeDevices: [{name: v, devicePath: /dev/x}]}}
  resources-negative: {container: {resources: {requests: {cpu: "-1"}}}}
  resources-unknown: {container: {resources: {limits: {gpu: "1"}}}}
  resources-caps: {container: {resources: {limits: {CPU: "1"}}}}
  resources-gpu-request-only: {container: {resources: {requests: {example.com/gpu: "1"}}}}
  resources-gpu-fraction: {container: {resources: {limits: {example.com/gpu: 500m}}}}
  resources-memory-milli: {container: {resources: {limits: {memory: 128m}}}}
  resources-huge-alone: {container: {resources: {limits: {hugepages-2Mi: 2Mi}}}}
  resources-storage: {container: {resources: {requests: {storage: 1Gi}}}}
  resources-claim-missing: {container: {resources: {claims: [{name: gpu}]}}}
  resize-policy-never: {spec: {restartPolicy: Never}, container: {resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]}}
  user-negative: {container: {securityContext: {runAsUser: -1}}}
  user-huge: {spec: {securityContext: {fsGroup: 4294967294}}}
  sys-admin-no-escalation: {container: {securityContext: {allowPrivilegeEscalation: false, capabilities: {add: [CAP_SYS_ADMIN]}}}}
  fs-policy-bad: {spec: {securityContext: {fsGroupChangePolicy: always}}}
  seccomp-bad-type: {spec: {securityContext: {seccompProfile: {type: runtime/default}}}}
  seccomp-default-with-file: {spec: {securityContext: {seccompProfile: {type: RuntimeDefault, localhostProfile: a}}}}
  apparmor-unknown-container: {metadata: {annotations: {container.apparmor.security.beta.kubernetes.io/zz: unconfined}}}
  alias-bad-ip: {spec: {hostAliases: [{ip: nope, hostnames: [a]}]}}
  alias-upper: {spec: {hostAliases: [{ip: 10.0.0.1, hostnames: [A_b]}]}}
  dns-bad-policy: {spec: {dnsPolicy: clusterFirst}}
  dns-bad-server: {spec: {dnsConfig: {nameservers: [dns.example]}}}
  dns-option-no-name: {spec: {dnsConfig: {options: [{value: "1"}]}}}
  subdomain-dotted: {spec: {subdomain: a.b}}
  account-upper: {spec: {serviceAccountName: Builder}}
  toleration-seconds-no-effect: {spec: {tolerations: [{key: a, operator: Exists, tolerationSeconds: 5}]}}
  toleration-empty-key-equal: {spec: {tolerations: [{value: a}]}}
  toleration-bad-effect: {spec: {tolerations: [{key: a, operator: Exists, effect: noSchedule}]}}
  selector-bad-value: {spec: {nodeSelector: {a: "b c"}}}
  affinity-weight-zero: {spec: {affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 0, preference: {}}]}}}}
  anti-affinity-no-topology: {spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {}, topologyKey: ""}]}}}}
  spread-zero-skew: {spec: {topologySpreadConstraints: [{maxSkew: 0, topologyKey: zone, whenUnsatisfiable: DoNotSchedule}]}}
  gates-with-node: {spec: {schedulingGates: [{name: example.com/a}]}}
  readiness-gate-bad: {spec: {readinessGates: [{conditionType: "a b"}]}}
  priority-by-hand: {spec: {priority: 5}}
  priority-missing-class: {spec: {priorityClassName: nope}}
  ephemeral-at-create: {spec: {ephemeralContainers: [{name: d, image: app}]}}
  container-dup: {spec: {initContainers: [{name: app}]}}
  container-upper: {spec: {containers: [{name: App}]}}
  container-restart-never: {container: {restartPolicy: Never}}
  init-restart-on-failure: {spec: {initContainers: [{name: i, restartPolicy: OnFailure}]}}
  termination-policy-bad: {container: {terminationMessagePolicy: file}}
  host-process-on-linux: {spec: {hostNetwork: true, securityContext: {windowsOptions: {hostProcess: true}}}}
  pull-secret-missing: {spec: {imagePullSecrets: [{name: nope}]}}
  bandwidth-bad: {metadata: {annotations: {kubernetes.io/ingress-bandwidth: fast}}}
  deletion-cost-bad: {metadata: {annotations: {controller.kubernetes.io/pod-deletion-cost: high}}}
  probe-negative: {container: {readinessProbe: {exec: {command: [x]}, periodSeconds: -1}}}
  probe-no-command: {container: {startupProbe: {exec: {}}}}
  probe-readiness-grace: {container: {readinessProbe: {exec: {command: [x]}, terminationGracePeriodSeconds: 5}}}
  probe-zero-grace: {container: {livenessProbe: {exec: {command: [x]}, terminationGracePeriodSeconds: 0}}}
  hook-sleep-whole-grace: {container: {lifecycle: {preStop: {sleep: {seconds: 30}}}}}
  spread-no-action: {spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone}]}}
  spread-and-preferences: {spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}], affinity: {podAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100, podAffinityTerm: {topologyKey: zone}}]}}}}
  volume-downward-one-label: {spec: {volumes: [{name: v, downwardAPI: {items: [{path: a, fieldRef: {fieldPath: "metadata.labels['a']"}}]}}]}}
  volume-item-no-path: {spec: {volumes: [{name: v, configMap: {name: c, items: [{key: a}]}}]}}
  volume-item-mode: {spec: {volumes: [{name: v, secret: {secretName: c, items: [{key: a, path: a, mode: 755}]}}]}}
