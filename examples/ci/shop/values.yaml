gateway:
  # The pool that the gateway is pinned to, if any.
  pool: ""
  backlog: 4096
