name: callgauge
description: Run tool-calling scenarios on a local model, and fail the job when the results got worse

inputs:
  scenarios:
    description: Scenario files, folders, patterns or bundled names, one on each line
  models:
    description: Models to run, separated by spaces. Leave it out to gate `runs` alone
  variants:
    description: Variants to run and to gate, separated by spaces. All by default
  run-args:
    description: More arguments for `callgauge run`, separated by spaces, such as `--repeats 5`
  shard:
    description: "`I/N`: run one shard and gate nothing. A later job gates them all through `runs`"
  runs:
    description: Run files or patterns to gate, one on each line
  baseline:
    description: The baseline's run files or patterns, one on each line
  max-drop:
    description: How far a pass rate may fall below the baseline's. 0.05 by default
  min-pass-rate:
    description: The lowest pass rate allowed, from 0 to 1
  max-p95:
    description: The highest 95th percentile of latency allowed, such as `2s`

outputs:
  run:
    description: The path of the run file
    value: ${{ steps.run.outputs.file }}
  junit:
    description: The path of the verdict as JUnit XML
    value: ${{ steps.gate.outputs.junit }}
  exit-code:
    description: The gate's exit code. 0 passed, 1 failed, 2 bad input, 3 could not measure
    value: ${{ steps.gate.outputs.exit-code }}

# Inputs reach the shell through `env` alone: an expression in a script would run as code.
runs:
  using: composite
  steps:
    - id: install
      name: Install callgauge
      shell: bash
      env:
        SOURCE: ${{ github.action_path }}
        MODELS: ${{ inputs.models }}
      run: |
        if command -v callgauge; then exit 0; fi
        args=(--locked --path "$SOURCE")
        # The built-in model is most of the build time.
        [[ " $MODELS " =~ [[:space:]]builtin[[:space:]] ]] || args+=(--no-default-features)
        cargo install "${args[@]}"

    - id: run
      name: Run the scenarios
      if: inputs.models != ''
      shell: bash
      env:
        SCENARIOS: ${{ inputs.scenarios }}
        MODELS: ${{ inputs.models }}
        VARIANTS: ${{ inputs.variants }}
        RUN_ARGS: ${{ inputs.run-args }}
        SHARD: ${{ inputs.shard }}
      run: |
        # In a new folder, so that the file of an earlier run is never taken for this one's.
        file="$(mktemp -d "$RUNNER_TEMP/callgauge.XXXXXX")/run${SHARD:+-${SHARD%/*}}.jsonl"
        args=(--out "$file")
        set -f
        for model in $MODELS; do args+=(-m "$model"); done
        for variant in $VARIANTS; do args+=(--variant "$variant"); done
        for word in $RUN_ARGS; do args+=("$word"); done
        if [ -n "$SHARD" ]; then args+=(--shard "$SHARD"); fi
        args+=(--)
        set +f
        IFS=$'\n'
        for scenario in $SCENARIOS; do args+=("$scenario"); done
        echo "file=$file" >> "$GITHUB_OUTPUT"

        # What a model or a tool wrote must not be read as a workflow command.
        token="$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')"
        echo "::stop-commands::$token"
        code=0
        callgauge run "${args[@]}" 2>&1 || code=$?
        printf '\n::%s::\n' "$token"
        # Where trials ended in errors, it is for the gate to say whether they matter.
        if [ "$code" = 3 ] && [ -s "$file" ]; then code=0; fi
        exit "$code"

    - id: gate
      name: Gate the results
      if: inputs.shard == '' || inputs.models == ''
      shell: bash
      env:
        RUN: ${{ steps.run.outputs.file }}
        RUNS: ${{ inputs.runs }}
        BASELINE: ${{ inputs.baseline }}
        VARIANTS: ${{ inputs.variants }}
        MAX_DROP: ${{ inputs.max-drop }}
        MIN_PASS_RATE: ${{ inputs.min-pass-rate }}
        MAX_P95: ${{ inputs.max-p95 }}
      run: |
        if [ -z "$RUN$RUNS" ]; then
          echo "::error::callgauge has nothing to gate: set the input 'models' or 'runs'"
          exit 2
        fi
        folder="$(mktemp -d "$RUNNER_TEMP/callgauge.XXXXXX")"
        args=()
        set -f
        for variant in $VARIANTS; do args+=("--variant=$variant"); done
        if [ -n "$MAX_DROP" ]; then args+=("--max-drop=$MAX_DROP"); fi
        if [ -n "$MIN_PASS_RATE" ]; then args+=("--min-pass-rate=$MIN_PASS_RATE"); fi
        if [ -n "$MAX_P95" ]; then args+=("--max-p95=$MAX_P95"); fi
        set +f
        IFS=$'\n'
        for file in $BASELINE; do args+=("--baseline=$file"); done
        args+=(--)
        if [ -n "$RUN" ]; then args+=("$RUN"); fi
        for file in $RUNS; do args+=("$file"); done

        code=0
        callgauge gate "${args[@]}" || code=$?
        echo "exit-code=$code" >> "$GITHUB_OUTPUT"
        if [ "$code" = 2 ]; then
          echo "## callgauge gate: bad input; the step's log has the cause" >> "$GITHUB_STEP_SUMMARY"
        else
          callgauge gate --format markdown "${args[@]}" >> "$GITHUB_STEP_SUMMARY" || [ $? = "$code" ]
          callgauge gate --format junit --out "$folder/gate.xml" "${args[@]}" || [ $? = "$code" ]
          echo "junit=$folder/gate.xml" >> "$GITHUB_OUTPUT"
        fi
        exit "$code"
