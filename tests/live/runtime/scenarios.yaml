# What containerd, runc and the kernel refuse, kind by kind. ../README.md has the format.
# Recorded with APISERVER_GATES=ImageVolume=true KUBELET_GATES=ImageVolume=true.

shared:
  - &shell {bin/: {}, bin/busybox: {busybox: true}, bin/sh: {link: busybox}, bin/sleep: {link: busybox}, etc/: {}}
  - &sleeps {Env: [PATH=/bin], Cmd: [sleep, "3600"]}
  - &script "#!/bin/sh\nexec /bin/sleep 3600\n"
  - &passwd {text: "root:x:0:0::/:/bin/sh\nweb:x:1001:1001::/home/web:/bin/sh\n", mode: 0644}
  - &group {text: "root:x:0:\nweb:x:1001:\nops:x:2000:web\n", mode: 0644}
  - &dropped {capabilities: {drop: [ALL]}}
  - &hardened {<<: *dropped, allowPrivilegeEscalation: false, runAsUser: 1000}
  - &busybox {name: setup, image: "localhost/busybox:1"}
  - &sidecar {name: side, image: "localhost/busybox:1", restartPolicy: Always}
  - &tools {image: "localhost/tools:1"}
  - &settings {kind: ConfigMap, metadata: {name: settings},
               data: {app.conf: x, run.sh: *script, crlf.sh: "#!/bin/sh\r\nsleep 3600\r\n", bare.sh: "sleep 3600\n", bash.sh: "#!/bin/bash\nsleep 3600\n"}}
  - &hosts {kind: ConfigMap, metadata: {name: settings}, data: {hosts: x, hostname: x, resolv.conf: x}}
  - &login {kind: Secret, metadata: {name: login}, stringData: {password: example, run.sh: *script}}
  - &nul {kind: Secret, metadata: {name: key}, data: {nul: YQBi}}
  - &conf {name: conf, configMap: {name: settings}}
  - &runnable {name: conf, configMap: {name: settings, defaultMode: 0755}}
  - &secret {name: login, secret: {secretName: login}}
  - &scratch {name: data, emptyDir: {}}
  - &more {name: more, emptyDir: {}}
  - &atConf [{name: conf, mountPath: /conf}]
  - &claimSpec {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}
  - &disk {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /var/lib/disk, type: DirectoryOrCreate}}
  - &twice [{name: a, persistentVolumeClaim: {claimName: data}}, {name: b, persistentVolumeClaim: {claimName: data}}]
  - &a {name: A, value: "0123456789012345678901234567890123456789012345678901234567890123"}
  - &b {name: B, value: "$(A)$(A)$(A)$(A)$(A)$(A)$(A)$(A)$(A)$(A)$(A)$(A)$(A)$(A)$(A)$(A)"}
  - &c {name: C, value: "$(B)$(B)$(B)$(B)$(B)$(B)$(B)$(B)$(B)$(B)$(B)$(B)$(B)$(B)$(B)$(B)"}
  - &missing {exec: {command: [/bin/absent]}}

images:
  localhost/tools:1:
    config: {<<: *sleeps, Env: ["PATH=/usr/local/bin:/usr/bin:/bin"]}
    files:
      <<: *shell
      etc/passwd: *passwd
      etc/group: *group
      etc/app.conf: {text: x, mode: 0644}
      etc/link.conf: {link: app.conf}
      etc/app.d/: {}
      usr/bin/env: {link: /bin/busybox}
      usr/bin/plain: {text: *script, mode: 0644}
      usr/local/bin/sleep: {text: x, mode: 0644}
      opt/run.sh: {text: *script}
      opt/my app: {text: *script}
      opt/current: {link: ../opt}
      opt/dangling: {link: /opt/gone}
      opt/loop: {link: loop}
      opt/owner.sh: {text: *script, mode: 0744}
      opt/theirs: {elf: {}, mode: 0700, uid: 1001}
      opt/ops: {elf: {}, mode: 0750, gid: 2000}
      opt/web: {elf: {}, mode: 0750, gid: 1001}
      opt/roots: {elf: {}, mode: 0750}
      opt/unreadable.sh: {text: *script, mode: 0711}
      opt/unreadable: {elf: {}, mode: 0711}
      opt/bare.sh: {text: "sleep 3600\n"}
      opt/empty: {text: ""}
      opt/bom.sh: {text: "\uFEFF#!/bin/sh\nsleep 3600\n"}
      opt/bash.sh: {text: "#!/bin/bash\nsleep 3600\n"}
      opt/spaced.sh: {text: "#! /bin/sh -e\nexec /bin/sleep 3600\n"}
      opt/env.sh: {text: "#!/usr/bin/env sh\nexec /bin/sleep 3600\n"}
      opt/env-bash.sh: {text: "#!/usr/bin/env bash\nsleep 3600\n"}
      opt/env-crlf.sh: {text: "#!/usr/bin/env sh\r\nsleep 3600\r\n"}
      opt/option-crlf.sh: {text: "#!/bin/sh -e\r\nsleep 3600\r\n"}
      opt/body-crlf.sh: {text: "#!/bin/sh\nexec /bin/sleep 3600 #\r\n"}
      opt/blank-first.sh: {text: "\n#!/bin/sh\nsleep 3600\n"}
      opt/relative.sh: {text: "#!bin/sh\nexec /bin/sleep 3600\n"}
      opt/by-folder.sh: {text: "#!/bin\n"}
      opt/env-two-words.sh: {text: "#!/usr/bin/env sh -e\nexec /bin/sleep 3600\n"}
      opt/for-others: {elf: {}, mode: 0605}
      opt/app.conf: {link: /etc/app.conf}
      opt/conf.d: {link: /etc/app.d}
      opt/by-plain.sh: {text: "#!/usr/bin/plain\n"}
      opt/by-script.sh: {text: "#!/opt/run.sh\n"}
      opt/glibc: {elf: {loader: /lib64/ld-linux-x86-64.so.2}}
      opt/musl: {elf: {loader: /lib/ld-musl-x86_64.so.1}}
      opt/arm: {elf: {machine: arm64}}
      lib/ld-musl-x86_64.so.1: {elf: {address: 0x800000}}
      private/: {mode: 0700}
      private/app: {elf: {}}
      opt/net-admin: {elf: {}, capability: AQAAAgAQAAAAAAAAAAAAAAAAAAA=}
      opt/net-bind: {elf: {}, capability: AQAAAgAEAAAAAAAAAAAAAAAAAAA=}
      opt/net-admin-permitted: {elf: {}, capability: AAAAAgAQAAAAAAAAAAAAAAAAAAA=}
      opt/net-admin.sh: {text: *script, capability: AQAAAgAQAAAAAAAAAAAAAAAAAAA=}
  localhost/user-no-passwd:1: {config: {<<: *sleeps, User: web}, files: *shell}
  localhost/root-no-passwd:1: {config: {<<: *sleeps, User: root}, files: *shell}
  localhost/lost-user:1: {config: {<<: *sleeps, User: ghost}, files: {<<: *shell, etc/passwd: *passwd}}
  localhost/lost-group:1: {config: {<<: *sleeps, User: "web:ghosts"}, files: {<<: *shell, etc/passwd: *passwd, etc/group: *group}}
  localhost/uid-lost-group:1: {config: {<<: *sleeps, User: "1001:ghosts"}, files: {<<: *shell, etc/passwd: *passwd, etc/group: *group}}
  localhost/named-pair:1: {config: {<<: *sleeps, User: "web:ops"}, files: {<<: *shell, etc/passwd: *passwd, etc/group: *group}}
  localhost/numbered-pair:1: {config: {User: "1000:2000", Cmd: [/ops]}, files: {ops: {elf: {}, mode: 0750, gid: 2000}}}
  localhost/linked-passwd:1: {config: {<<: *sleeps, User: web}, files: {<<: *shell, store/passwd: *passwd, etc/passwd: {link: /store/passwd}}}
  localhost/no-path:1: {config: {Cmd: [sleep, "3600"]}, files: *shell}
  localhost/no-command:1: {config: {Env: [PATH=/bin]}, files: *shell}
  localhost/empty-entrypoint:1: {config: {<<: *sleeps, Entrypoint: [""]}, files: *shell}
  localhost/relative-dir:1: {config: {<<: *sleeps, WorkingDir: srv}, files: *shell}
  localhost/in-app:1: {config: {WorkingDir: /app, Entrypoint: [./server]}, files: {app/server: {elf: {}}}}
  localhost/arm-only:1: {architecture: arm64, config: *sleeps, files: *shell}
  localhost/mislabelled:1: {architecture: arm64, config: {Cmd: [/app]}, files: {app: {elf: {}}}}
  localhost/merged-usr:1:
    config: {Env: [PATH=/usr/bin], Cmd: [sleep, "3600"]}
    files: {usr/bin/busybox: {busybox: true}, usr/bin/sleep: {link: busybox}, bin: {link: usr/bin}, run/: {}, var/run: {link: ../run}}
  localhost/with-volume:1: {config: {<<: *sleeps, Volumes: {/data/db: {}}}, files: *shell}
  localhost/wrapped:1: {config: {<<: *sleeps, Entrypoint: [/entry.sh]}, files: {<<: *shell, entry.sh: {text: "#!/bin/sh\nexec sleep 3600\n"}}}
  localhost/shell-form:1: {config: {Entrypoint: [/bin/sh, -c, /app]}, files: {app: {elf: {}}}}
  localhost/closed-dir:1: {config: {<<: *sleeps, WorkingDir: /root}, files: {<<: *shell, root/: {mode: 0700}, root/app: {elf: {}}}}
  localhost/zero-user:1: {config: {<<: *sleeps, User: "0:1000"}, files: *shell}
  localhost/dir-is-file:1: {config: {<<: *sleeps, WorkingDir: /app}, files: {<<: *shell, app: {elf: {}}}}
  localhost/hosts-folder:1: {config: *sleeps, files: {<<: *shell, etc/hosts/: {}}}
  localhost/passwd-no-newline:1: {config: {<<: *sleeps, User: web}, files: {<<: *shell, etc/passwd: {text: "# users\n\n  web:x:1001:1001", mode: 0600}}}

