case: an empty spec.resources decides the QoS class until 1.37
spec: "resources: {}\ncontainers: [{name: app, image: app, resources: {limits: {cpu: 1, memory: 1Gi}}}]\n"
run: explain --kubelet-version <version>
answer: {containers.app.linux.resources.oomScoreAdj: <score>}
rows: [{each: {version: v1.36.2, score: "1000"}}, {each: {version: v1.37.0, score: "-997"}}]
