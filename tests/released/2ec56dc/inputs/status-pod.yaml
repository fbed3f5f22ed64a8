# A Job's pod that may write 1Gi, as `kubectl get pod -o yaml` shows it, cut short.
apiVersion: v1
kind: Pod
metadata:
  name: report
  namespace: default
  uid: 6f1d0c52-9a41-4e0b-8c55-0d6c3a7b2e19
spec:
  restartPolicy: Never
  containers:
    - name: build
      image: example.com/report:3
      resources:
        requests: {ephemeral-storage: 1Gi}
        limits: {ephemeral-storage: 1Gi}
status:
  phase: Running
  podIP: 10.244.1.7
  startTime: "2026-01-31T12:00:00Z"
  containerStatuses:
    - name: build
      containerID: containerd://9b23a34c9f5c
      state:
        running: {startedAt: "2026-01-31T12:00:02Z"}
