case: old kubelets lose a HostProcess flag that only containers set
spec: |
  hostNetwork: true
  securityContext: <pod>
  containers: [{name: app, image: app, securityContext: {windowsOptions: {hostProcess: true}}}]  # <-
node: {os: windows, version: <version>}
run: explain
each: {pod: "{}", flag: true}
answer: {sandbox.config.windows.securityContext.hostProcess: <flag>}
rows:
  - each: {version: [v1.23.9, v1.24.3], flag: null}
    findings:
      - {is: warning host-process-ignored, field: "spec.containers[0].securityContext.windowsOptions.hostProcess", fix: pod's securityContext}
  - each: {version: [v1.23.10, v1.24.4, v1.25.0]}
  - each: {version: v1.24.3, pod: "{windowsOptions: {runAsUserName: ContainerUser}}"}
---
case: settings that Windows passes over
spec: |
  nodeSelector: {kubernetes.io/os: windows}
  <setting>  # <-
verdict: degraded
rows:
  - each: {setting: "securityContext: {runAsUser: 0}"}
    findings: [{is: warning linux-setting-ignored, field: spec.securityContext.runAsUser, fix: Remove it}]
  - each: {setting: "hostNetwork: true"}
    findings: [{is: warning windows-host-network-ignored, field: spec.hostNetwork, fix: HostProcess}]
  - each: {setting: "securityContext: {sysctls: [{name: net.ipv4.tcp_syncookies, value: '1'}]}"}
    verdict: fails
    findings: [{is: error sysctl-forbidden, fix: Windows has no sysctls}]
---
case: a workload that names no OS is unknown on Windows until its image is known
pools: {linux: {}, windows: {os: windows}}
rows:
  - {verdict: unknown, starts: {linux: true, windows: null}, findings: [{is: unknown os-unspecified, fact: image-platforms}]}
  - {spec: "nodeSelector: {kubernetes.io/os: windows}", verdict: runs}
  - objects:
      - apiVersion: podfate.dev/v1alpha1
        kind: ImageFacts
        metadata: {name: "app:1"}
        spec: {indexed: true, platforms: [{os: linux, architecture: amd64, cmd: [/app]}, {os: windows, architecture: amd64, cmd: [app]}]}
    verdict: runs
    findings: [{is: note os-unspecified, fix: Taint the Windows nodes}]
  - objects:
      - {apiVersion: podfate.dev/v1alpha1, kind: ImageFacts, metadata: {name: "app:1"}, spec: {platforms: [{os: linux, architecture: amd64, cmd: [/app]}]}}
    verdict: fails-somewhere
    findings: [{is: error image-platform-mismatch, pools: [windows]}]
