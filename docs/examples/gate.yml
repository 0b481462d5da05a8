# Copy to .github/workflows/. It gates the tools.yaml that `callgauge init` wrote at the root of the
# repository. Replace OWNER/callgauge@REF with the repository and the commit that you take callgauge
# from, here and in the cache key.
name: Tool calls

on:
  pull_request:
  # A pull request finds only the caches of its base branch, which a push fills.
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read
  # For the comment. A fork's pull request does not get it, and has the job's summary alone.
  pull-requests: write

# An older job must not write the comment last.
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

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

      # Makes the `command` of tools.yaml work. Add what else your server needs.
      - id: server
        name: Install the server
        run: |
          if [ -f pyproject.toml ] || [ -f requirements.txt ]; then
            python3 -m venv .venv
            echo "$PWD/.venv/bin" >> "$GITHUB_PATH"
          fi
          if [ -f requirements.txt ]; then .venv/bin/pip install -r requirements.txt; fi
          if [ -f uv.lock ] || grep -qE 'command: *"?uvx?\b' tools.yaml; then pipx install uv; fi
          if [ -f uv.lock ]; then
            uv sync
          elif [ -f pyproject.toml ] && grep -qE '^\[(project|build-system)\]' pyproject.toml; then
            .venv/bin/pip install .
          fi
          if [ -f package.json ]; then npm install; npm run build --if-present; fi
          if [ -f Cargo.toml ]; then cargo install --path . --target-dir target; fi
          if [ -f go.mod ]; then GOBIN="$HOME/.local/bin" go install ./...; fi

      # Only for a REF that is no release, which the action has to compile.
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
          baseline: baseline.jsonl

      # Commit this run as baseline.jsonl to accept its results.
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.callgauge.outputs.run != '' }}
        with:
          name: callgauge-run
          path: ${{ steps.callgauge.outputs.run }}
