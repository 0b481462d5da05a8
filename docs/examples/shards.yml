# Copy to .github/workflows/. Replace OWNER/callgauge@REF with the repository and the commit that
# you take callgauge from, here and in the cache keys.
name: Tool calls, in shards

on:
  pull_request:
  # A pull request finds only the caches of its base branch, which a push fills.
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read
  pull-requests: write

jobs:
  run:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    services:
      ollama:
        image: ollama/ollama:0.24.0
        ports: ["11434:11434"]
    steps:
      - uses: actions/checkout@v5
      # Install the server here, as in gate.yml.
      - uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/callgauge
          key: callgauge-${{ runner.os }}-REF
      - id: callgauge
        uses: OWNER/callgauge@REF
        with:
          scenarios: tools.yaml
          models: granite4:350m
          variants: current
          run-args: --pull
          baseline: baseline/*.jsonl
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ steps.callgauge.outputs.run }}
          overwrite: true

  gate:
    needs: run
    # GitHub counts a skipped job as a success, so this one runs even when a shard failed.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/callgauge
          key: callgauge-${{ runner.os }}-REF
      - uses: actions/download-artifact@v5
        with:
          pattern: shard-*
          merge-multiple: true
          path: shards
      - uses: OWNER/callgauge@REF
        with:
          runs: shards/*.jsonl
          baseline: baseline/*.jsonl
