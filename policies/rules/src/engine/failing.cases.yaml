case: a certain failure on one pool outranks an unknown on another
spec: "securityContext: {appArmorProfile: {type: RuntimeDefault}}"
pools: {has: {facts: {appArmor: true}}, lacks: {facts: {appArmor: false}}, unsaid: {}}
verdict: fails-somewhere
outcome: {has: runs, lacks: rejected, unsaid: unknown}
findings: [{is: error apparmor-unenforceable, pools: [lacks]}, {is: unknown apparmor-unenforceable, pools: [unsaid]}]
