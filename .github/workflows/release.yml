# Drafts a release when a tag such as v0.1.0 is pushed.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  verify:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          # The tests take the components of earlier releases from the history.
          fetch-depth: 0
      - run: rustup update --no-self-update stable
      - run: .ci/release/check-tag "$GITHUB_REF_NAME"
      - run: cargo xtask policy --check
      - run: cargo xtask test

  # Each platform builds natively, because a cross-build cannot precompile the policy.
  archive:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable
      - run: .ci/release/archive target/dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: target/dist/

  draft:
    needs: [verify, archive]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable
      - uses: actions/download-artifact@v4
        with:
          path: target/dist
          merge-multiple: true
      - run: .ci/release/assets target/dist "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes target/dist/*
        env:
          GH_TOKEN: ${{ github.token }}
