# Where podfate is known to differ from the cluster. ../README.md describes the keys.
controller-without-its-token: {result: silent pass, why: only the program knows that it needs the token}
seccomp-file-in-other-folder: {result: silent pass, why: no file says which profiles the node has}
sidecar-probe-waits-for-main: {result: silent pass, why: only the programs know which of them serves the port}
two-containers-bind-one-port: {result: silent pass, why: only the programs know which port they bind}
