# Where podfate is known to differ from the cluster. ../README.md describes the keys.
memory-bytes-without-token: {result: other words, why: podfate names the limit and does not quote runc}
pod-level-memory-in-bytes: {result: other stage, why: the kubelet fails at the token's volume before the runtime can}
post-start-absent: {result: other words, why: podfate gives the cause that the event leaves out}
post-start-one-string: {result: other words, why: podfate gives the cause that the event leaves out}
post-start-port-undeclared: {result: other stage, why: podfate names the kubelet and the status looks like a crash}
post-start-script-in-sidecar: {result: other words, why: podfate gives the cause that the event leaves out}
post-start-without-first-line: {result: other words, why: podfate gives the cause that the event leaves out}
script-option-with-crlf: {result: other words, why: podfate quotes only two words of the shell's message}
volume-new-in-sys: {result: silent pass, why: no file says what the node's /sys holds}
working-dir-in-proc: {result: silent pass, why: no file says what the node's /proc holds}
