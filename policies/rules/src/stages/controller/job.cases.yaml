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
