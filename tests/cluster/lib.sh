# shellcheck shell=bash
# What the scripts that run inside `up` share.
export HELM_CACHE_HOME=$CLUSTER_DIR/helm HELM_CONFIG_HOME=$CLUSTER_DIR/helm HELM_DATA_HOME=$CLUSTER_DIR/helm

fail() {
  echo "FAILED: $*" >&2
  kubectl get pods --all-namespaces -o wide >&2 || true
  kubectl -n podfate get events >&2 || true
  kubectl -n podfate logs -l app.kubernetes.io/name=podfate --tail=40 >&2 || true
  exit 1
}

eventually() { # WHAT COMMAND...
  local deadline=$((SECONDS + 180))
  until "${@:2}" >"$CLUSTER_DIR/last" 2>&1; do
    [ "$SECONDS" -lt "$deadline" ] || fail "gave up waiting until $1: $(cat "$CLUSTER_DIR/last")"
    sleep 0.5
  done
}

# Succeeds if COMMAND exits with STATUS and its whole output matches the glob PATTERN.
gives() { # STATUS PATTERN COMMAND...
  local status=0 output
  output=$("${@:3}" 2>&1) || status=$?
  echo "$output"
  # shellcheck disable=SC2053
  [[ $status == "$1" && $output == $2 ]]
}

expect() { # WHAT STATUS PATTERN COMMAND...
  echo "--- $1"
  gives "${@:2}" || fail "$1"
}

# EXTRA is further fields of the pod's spec, each followed by a comma.
pod() { # NAMESPACE NAME EXTRA [FLAG...]
  kubectl -n "$1" apply -f - "${@:4}" <<END
apiVersion: v1
kind: Pod
metadata: {name: $2}
spec: {$3 containers: [{name: app, image: "$TEST_IMAGE"}]}
END
}
