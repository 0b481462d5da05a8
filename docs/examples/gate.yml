# Copy to .github/workflows/. Replace OWNER/callgauge@REF with the repository and the commit that
# you take callgauge from, here and in the cache key.
name: Tool calls

on:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    services:
      ollama:
        # Pinned, because another version can give other replies.
        image: ollama/ollama:0.24.0
        ports: ["11434:11434"]
    steps:
      - uses: actions/checkout@v5

      # The action builds callgauge only when it is not on PATH.
      - uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/callgauge
          key: callgauge-${{ runner.os }}-REF

      - id: callgauge
        uses: OWNER/callgauge@REF
        with:
          scenarios: evals/tools.yaml
          models: granite4:350m
          variants: hardened
          run-args: --pull
          baseline: evals/baseline.jsonl

      # Commit this run as evals/baseline.jsonl to accept its results.
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.callgauge.outputs.run != '' }}
        with:
          name: callgauge-run
          path: ${{ steps.callgauge.outputs.run }}
