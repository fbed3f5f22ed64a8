# Uses the repository's own action on the example chart, which also lets actionlint check its inputs.
name: action

on:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  example:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - id: podfate
        uses: ./
        with:
          paths: examples/ci/shop
          args: |
            --cluster=examples/ci/fleet.yaml
            --set=gateway.pool=edge
          sarif-file: podfate.sarif
      - run: test '${{ steps.podfate.outputs.exit-code }}' = 0 && test -s podfate.sarif
