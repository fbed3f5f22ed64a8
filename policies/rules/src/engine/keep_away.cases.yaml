case: a failure on some pools gives the selector for the others
spec: "securityContext: {appArmorProfile: {type: RuntimeDefault}}"
verdict: fails-somewhere
rows:
  - pools:
      has: {labels: {a: x, pool: has}, facts: {appArmor: true}}
      lacks: {labels: {a: z, pool: lacks}, facts: {appArmor: false}}
    findings: [{is: error apparmor-unenforceable, pools: [lacks], fix: 'with `nodeSelector: {pool: "has"}`'}]
  - pools:
      has: {labels: {pool: has}, facts: {appArmor: true}}
      too: {labels: {pool: too}, facts: {appArmor: true}}
      lacks: {labels: {pool: lacks}, facts: {appArmor: false}}
    findings: [{is: error apparmor-unenforceable, pools: [lacks], fix: '{key: pool, operator: In, values: ["has","too"]}'}]
  - pools:
      has: {facts: {appArmor: true}}
      lacks: {labels: {old: kernel}, facts: {appArmor: false}}
    findings: [{is: error apparmor-unenforceable, pools: [lacks], fix: '{key: old, operator: NotIn, values: ["kernel"]}'}]
