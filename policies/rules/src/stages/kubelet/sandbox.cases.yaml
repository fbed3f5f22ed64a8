case: a stored pod whose RuntimeClass is gone
spec: "runtimeClassName: vm"
running: true
run: check --complete
outcome: sandbox-error
findings: [{is: error runtime-class-deleted, field: spec.runtimeClassName, effect: runs now, fix: Create the RuntimeClass again}]
