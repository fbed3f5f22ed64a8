gateway:
  # The pool that the gateway is pinned to, if any.
  pool: ""
  backlog: 4096
invoices:
  # The user ID to run as, if not the image's own.
  user: ""