scenarios:
  # ---- Users and groups ----
  - {name: group-on-pod-user-on-container, decidable: manifest, pod: {securityContext: {runAsGroup: 568}}, container: {securityContext: {runAsUser: 568}}}
  - {name: group-zero-without-user, decidable: manifest, pod: {securityContext: {runAsGroup: 0}}}
  - {name: ok-user-and-group, decidable: manifest, pod: {securityContext: {runAsUser: 568, runAsGroup: 568}}}
  - {name: ok-other-groups-without-user, decidable: manifest, pod: {securityContext: {fsGroup: 568, supplementalGroups: [569]}}}
  - {name: user-without-passwd, decidable: image-files, container: {image: "localhost/user-no-passwd:1"}}
  - {name: root-without-passwd, decidable: image-files, container: {image: "localhost/root-no-passwd:1"}}
  - {name: user-lost-in-init, decidable: image-files, pod: {initContainers: [{name: setup, image: "localhost/lost-user:1"}]}}
  - {name: user-only-in-mounted-passwd, decidable: image-files, pod: {volumes: [*conf]},
     objects: [{kind: ConfigMap, metadata: {name: settings}, data: {passwd: "ghost:x:7:7::/:/bin/sh\n"}}],
     container: {image: "localhost/lost-user:1", volumeMounts: [{name: conf, mountPath: /etc/passwd, subPath: passwd}]}}
  - {name: ok-lost-user-overridden, decidable: image-files, container: {image: "localhost/lost-user:1", securityContext: {runAsUser: 1000}}}
  - {name: group-not-in-image, decidable: image-files, container: {image: "localhost/lost-group:1"}}
  - {name: group-not-in-image-uid, decidable: image-files, container: {image: "localhost/uid-lost-group:1"}}
  - {name: ok-named-user-and-group, decidable: image-files, container: {image: "localhost/named-pair:1"}}
  - {name: ok-passwd-is-a-link, decidable: image-files, container: {image: "localhost/linked-passwd:1"}}
  - {name: image-group-is-dropped, decidable: image-files, container: {image: "localhost/numbered-pair:1", securityContext: *dropped}}
  - {name: non-root-named-pair, decidable: image-config, container: {image: "localhost/named-pair:1", securityContext: {runAsNonRoot: true}}}

  # ---- Limits ----
  - {name: memory-512-kibibytes, decidable: manifest, container: {resources: {limits: {memory: 512Ki}}}}
  - {name: memory-one-megabyte-in-init, decidable: manifest, pod: {initContainers: [{<<: *busybox, command: ["true"], resources: {limits: {memory: 1M}}}]}}
  - {name: memory-bytes-in-sidecar, decidable: manifest, pod: {initContainers: [{<<: *sidecar, resources: {limits: {memory: "512"}}}]}}
  - {name: memory-bytes-without-token, decidable: manifest, pod: {automountServiceAccountToken: false}, container: {resources: {limits: {memory: "512"}}}}
  - {name: memory-two-mebibytes, decidable: host, container: {resources: {limits: {memory: 2Mi}}}}
  - {name: ok-memory-request-in-millibytes, decidable: manifest, container: {resources: {requests: {memory: 128m}}}}
  - {name: cpu-gibibyte-in-sidecar, decidable: manifest, pod: {initContainers: [{<<: *sidecar, resources: {requests: {cpu: 10m}, limits: {cpu: 1Gi}}}]}}
  - {name: cpu-just-over-quota, decidable: manifest, container: {resources: {requests: {cpu: 10m}, limits: {cpu: "175921861"}}}}
  - {name: ok-cpu-100-mebibytes, decidable: manifest, container: {resources: {requests: {cpu: 10m}, limits: {cpu: 100Mi}}}}

  # ---- The working folder ----
  - {name: working-dir-dot-in-init, decidable: manifest, pod: {initContainers: [{<<: *busybox, command: ["true"], workingDir: ./}]}}
  - {name: working-dir-relative-in-image, decidable: image-config, container: {image: "localhost/relative-dir:1"}}
  - {name: ok-working-dir-overrides-image, decidable: image-config, container: {image: "localhost/relative-dir:1", workingDir: /srv}}
  - {name: working-dir-is-a-file, decidable: image-files, container: {<<: *tools, workingDir: /etc/app.conf}}
  - {name: working-dir-below-a-file, decidable: image-files, container: {<<: *tools, workingDir: /etc/app.conf/x}}
  - {name: working-dir-in-config-volume, decidable: objects, objects: [*settings], pod: {volumes: [*conf]}, container: {workingDir: /conf/work, volumeMounts: *atConf}}
  - {name: working-dir-is-a-key, decidable: objects, objects: [*settings], pod: {volumes: [*conf]}, container: {workingDir: /conf/app.conf, volumeMounts: *atConf}}
  - {name: ok-working-dir-read-only-root, decidable: manifest, container: {workingDir: /srv/new, securityContext: {<<: *hardened, readOnlyRootFilesystem: true}}}
  - {name: working-dir-moves-entrypoint, decidable: image-files, container: {image: "localhost/in-app:1", workingDir: /srv}}
  - {name: ok-relative-entrypoint, decidable: image-files, container: {image: "localhost/in-app:1"}}

  # ---- Finding the command ----
  - {name: one-string-with-path, decidable: manifest, container: {command: ["/bin/sh -c 'sleep 3600'"]}}
  - {name: one-string-in-args, decidable: image-config, container: {args: [sleep 3600]}}
  - {name: one-string-in-sidecar, decidable: manifest, pod: {initContainers: [{<<: *sidecar, command: [sleep 3600]}]}}
  - {name: ok-space-in-file-name, decidable: image-files, container: {<<: *tools, command: [/opt/my app]}}
  - {name: command-empty, decidable: manifest, container: {command: [""]}}
  - {name: ok-entrypoint-empty-in-image, decidable: image-config, container: {image: "localhost/empty-entrypoint:1"}}
  - {name: no-command-in-init, decidable: image-config, pod: {initContainers: [{name: setup, image: "localhost/no-command:1"}]}}
  - {name: command-is-a-folder, decidable: image-files, container: {<<: *tools, command: [/opt]}}
  - {name: command-below-a-file, decidable: image-files, container: {<<: *tools, command: [/opt/run.sh/x]}}
  - {name: command-link-dangles, decidable: image-files, container: {<<: *tools, command: [/opt/dangling]}}
  - {name: command-link-loops, decidable: image-files, container: {<<: *tools, command: [/opt/loop]}}
  - {name: ok-command-through-links, decidable: image-files, container: {<<: *tools, command: [/opt/current/current/run.sh]}}
  - {name: ok-merged-usr, decidable: image-files, container: {image: "localhost/merged-usr:1", command: [/bin/sleep, "3600"]}}
  - {name: ok-path-passes-over-plain-file, decidable: image-files, container: *tools}
  - {name: path-has-only-plain-file, decidable: image-files, container: {<<: *tools, command: [plain]}}
  - {name: command-in-working-dir-not-on-path, decidable: image-files, container: {<<: *tools, workingDir: /opt, command: [run.sh]}}
  - {name: path-with-dot, decidable: image-files, container: {<<: *tools, workingDir: /opt, command: [run.sh], env: [{name: PATH, value: "/bin:."}]}}
  - {name: path-refers-to-itself, decidable: image-config, container: {env: [{name: PATH, value: "/opt:$(PATH)"}]}}
  - {name: ok-path-set-by-pod, decidable: image-files, container: {<<: *tools, command: [run.sh], env: [{name: PATH, value: /opt}]}}
  - {name: ok-path-from-config-map, decidable: image-files, objects: [{kind: ConfigMap, metadata: {name: settings}, data: {PATH: /opt}}],
     container: {<<: *tools, command: [run.sh], envFrom: [{configMapRef: {name: settings}}]}}
  - {name: ok-image-without-path, decidable: image-files, container: {image: "localhost/no-path:1"}}
  - {name: ok-command-from-variable, decidable: image-files, container: {<<: *tools, command: [$(HOME)/run.sh], env: [{name: HOME, value: /opt}]}}
  - {name: command-from-unset-variable, decidable: image-files, container: {<<: *tools, command: [$(APP)/run.sh], env: [{name: HOME, value: /opt}]}}

  # ---- Permission to run it ----
  - {name: ok-owner-only-with-default-capabilities, decidable: image-files, container: {<<: *tools, command: [/opt/owner.sh], securityContext: {runAsUser: 1000}}}
  - {name: ok-root-runs-anothers-file, decidable: image-files, container: {<<: *tools, command: [/opt/theirs]}}
  - {name: root-without-capabilities, decidable: image-files, container: {<<: *tools, command: [/opt/theirs], securityContext: *dropped}}
  - {name: ok-owner-runs-it, decidable: image-files, container: {<<: *tools, command: [/opt/theirs], securityContext: {<<: *hardened, runAsUser: 1001}}}
  - {name: not-in-the-files-group, decidable: image-files, container: {<<: *tools, command: [/opt/ops], securityContext: *hardened}}
  - {name: ok-group-from-fs-group, decidable: image-files, pod: {securityContext: {fsGroup: 2000}}, container: {<<: *tools, command: [/opt/ops], securityContext: *hardened}}
  - {name: ok-group-from-etc-group, decidable: image-files, container: {<<: *tools, command: [/opt/ops], securityContext: {<<: *hardened, runAsUser: 1001}}}
  - {name: strict-groups-drop-etc-group, decidable: image-files, pod: {securityContext: {supplementalGroupsPolicy: Strict}},
     container: {<<: *tools, command: [/opt/ops], securityContext: {<<: *hardened, runAsUser: 1001}}}
  - {name: ok-group-from-passwd, decidable: image-files, container: {<<: *tools, command: [/opt/web], securityContext: {<<: *hardened, runAsUser: 1001}}}
  - {name: ok-unknown-uid-has-group-zero, decidable: image-files, container: {<<: *tools, command: [/opt/roots], securityContext: *hardened}}
  - {name: run-as-group-leaves-group-zero, decidable: image-files, container: {<<: *tools, command: [/opt/roots], securityContext: {<<: *hardened, runAsGroup: 1000}}}
  - {name: folder-not-searchable, decidable: image-files, container: {<<: *tools, command: [/private/app], securityContext: *hardened}}
  - {name: ok-folder-with-default-capabilities, decidable: image-files, container: {<<: *tools, command: [/private/app], securityContext: {runAsUser: 1000}}}
  - {name: script-not-readable, decidable: image-files, container: {<<: *tools, command: [/opt/unreadable.sh], securityContext: {runAsUser: 1000}}}
  - {name: ok-program-not-readable, decidable: image-files, container: {<<: *tools, command: [/opt/unreadable], securityContext: *hardened}}

  # ---- What the kernel makes of the file ----
  - {name: script-without-first-line, decidable: image-files, container: {<<: *tools, command: [/opt/bare.sh]}}
  - {name: file-is-empty, decidable: image-files, container: {<<: *tools, command: [/opt/empty]}}
  - {name: script-with-byte-order-mark, decidable: image-files, container: {<<: *tools, command: [/opt/bom.sh]}}
  - {name: interpreter-absent, decidable: image-files, container: {<<: *tools, command: [/opt/bash.sh]}}
  - {name: interpreter-absent-in-init, decidable: image-files, pod: {initContainers: [{<<: *tools, name: setup, command: [/opt/bash.sh]}]}}
  - {name: interpreter-not-executable, decidable: image-files, container: {<<: *tools, command: [/opt/by-plain.sh]}}
  - {name: ok-interpreter-is-a-script, decidable: image-files, container: {<<: *tools, command: [/opt/by-script.sh]}}
  - {name: ok-interpreter-with-argument, decidable: image-files, container: {<<: *tools, command: [/opt/spaced.sh]}}
  - {name: ok-interpreter-through-env, decidable: image-files, container: {<<: *tools, command: [/opt/env.sh]}}
  - {name: env-finds-no-interpreter, decidable: image-files, container: {<<: *tools, command: [/opt/env-bash.sh]}}
  - {name: env-with-crlf, decidable: image-files, container: {<<: *tools, command: [/opt/env-crlf.sh]}}
  - {name: ok-bare-script-through-shell, decidable: image-files, container: {<<: *tools, command: [sh, /opt/bare.sh]}}
  - {name: loader-absent, decidable: image-files, container: {<<: *tools, command: [/opt/glibc]}}
  - {name: ok-loader-present, decidable: image-files, container: {<<: *tools, command: [/opt/musl]}}
  - {name: program-for-other-cpu, decidable: image-files, container: {<<: *tools, command: [/opt/arm]}}
  - {name: other-cpu-in-sidecar, decidable: image-config, pod: {initContainers: [{<<: *sidecar, image: "localhost/arm-only:1"}]}}
  - {name: ok-image-mislabelled, decidable: image-files, container: {image: "localhost/mislabelled:1"}}
  - {name: file-capability-not-default, decidable: image-files, container: {<<: *tools, command: [/opt/net-admin]}}
  - {name: file-capability-added-misspelt, decidable: image-files, container: {<<: *tools, command: [/opt/net-admin], securityContext: {capabilities: {add: [CAP_NET_ADMIN]}}}}
  - {name: file-capability-added-and-dropped, decidable: image-files,
     container: {<<: *tools, command: [/opt/net-bind], securityContext: {capabilities: {add: [NET_BIND_SERVICE], drop: [NET_BIND_SERVICE]}}}}
  - {name: ok-file-capability-lower-case, decidable: image-files, container: {<<: *tools, command: [/opt/net-admin], securityContext: {capabilities: {add: [net_admin]}}}}
  - {name: ok-file-capability-default, decidable: image-files, container: {<<: *tools, command: [/opt/net-bind], securityContext: {runAsUser: 1000, allowPrivilegeEscalation: false}}}
  - {name: ok-file-capability-not-effective, decidable: image-files, container: {<<: *tools, command: [/opt/net-admin-permitted]}}
  - {name: ok-file-capability-on-script, decidable: image-files, container: {<<: *tools, command: [/opt/net-admin.sh]}}

  # ---- Commands in volumes ----
  - {name: secret-script-not-executable, decidable: manifest, objects: [*login], pod: {volumes: [*secret]},
     container: {command: [/login/run.sh], volumeMounts: [{name: login, mountPath: /login}]}}
  - {name: sub-path-script-not-executable, decidable: manifest, objects: [*settings], pod: {volumes: [*conf]},
     container: {command: [/run.sh], volumeMounts: [{name: conf, mountPath: /run.sh, subPath: run.sh}]}}
  - {name: projected-script-in-init, decidable: manifest, objects: [*settings],
     pod: {volumes: [{name: conf, projected: {sources: [{configMap: {name: settings}}]}}], initContainers: [{<<: *busybox, command: [/conf/run.sh], volumeMounts: *atConf}]}}
  - {name: ok-item-mode-executable, decidable: manifest, objects: [*settings], container: {command: [/conf/bin/go], volumeMounts: *atConf},
     pod: {volumes: [{name: conf, configMap: {name: settings, items: [{key: run.sh, path: bin/go, mode: 0555}]}}]}}
  - {name: config-script-for-root-only, decidable: manifest, objects: [*settings], pod: {volumes: [{name: conf, configMap: {name: settings, defaultMode: 0744}}]},
     container: {command: [/conf/run.sh], volumeMounts: *atConf, securityContext: *hardened}}
  - {name: ok-config-script-for-fs-group, decidable: manifest, objects: [*settings],
     pod: {securityContext: {fsGroup: 5}, volumes: [{name: conf, configMap: {name: settings, defaultMode: 0550}}]},
     container: {command: [/conf/run.sh], volumeMounts: *atConf, securityContext: {<<: *hardened, runAsGroup: 1000}}}
  - {name: ok-config-script-through-shell, decidable: manifest, objects: [*settings], pod: {volumes: [*conf]}, container: {command: [sh, /conf/run.sh], volumeMounts: *atConf}}
  - {name: config-script-key-absent, decidable: objects, objects: [*settings], pod: {volumes: [*runnable]}, container: {command: [/conf/start.sh], volumeMounts: *atConf}}
  - {name: config-script-with-crlf, decidable: objects, objects: [*settings], pod: {volumes: [*runnable]}, container: {command: [/conf/crlf.sh], volumeMounts: *atConf}}
  - {name: config-script-without-first-line, decidable: objects, objects: [*settings], pod: {volumes: [*runnable]}, container: {command: [/conf/bare.sh], volumeMounts: *atConf}}
  - {name: config-script-needs-bash, decidable: image-files, objects: [*settings], pod: {volumes: [*runnable]}, container: {command: [/conf/bash.sh], volumeMounts: *atConf}}
  - {name: volume-hides-path, decidable: image-config, pod: {volumes: [*scratch]}, container: {volumeMounts: [{name: data, mountPath: /bin}]}}
  - {name: volume-hides-path-through-link, decidable: image-files, pod: {volumes: [*scratch]}, container: {image: "localhost/merged-usr:1", volumeMounts: [{name: data, mountPath: /bin}]}}
  - {name: volume-hides-loader, decidable: image-files, pod: {volumes: [*scratch]}, container: {<<: *tools, command: [/opt/musl], volumeMounts: [{name: data, mountPath: /lib}]}}
  - {name: config-hides-relative-entrypoint, decidable: image-config, objects: [*settings], pod: {volumes: [*conf]},
     container: {image: "localhost/in-app:1", volumeMounts: [{name: conf, mountPath: /app}]}}
  - {name: ok-init-writes-the-command, decidable: manifest, container: {command: [/data/sleep, "3600"], volumeMounts: [{name: data, mountPath: /data, readOnly: true}]},
     pod: {volumes: [*scratch], initContainers: [{<<: *busybox, command: [cp, /bin/busybox, /out/sleep], volumeMounts: [{name: data, mountPath: /out}]}]}}
  - {name: init-runs-before-the-writer, decidable: manifest, container: {volumeMounts: [{name: data, mountPath: /data}]},
     pod: {volumes: [*scratch], initContainers: [{<<: *busybox, command: [/data/tool], volumeMounts: [{name: data, mountPath: /data}]}]}}

  # ---- Mounts ----
  - {name: empty-dir-at-root-in-init, decidable: manifest, pod: {volumes: [*scratch], initContainers: [{<<: *busybox, command: ["true"], volumeMounts: [{name: data, mountPath: /}]}]}}
  - {name: volume-at-proc, decidable: manifest, pod: {volumes: [*scratch]}, container: {volumeMounts: [{name: data, mountPath: /proc}]}}
  - {name: ok-file-at-proc-meminfo, decidable: manifest, objects: [*settings], pod: {volumes: [*conf]}, container: {volumeMounts: [{name: conf, mountPath: /proc/meminfo, subPath: app.conf}]}}
  - {name: ok-volume-at-processes, decidable: manifest, pod: {volumes: [*scratch]}, container: {volumeMounts: [{name: data, mountPath: /processes}]}}
  - {name: volume-new-in-sys, decidable: host, pod: {volumes: [*scratch]}, container: {volumeMounts: [{name: data, mountPath: /sys/app}]}}
  - {name: inside-read-only-empty-dir, decidable: manifest, pod: {volumes: [*scratch, *more]},
     container: {volumeMounts: [{name: more, mountPath: /data/cache}, {name: data, mountPath: /data, readOnly: true}]}}
  - {name: ok-inside-writable-empty-dir, decidable: manifest, pod: {volumes: [*scratch, *more]}, container: {volumeMounts: [{name: data, mountPath: /data}, {name: more, mountPath: /data/cache}]}}
  - {name: ok-init-makes-the-mount-point, decidable: manifest, container: {volumeMounts: [{name: data, mountPath: /data, readOnly: true}, {name: more, mountPath: /data/cache}]},
     pod: {volumes: [*scratch, *more], initContainers: [{<<: *busybox, command: [mkdir, /data/cache], volumeMounts: [{name: data, mountPath: /data}]}]}}
  - {name: ok-own-sub-path-is-the-mount-point, decidable: manifest, pod: {volumes: [*scratch]},
     container: {volumeMounts: [{name: data, mountPath: /data, readOnly: true}, {name: data, mountPath: /data/cache, subPath: cache}]}}
  - {name: file-over-a-key, decidable: manifest, objects: [*settings, *login], pod: {volumes: [*conf, *secret]},
     container: {volumeMounts: [{name: conf, mountPath: /conf}, {name: login, mountPath: /conf/app.conf, subPath: password}]}}
  - {name: ok-folder-over-a-key, decidable: manifest, objects: [*settings], pod: {volumes: [*conf, *scratch]},
     container: {volumeMounts: [{name: conf, mountPath: /conf}, {name: data, mountPath: /conf/app.conf}]}}
  - {name: ok-file-inside-empty-dir, decidable: manifest, objects: [*login], pod: {volumes: [*scratch, *secret]},
     container: {volumeMounts: [{name: data, mountPath: /data}, {name: login, mountPath: /data/password, subPath: password}]}}
  - {name: inside-a-sub-path-folder, decidable: manifest, objects: [*settings],
     pod: {volumes: [*scratch, {name: conf, configMap: {name: settings, items: [{key: app.conf, path: d/app.conf}]}}]},
     container: {volumeMounts: [{name: conf, mountPath: /conf, subPath: d}, {name: data, mountPath: /conf/cache}]}}
  - {name: config-at-run-over-token, decidable: image-files, objects: [*settings], pod: {volumes: [*conf]},
     container: {image: "localhost/merged-usr:1", volumeMounts: [{name: conf, mountPath: /run}]}}
  - {name: ok-config-at-var-run, decidable: image-files, objects: [*settings], pod: {volumes: [*conf]},
     container: {image: "localhost/merged-usr:1", volumeMounts: [{name: conf, mountPath: /var/run}]}}
  - {name: ok-secret-at-run-secrets-no-link, decidable: image-files, objects: [*login], pod: {volumes: [*secret]}, container: {volumeMounts: [{name: login, mountPath: /run/secrets}]}}
  - {name: ok-folder-inside-token, decidable: manifest, pod: {volumes: [*scratch]},
     container: {volumeMounts: [{name: data, mountPath: /var/run/secrets/kubernetes.io/serviceaccount/extra}]}}
  - {name: file-inside-token, decidable: manifest, objects: [*login], pod: {volumes: [*secret]},
     container: {volumeMounts: [{name: login, mountPath: /var/run/secrets/kubernetes.io/serviceaccount/ca.crt, subPath: password}]}}
  - {name: ok-empty-dir-at-etc, decidable: manifest, pod: {volumes: [*scratch]}, container: {volumeMounts: [{name: data, mountPath: /etc}]}}
  - {name: ok-config-at-etc-with-the-keys, decidable: objects, objects: [*hosts], pod: {volumes: [*conf]}, container: {volumeMounts: [{name: conf, mountPath: /etc}]}}
  - {name: termination-log-in-config, decidable: objects, objects: [*settings], pod: {volumes: [*conf]}, container: {terminationMessagePath: /conf/end, volumeMounts: *atConf}}
  - {name: termination-log-onto-folder, decidable: image-files, container: {terminationMessagePath: /tmp}}
  - {name: image-volume-inside-read-only, decidable: image-config, pod: {volumes: [*scratch]},
     container: {image: "localhost/with-volume:1", volumeMounts: [{name: data, mountPath: /data, readOnly: true}]}}
  - {name: mount-below-image-file, decidable: image-files, pod: {volumes: [*scratch]}, container: {<<: *tools, volumeMounts: [{name: data, mountPath: /etc/app.conf/x}]}}
  - {name: empty-dir-sub-path-onto-file, decidable: image-files, pod: {volumes: [*scratch]}, container: {<<: *tools, volumeMounts: [{name: data, mountPath: /etc/app.conf, subPath: app.conf}]}}
  - {name: ok-init-makes-the-sub-path-file, decidable: image-files, container: {<<: *tools, volumeMounts: [{name: data, mountPath: /etc/app.conf, subPath: app.conf}]},
     pod: {volumes: [*scratch], initContainers: [{<<: *busybox, command: [touch, /data/app.conf], volumeMounts: [{name: data, mountPath: /data}]}]}}
  - {name: folder-onto-link-to-file, decidable: image-files, pod: {volumes: [*scratch]}, container: {<<: *tools, volumeMounts: [{name: data, mountPath: /etc/link.conf}]}}
  - {name: ok-folder-onto-dangling-link, decidable: image-files, pod: {volumes: [*scratch]}, container: {<<: *tools, volumeMounts: [{name: data, mountPath: /opt/dangling}]}}
  - {name: host-file-onto-folder, decidable: image-files, pod: {volumes: [{name: data, hostPath: {path: /var/lib/lock-file, type: FileOrCreate}}]},
     container: {<<: *tools, volumeMounts: [{name: data, mountPath: /etc/app.d}]}}
  - {name: ok-relative-mount-path, decidable: manifest, pod: {volumes: [*scratch]}, container: {volumeMounts: [{name: data, mountPath: data/}]}}
  - {name: claim-twice-across-containers, decidable: manifest, container: {volumeMounts: [{name: b, mountPath: /b}]},
     pod: {volumes: *twice, initContainers: [{<<: *busybox, command: ["true"], volumeMounts: [{name: a, mountPath: /a}]}]}, objects: [
      {kind: PersistentVolume, metadata: {name: across}, spec: {<<: *disk, storageClassName: across}},
      {kind: PersistentVolumeClaim, metadata: {name: data}, spec: {<<: *claimSpec, storageClassName: across}}]}
  - {name: ok-claim-twice-one-unused, decidable: manifest, pod: {volumes: *twice},
     container: {volumeMounts: [{name: a, mountPath: /a}, {name: a, mountPath: /b}]}, objects: [
      {kind: PersistentVolume, metadata: {name: unused}, spec: {<<: *disk, storageClassName: unused}},
      {kind: PersistentVolumeClaim, metadata: {name: data}, spec: {<<: *claimSpec, storageClassName: unused}}]}
  - {name: image-as-volume, decidable: node-fact, pod: {volumes: [{name: data, image: {reference: "localhost/tools:1"}}]}, container: {volumeMounts: [{name: data, mountPath: /data}]}}
  - {name: ok-image-volume-unmounted, decidable: node-fact, pod: {volumes: [{name: data, image: {reference: "localhost/tools:1"}}]}}

  # ---- The environment ----
  - {name: nul-in-value, decidable: manifest, container: {env: [{name: P, value: "a\0b"}]}}
  - {name: nul-in-argument, decidable: manifest, container: {command: [sleep, "36\000"]}}
  - {name: nul-from-secret-in-sidecar, decidable: objects, objects: [*nul], pod: {initContainers: [{<<: *sidecar, envFrom: [{secretRef: {name: key}}]}]}}
  - {name: ok-nul-overridden, decidable: objects, objects: [*nul], container: {envFrom: [{secretRef: {name: key}}], env: [{name: nul, value: x}]}}
  - {name: variable-of-128-kib, decidable: manifest, container: {env: [*a, *b, *c, {name: D, value: "$(C)$(C)$(C)$(C)$(C)$(C)$(C)$(C)"}]}}
  - {name: ok-variable-of-112-kib, decidable: manifest, container: {env: [*a, *b, *c, {name: D, value: "$(C)$(C)$(C)$(C)$(C)$(C)$(C)"}]}}
  - {name: argument-of-128-kib, decidable: manifest, container: {env: [*a, *b, *c], command: [sh, -c, sleep 3600, "$(C)$(C)$(C)$(C)$(C)$(C)$(C)$(C)"]}}

  # ---- Sysctls ----
  - {name: sysctl-word-for-number, decidable: manifest, pod: {securityContext: {sysctls: [{name: net.ipv4.tcp_syncookies, value: "true"}]}}}
  - {name: sysctl-with-unit, decidable: manifest, pod: {securityContext: {sysctls: [{name: net.ipv4.tcp_keepalive_time, value: 600s}]}}}
  - {name: sysctl-over-a-byte, decidable: manifest, pod: {securityContext: {sysctls: [{name: net.ipv4.tcp_keepalive_probes, value: "300"}]}}}
  - {name: sysctl-flag-of-two, decidable: manifest, pod: {securityContext: {sysctls: [{name: kernel.shm_rmid_forced, value: "2"}]}}}
  - {name: sysctl-range-reversed, decidable: manifest, pod: {securityContext: {sysctls: [{name: net.ipv4.ip_local_port_range, value: "60000 2000"}]}}}
  - {name: sysctl-port-too-high, decidable: manifest, pod: {securityContext: {sysctls: [{name: net/ipv4/ip_local_port_range, value: "2000 65536"}]}}}
  - {name: sysctl-unprivileged-above-range, decidable: manifest, pod: {securityContext: {sysctls: [{name: net.ipv4.ip_unprivileged_port_start, value: "40000"}]}}}
  - {name: sysctl-buffers-with-commas, decidable: manifest, pod: {securityContext: {sysctls: [{name: net.ipv4.tcp_rmem, value: "4096,87380,6291456"}]}}}
  - {name: sysctl-reserved-reversed, decidable: manifest, pod: {securityContext: {sysctls: [{name: net.ipv4.ip_local_reserved_ports, value: "9000-8000"}]}}}
  - {name: ok-sysctl-values, decidable: manifest, pod: {securityContext: {sysctls: [
      {name: net.ipv4.ip_local_reserved_ports, value: "8080-8090,9000"}, {name: net.ipv4.ping_group_range, value: "0 2147483647"},
      {name: net.ipv4.tcp_rmem, value: "4096\t87380  6291456"}, {name: net.ipv4.tcp_keepalive_time, value: "0x258"},
      {name: net.ipv4.ip_unprivileged_port_start, value: "0"}, {name: net.ipv4.tcp_fin_timeout, value: "30 seconds"}]}}}
  - {name: ok-sysctl-half-a-range, decidable: manifest, pod: {securityContext: {sysctls: [{name: net.ipv4.ip_local_port_range, value: "2000"}]}}}

  # ---- The log folder: NAMESPACE_NAME_UID, 256 and 255 bytes ----
  - {name: log-folder-too-long, decidable: manifest, kind: Pod, workloadName: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
  - {name: ok-log-folder-fits, decidable: manifest, kind: Pod, workloadName: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}

  # ---- Hooks and probes ----
  - {name: post-start-absent, decidable: image-files, container: {lifecycle: {postStart: *missing}}}
  - {name: post-start-one-string, decidable: manifest, container: {lifecycle: {postStart: {exec: {command: [echo hello]}}}}}
  - {name: post-start-script-in-sidecar, decidable: manifest, objects: [*settings],
     pod: {volumes: [*conf], initContainers: [{<<: *sidecar, volumeMounts: *atConf, lifecycle: {postStart: {exec: {command: [/conf/run.sh]}}}}]}}
  - {name: ok-post-start, decidable: image-files, container: {lifecycle: {postStart: {exec: {command: [echo, hello]}}}}}
  - {name: ok-pre-stop-absent, decidable: image-files, container: {lifecycle: {preStop: *missing}}}
  - {name: ok-readiness-command-absent, decidable: image-files, container: {readinessProbe: {<<: *missing, periodSeconds: 1}}}
  - {name: liveness-command-absent, decidable: image-files, container: {livenessProbe: {<<: *missing, periodSeconds: 1, failureThreshold: 1}}}
  - {name: startup-command-absent, decidable: image-files, container: {startupProbe: {<<: *missing, periodSeconds: 1, failureThreshold: 1}}}
  - {name: startup-command-absent-in-sidecar, decidable: image-files, pod: {initContainers: [{<<: *sidecar, startupProbe: {<<: *missing, periodSeconds: 2}}]}}
  - {name: liveness-script-with-crlf, decidable: objects, objects: [*settings], pod: {volumes: [*runnable]},
     container: {volumeMounts: *atConf, livenessProbe: {exec: {command: [/conf/crlf.sh]}, periodSeconds: 1, failureThreshold: 1}}}
  - {name: ok-probe-port-undeclared, decidable: manifest, container: {livenessProbe: {httpGet: {port: http}, periodSeconds: 1, failureThreshold: 1}}}
  - {name: startup-port-undeclared-in-sidecar, decidable: manifest, pod: {initContainers: [{<<: *sidecar, startupProbe: {tcpSocket: {port: http}, periodSeconds: 2}}]}}

  # ---- Less common forms of each kind ----
  - {name: script-option-with-crlf, decidable: image-files, container: {<<: *tools, command: [/opt/option-crlf.sh]}}
  - {name: ok-crlf-after-first-line, decidable: image-files, container: {<<: *tools, command: [/opt/body-crlf.sh]}}
  - {name: script-with-blank-first-line, decidable: image-files, container: {<<: *tools, command: [/opt/blank-first.sh]}}
  - {name: ok-relative-interpreter, decidable: image-files, container: {<<: *tools, command: [/opt/relative.sh]}}
  - {name: relative-interpreter-elsewhere, decidable: image-files, container: {<<: *tools, workingDir: /opt, command: [/opt/relative.sh]}}
  - {name: interpreter-is-a-folder, decidable: image-files, container: {<<: *tools, command: [/opt/by-folder.sh]}}
  - {name: env-with-two-words, decidable: image-files, container: {<<: *tools, command: [/opt/env-two-words.sh]}}
  - {name: owner-may-not-run, decidable: image-files, container: {<<: *tools, command: [/opt/for-others], securityContext: *dropped}}
  - {name: ok-others-may-run, decidable: image-files, container: {<<: *tools, command: [/opt/for-others], securityContext: {<<: *hardened, runAsGroup: 1000}}}
  - {name: command-with-trailing-slash, decidable: image-files, container: {<<: *tools, command: [/opt/run.sh/]}}
  - {name: command-with-trailing-space, decidable: manifest, container: {command: ["sleep ", "3600"]}}
  - {name: command-with-comma, decidable: image-files, container: {command: ["sleep,3600"]}}
  - {name: ok-command-with-dots, decidable: image-files, container: {<<: *tools, command: [/etc/../opt//./run.sh]}}
  - {name: command-dots-through-absent, decidable: image-files, container: {<<: *tools, command: [/gone/../opt/run.sh]}}
  - {name: command-is-a-builtin, decidable: image-files, container: {command: [exec, sleep, "3600"]}}
  - {name: command-is-a-device, decidable: image-files, container: {command: [/dev/null]}}
  - {name: empty-path, decidable: image-config, container: {env: [{name: PATH, value: ""}]}}
  - {name: ok-last-path-wins, decidable: image-files, container: {env: [{name: PATH, value: /opt}, {name: PATH, value: /bin}]}}
  - {name: ok-args-for-entrypoint, decidable: image-files, container: {image: "localhost/wrapped:1", args: [--port, "80"]}}
  - {name: flags-in-sidecar, decidable: image-config, pod: {initContainers: [{<<: *sidecar, args: [--port, "80"]}]}}
  - {name: shell-form-without-shell, decidable: image-files, container: {image: "localhost/shell-form:1"}}
  - {name: ok-shell-form-overridden, decidable: image-files, container: {image: "localhost/shell-form:1", command: [/app]}}
  - {name: key-replaces-entrypoint, decidable: image-config, objects: [*settings], pod: {volumes: [*conf]},
     container: {image: "localhost/wrapped:1", volumeMounts: [{name: conf, mountPath: /entry.sh, subPath: run.sh}]}}
  - {name: ok-key-replaces-entrypoint, decidable: image-files, objects: [*settings], pod: {volumes: [*runnable]},
     container: {image: "localhost/wrapped:1", volumeMounts: [{name: conf, mountPath: /entry.sh, subPath: run.sh}]}}
  - {name: sub-path-key-misspelt, decidable: image-files, objects: [*settings], pod: {volumes: [*runnable]},
     container: {image: "localhost/wrapped:1", volumeMounts: [{name: conf, mountPath: /entry.sh, subPath: entry.sh}]}}
  - {name: ok-config-script-on-path, decidable: image-files, objects: [*settings], pod: {volumes: [*runnable]},
     container: {<<: *tools, command: [run.sh], volumeMounts: [{name: conf, mountPath: /usr/local/bin}]}}
  - {name: config-mode-in-decimal, decidable: manifest, objects: [*settings], pod: {volumes: [{name: conf, configMap: {name: settings, defaultMode: 444}}]},
     container: {command: [/conf/run.sh], volumeMounts: *atConf, securityContext: {<<: *hardened, runAsGroup: 1000}}}
  - {name: config-script-unreadable, decidable: objects, objects: [*settings], pod: {volumes: [{name: conf, configMap: {name: settings, defaultMode: 0700}}]},
     container: {command: [/conf/run.sh], volumeMounts: *atConf, securityContext: {runAsUser: 1000}}}
  - {name: ok-config-script-in-sidecar, decidable: manifest, objects: [*settings],
     pod: {volumes: [*runnable], initContainers: [{<<: *sidecar, command: [/conf/run.sh], volumeMounts: *atConf}]}}
  - {name: downward-file-as-command, decidable: manifest, container: {command: [/conf/name], volumeMounts: *atConf},
     pod: {volumes: [{name: conf, downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}}]}}
  - {name: ok-closed-working-dir, decidable: image-files, container: {image: "localhost/closed-dir:1", securityContext: *hardened}}
  - {name: command-in-closed-working-dir, decidable: image-files, container: {image: "localhost/closed-dir:1", command: [./app], securityContext: *hardened}}
  - {name: image-working-dir-is-a-file, decidable: image-files, container: {image: "localhost/dir-is-file:1"}}
  - {name: working-dir-from-variable, decidable: manifest, container: {workingDir: $(HOME), env: [{name: HOME, value: /tmp}]}}
  - {name: ok-working-dir-in-empty-dir, decidable: manifest, pod: {volumes: [*scratch]}, container: {workingDir: /data/work, volumeMounts: [{name: data, mountPath: /data}]}}
  - {name: working-dir-in-proc, decidable: host, container: {workingDir: /proc/app}}
  - {name: ok-working-dir-is-a-link, decidable: image-files, container: {<<: *tools, workingDir: /opt/conf.d}}
  - {name: non-root-zero-with-group, decidable: image-config, container: {image: "localhost/zero-user:1", securityContext: {runAsNonRoot: true}}}
  - {name: ok-untidy-passwd, decidable: image-files, container: {image: "localhost/passwd-no-newline:1"}}
  - {name: lost-user-with-group, decidable: image-files, container: {image: "localhost/lost-user:1", securityContext: {runAsGroup: 1000}}}
  - {name: ok-group-on-sidecar, decidable: manifest, pod: {initContainers: [{<<: *sidecar, securityContext: {runAsGroup: 1000}}]}}
  - {name: ok-privileged-file-capability, decidable: image-files, container: {<<: *tools, command: [/opt/net-admin], securityContext: {capabilities: {add: [ALL]}}}}
  - {name: file-capability-in-init, decidable: image-files, pod: {initContainers: [{<<: *tools, name: setup, command: [/opt/net-bind], securityContext: *hardened}]}}
  - {name: ok-file-capability-added-back, decidable: image-files,
     container: {<<: *tools, command: [/opt/net-bind], securityContext: {<<: *hardened, capabilities: {drop: [ALL], add: [NET_BIND_SERVICE]}}}}
  - {name: hosts-is-a-folder, decidable: image-files, container: {image: "localhost/hosts-folder:1"}}
  - {name: folder-onto-hosts, decidable: manifest, pod: {volumes: [*scratch]}, container: {volumeMounts: [{name: data, mountPath: /etc/hosts}]}}
  - {name: ok-key-onto-resolver, decidable: manifest, objects: [*hosts], pod: {volumes: [*conf]},
     container: {volumeMounts: [{name: conf, mountPath: /etc/resolv.conf, subPath: resolv.conf}]}}
  - {name: key-onto-link-to-folder, decidable: image-files, objects: [*settings], pod: {volumes: [*conf]},
     container: {<<: *tools, volumeMounts: [{name: conf, mountPath: /opt/conf.d, subPath: app.conf}]}}
  - {name: ok-key-onto-link-to-file, decidable: image-files, objects: [*settings], pod: {volumes: [*conf]},
     container: {<<: *tools, volumeMounts: [{name: conf, mountPath: /opt/app.conf, subPath: app.conf}]}}
  - {name: mount-through-link-into-config, decidable: image-files, objects: [*settings], pod: {volumes: [*conf, *scratch]},
     container: {<<: *tools, volumeMounts: [{name: conf, mountPath: /etc/app.d}, {name: data, mountPath: /opt/conf.d/cache}]}}
  - {name: ok-secret-inside-config, decidable: manifest, objects: [*settings, *login], pod: {volumes: [*conf, *secret]},
     container: {volumeMounts: [{name: conf, mountPath: /conf}, {name: login, mountPath: /conf/private/login}]}}
  - {name: key-inside-secret-in-sidecar, decidable: manifest, objects: [*settings, *login], pod: {volumes: [*conf, *secret],
     initContainers: [{<<: *sidecar, volumeMounts: [{name: login, mountPath: /login}, {name: conf, mountPath: /login/app.conf, subPath: app.conf}]}]}}
  - {name: empty-dir-at-dev, decidable: manifest, pod: {volumes: [*scratch]}, container: {volumeMounts: [{name: data, mountPath: /dev}]}}
  - {name: config-at-dev, decidable: manifest, objects: [*settings], pod: {volumes: [*conf]}, container: {volumeMounts: [{name: conf, mountPath: /dev}]}}
  - {name: ok-memory-at-dev-shm, decidable: manifest, pod: {volumes: [{name: data, emptyDir: {medium: Memory}}]}, container: {volumeMounts: [{name: data, mountPath: /dev/shm}]}}
  - {name: folder-onto-dev-null, decidable: manifest, pod: {volumes: [*scratch]}, container: {volumeMounts: [{name: data, mountPath: /dev/null}]}}
  - {name: ok-empty-dir-at-sys, decidable: manifest, pod: {volumes: [*scratch]}, container: {volumeMounts: [{name: data, mountPath: /sys}]}}
  - {name: root-spelt-with-dots, decidable: manifest, pod: {volumes: [*scratch]}, container: {volumeMounts: [{name: data, mountPath: /tmp/..}]}}
  - {name: ok-read-only-var-without-token, decidable: manifest, pod: {automountServiceAccountToken: false, volumes: [*scratch]},
     container: {volumeMounts: [{name: data, mountPath: /var, readOnly: true}]}}
  - {name: termination-log-relative, decidable: manifest, container: {terminationMessagePath: end.log}}
  - {name: variables-of-over-2-mib, decidable: manifest, container: {env: [*a, *b, *c, {name: D, value: "$(C)$(C)$(C)$(C)$(C)$(C)$(C)"}],
     command: [sh, -c, sleep 3600, $(D), $(D), $(D), $(D), $(D), $(D), $(D), $(D), $(D), $(D), $(D), $(D), $(D), $(D), $(D), $(D), $(D), $(D), $(D)]}}
  - {name: ok-variables-of-1-mib, decidable: manifest, container: {env: [*a, *b, *c, {name: D, value: "$(C)$(C)$(C)$(C)$(C)$(C)$(C)"}],
     command: [sh, -c, sleep 3600, $(D), $(D), $(D), $(D), $(D), $(D), $(D), $(D)]}}
  - {name: sysctl-empty, decidable: manifest, pod: {securityContext: {sysctls: [{name: net.ipv4.tcp_syncookies, value: ""}]}}}
  - {name: sysctl-negative-port, decidable: manifest, pod: {securityContext: {sysctls: [{name: net.ipv4.ip_unprivileged_port_start, value: "-1"}]}}}
  - {name: sysctl-range-below-unprivileged, decidable: manifest, pod: {securityContext: {sysctls: [
      {name: net.ipv4.ip_unprivileged_port_start, value: "5000"}, {name: net.ipv4.ip_local_port_range, value: "2000 60000"}]}}}
  - {name: sysctl-range-from-zero, decidable: manifest, pod: {securityContext: {sysctls: [{name: net.ipv4.ip_local_port_range, value: "0 65535"}]}}}
  - {name: ok-sysctl-groups-reversed, decidable: manifest, pod: {securityContext: {sysctls: [{name: net.ipv4.ping_group_range, value: "1 0"}]}}}
  - {name: pod-level-memory-in-bytes, decidable: manifest, pod: {resources: {limits: {memory: "512"}}}}
  - {name: ok-memory-sixteen-mebibytes, decidable: manifest, pod: {initContainers: [{<<: *sidecar, resources: {limits: {memory: 16Mi}}}]}}
  - {name: post-start-port-undeclared, decidable: manifest, container: {lifecycle: {postStart: {httpGet: {port: http}}}}}
  - {name: post-start-without-first-line, decidable: image-files, container: {<<: *tools, lifecycle: {postStart: {exec: {command: [/opt/bare.sh]}}}}}
  - {name: ok-probe-written-by-the-container, decidable: image-files,
     container: {command: [sh, -c, "cp /bin/busybox /tmp/true; sleep 3600"], livenessProbe: {exec: {command: [/tmp/true]}, periodSeconds: 2}}}
