# The servers and systems that users have. They move on without us, so no release waits for these.
name: Upstream

on:
  push:
    branches: [main]
  schedule:
    - cron: "47 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  server:
    name: Every verb on ${{ matrix.kind }} ${{ matrix.series }}, with the current tea
    strategy:
      fail-fast: false
      matrix:
        include:
          - { kind: gitea, series: latest }
          - { kind: forgejo, series: latest }
          # The long-term release.
          - { kind: forgejo, series: "15" }
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: |
          scripts/fetch-tea "$RUNNER_TEMP/tea"
          echo "$RUNNER_TEMP/tea" >>"$GITHUB_PATH"
          server=$(scripts/fetch-server "$KIND" "$SERIES" "$RUNNER_TEMP/server")
          echo "TEA_AXI_TEST_SERVER=$server" >>"$GITHUB_ENV"
        env:
          KIND: ${{ matrix.kind }}
          SERIES: ${{ matrix.series }}
      - run: scripts/test tests/sweeps/scenarios_test.ts tests/tea/keyring_test.ts

  demo:
    name: The demo on ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, windows-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: v2.x
      - run: |
          scripts/fetch-tea "$RUNNER_TEMP/tea"
          echo "$RUNNER_TEMP/tea" >>"$GITHUB_PATH"
          server=$(scripts/fetch-server gitea latest "$RUNNER_TEMP/server")
          echo "TEA_AXI_TEST_SERVER=$server" >>"$GITHUB_ENV"
      - run: deno run --quiet --allow-all scripts/lib/demo.ts
