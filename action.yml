name: podfate
description: Tells whether Kubernetes workloads will start on your fleet, and if not, who stops them and why.
branding: {icon: check-circle, color: blue}

inputs:
  paths:
    description: Manifests, charts and kustomizations, one path a line.
    default: .
  args:
    description: Further arguments of `podfate check`, one a line, such as `--cluster=fleet.yaml`.
    default: ""
  since:
    description: The git revision whose deployments count as running. On a pull request that is its base; `none` turns this off.
    default: ${{ github.event.pull_request.base.sha }}
  sarif-file:
    description: Where to write a SARIF report too.
    default: ""
  binary:
    description: A podfate that is installed already. Without it, the action builds its own version, with the Rust that this needs.
    default: ""

outputs:
  exit-code:
    description: 0 if nothing fails, 1 if something does, and 2 if the check could not run.
    value: ${{ steps.check.outputs.exit-code }}

runs:
  using: composite
  steps:
    - id: check
      shell: bash
      run: '"$GITHUB_ACTION_PATH/deploy/action/run"'
      # As variables, inputs are never read as shell code.
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_BINARY: ${{ inputs.binary }}
