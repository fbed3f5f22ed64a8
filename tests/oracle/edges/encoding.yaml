# Not for older kubelets: they send this text, and the fake runtime cannot read it.
topic: container/text
scenarios:
  dollar-before-accent: {container: {env: [{name: PRICE, value: "5$é"}]}}
  dollar-before-accent-in-args: {container: {args: ["$€"]}}
  dollar-before-accent-replaced: {container: {env: [{name: PRICE, value: "$é"}, {name: PRICE, value: "5"}]}}
  accent-after-escape-or-in-reference: {container: {env: [{name: A, value: "$$é $($é) $(é"}]}}
  binary-secret:
    objects: [{apiVersion: v1, kind: Secret, metadata: {name: keys}, data: {RAW: "//4="}}]
    container: {env: [{name: RAW, valueFrom: {secretKeyRef: {name: keys, key: RAW}}}]}
