# Where podfate is known to differ from the cluster. ../README.md describes the keys.
device-with-enough-memory: {result: silent pass, why: the pod gets its device and the test cluster has no driver to prepare it}
list-last-of-lines: {result: other words, why: the recorded last line of the log is the one that echo wrote}
pinned-pod-claim-has-no-volume: {result: other stage, why: podfate counts a claim that stays unbound as the scheduler's}
pinned-pod-claim-waits: {result: other stage, why: podfate counts a claim that stays unbound as the scheduler's}
second-choice-of-device: {result: silent pass, why: the pod gets its device and the test cluster has no driver to prepare it}
two-devices-of-two: {result: silent pass, why: the pod gets its devices and the test cluster has no driver to prepare them}
