# Where podfate is known to differ from the cluster. ../README.md describes the keys.
chown-of-host-folder-to-self: {result: silent pass, why: no file says who owns the node's folder}
image-script-writes-to-sealed-root: {result: silent pass, why: only the image's own script knows where it writes}
set-name-of-fifty-three: {result: warned, why: it hangs on the length of a hash that only the controller computes}
