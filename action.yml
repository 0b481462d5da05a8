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
    description: >-
      The baseline's run files or patterns, one on each line. Its replies are reused, and a pull
      request is compared with the base branch's copy
  max-drop:
    description: How far a pass rate may fall below the baseline's. 0.05 or one case by default
  accept-removed:
    description: "`true` passes a run that lacks cases which the baseline passed"
    default: "false"
  min-pass-rate:
    description: The lowest pass rate allowed, from 0 to 1
  max-p95:
    description: The highest 95th percentile of latency allowed, such as `2s`. No reply is then reused
  check:
    description: "`false` leaves out `callgauge check`"
    default: "true"
  comment:
    description: "`false` leaves out the comment on the pull request"
    default: "true"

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
        REPOSITORY: ${{ github.action_repository }}
        REF: ${{ github.action_ref }}
        MODELS: ${{ inputs.models }}
      run: |
        rm -f "$RUNNER_TEMP/callgauge-summary.md"
        if command -v callgauge; then exit 0; fi

        home="$GITHUB_SERVER_URL/$REPOSITORY"
        tag="v$(sed -n '/^version = /{s/.*"\(.*\)"/\1/p;q;}' "$SOURCE/Cargo.toml")"
        # A later commit has the same version and other code, so it may not take the release's binary.
        is_released() {
          [ -n "$REPOSITORY" ] && [ -n "$REF" ] || return
          [ "$REF" = "$tag" ] ||
            GIT_TERMINAL_PROMPT=0 git ls-remote "$home" "refs/tags/$tag" "refs/tags/$tag^{}" | cut -f1 | grep -xF -- "$REF"
        }
        case "$RUNNER_OS-$RUNNER_ARCH" in
          Linux-X64) name=callgauge-x86_64-unknown-linux-gnu ;;
          Linux-ARM64) name=callgauge-aarch64-unknown-linux-gnu ;;
          macOS-X64) name=callgauge-x86_64-apple-darwin ;;
          macOS-ARM64) name=callgauge-aarch64-apple-darwin ;;
          *) name="" ;;
        esac
        folder="$(mktemp -d "$RUNNER_TEMP/callgauge.XXXXXX")"
        fetch() { curl --silent --show-error --fail --location --retry 3 --output "$folder/$1" "$home/releases/download/$tag/$1"; }
        if [ -n "$name" ] && is_released && fetch "$name.tar.gz"; then
          if ! fetch "$name.sha256" || ! (cd "$folder" && shasum --algorithm 256 --check "$name.sha256"); then
            echo "::error::$name.tar.gz of $tag does not have its published checksum"
            exit 1
          fi
          tar -xzf "$folder/$name.tar.gz" -C "$folder" callgauge
          # It does not start on a system with an older C library.
          if "$folder/callgauge" --version; then
            echo "$folder" >> "$GITHUB_PATH"
            exit 0
          fi
        fi

        echo "::notice::no released binary of callgauge fits this commit and runner, so it is compiled"
        args=(--locked --path "$SOURCE")
        # The built-in model is most of the build time.
        [[ " $MODELS " =~ [[:space:]]builtin[[:space:]] ]] || args+=(--no-default-features)
        cargo install "${args[@]}"

    - id: base
      name: Fetch the base branch's baseline
      if: inputs.baseline != '' && github.base_ref != ''
      shell: bash
      env:
        BASELINE: ${{ inputs.baseline }}
        BASE_REF: ${{ github.base_ref }}
      run: |
        if ! git rev-parse --git-dir > /dev/null 2>&1; then
          echo "::warning::no repository is checked out here, so the baseline is taken as it is"
          exit 0
        fi
        depth=()
        if [ "$(git rev-parse --is-shallow-repository)" = true ]; then depth=(--depth=1); fi
        git fetch --quiet --no-tags "${depth[@]}" origin "refs/heads/$BASE_REF"

        folder="$(mktemp -d "$RUNNER_TEMP/callgauge.XXXXXX")"
        # An index of its own leaves the checkout as it is.
        export GIT_INDEX_FILE="$folder/index"
        git read-tree FETCH_HEAD
        set -f
        IFS=$'\n'
        for pattern in $BASELINE; do
          # A path outside the repository is in no branch.
          git ls-files -z -- ":(glob)$pattern" 2> /dev/null || true
        done | git checkout-index -z --stdin --force --prefix="$folder/base/"
        set +f
        [ -d "$folder/base" ] || exit 0
        echo "folder=$folder/base" >> "$GITHUB_OUTPUT"

        own=()
        for file in $BASELINE; do if [ -f "$file" ]; then own+=("$file"); fi; done
        mapfile -d '' base < <(find "$folder/base" -type f -print0)
        contents() { git hash-object --no-filters -- "$@" | sort; }
        if [ "${#own[@]}" = 0 ]; then
          echo "change=deleted" >> "$GITHUB_OUTPUT"
        elif [ "$(contents "${own[@]}")" != "$(contents "${base[@]}")" ]; then
          echo "change=renewed" >> "$GITHUB_OUTPUT"
        fi

    - id: check
      name: Check the scenarios
      if: inputs.models != '' && inputs.check != 'false'
      shell: bash
      env:
        SCENARIOS: ${{ inputs.scenarios }}
        VARIANTS: ${{ inputs.variants }}
      run: |
        args=()
        set -f
        for variant in $VARIANTS; do args+=("--variant=$variant"); done
        args+=(--)
        set +f
        IFS=$'\n'
        for scenario in $SCENARIOS; do args+=("$scenario"); done

        code=0
        said="$(callgauge check "${args[@]}" 2>&1)" || code=$?
        # What a server wrote must not be read as a workflow command.
        token="$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')"
        printf '::stop-commands::%s\n%s\n::%s::\n' "$token" "$said" "$token"
        # Exit 3 quotes a server's own log, which is not for a comment.
        if [ "$code" = 1 ] || [ "$code" = 2 ]; then
          # Indented, it is a block of code that nothing in it can end.
          said="$(sed -n 's/^/    /; 1,200p' <<< "${said//$'\r'/}")"
          printf '## The scenarios fail their check, so no model was asked\n\n%s\n' "${said:0:50000}" |
            tee -a "$GITHUB_STEP_SUMMARY" > "$RUNNER_TEMP/callgauge-summary.md"
        fi
        exit "$code"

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
        BASELINE: ${{ inputs.baseline }}
        BASE: ${{ steps.base.outputs.folder }}
        MAX_P95: ${{ inputs.max-p95 }}
      run: |
        # In a new folder, so that the file of an earlier run is never taken for this one's.
        file="$(mktemp -d "$RUNNER_TEMP/callgauge.XXXXXX")/run${SHARD:+-${SHARD%/*}}.jsonl"
        args=(--out "$file")
        set -f
        for model in $MODELS; do args+=(-m "$model"); done
        for variant in $VARIANTS; do args+=(--variant "$variant"); done
        for word in $RUN_ARGS; do args+=("$word"); done
        if [ -n "$SHARD" ]; then args+=(--shard "$SHARD"); fi
        set +f
        IFS=$'\n'
        # A pull request could put any reply into its own baseline, so the base branch's comes first.
        if [ -n "$BASE" ]; then BASELINE="$(find "$BASE" -type f)"; fi
        if [ -z "$MAX_P95" ] && [[ $RUN_ARGS != *--replay* ]]; then
          for old in $BASELINE; do if [ -f "$old" ]; then args+=("--reuse=$old"); fi; done
        fi
        args+=(--)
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
        BASE: ${{ steps.base.outputs.folder }}
        CHANGE: ${{ steps.base.outputs.change }}
        MAX_DROP: ${{ inputs.max-drop }}
        ACCEPT_REMOVED: ${{ inputs.accept-removed }}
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
        if [ "$ACCEPT_REMOVED" = true ]; then args+=(--accept-removed); fi
        if [ -n "$MIN_PASS_RATE" ]; then args+=("--min-pass-rate=$MIN_PASS_RATE"); fi
        if [ -n "$MAX_P95" ]; then args+=("--max-p95=$MAX_P95"); fi
        set +f
        IFS=$'\n'
        case "$CHANGE" in
          deleted) BASELINE="$(find "$BASE" -type f)" ;;
          renewed) mapfile -t old < <(find "$BASE" -type f); args+=("${old[@]/#/--old-baseline=}") ;;
        esac
        for file in $BASELINE; do args+=("--baseline=$file"); done
        args+=(--)
        if [ -n "$RUN" ]; then args+=("$RUN"); fi
        for file in $RUNS; do args+=("$file"); done

        code=0
        callgauge gate "${args[@]}" || code=$?
        echo "exit-code=$code" >> "$GITHUB_OUTPUT"
        if [ "$code" = 2 ]; then
          page="## The gate could not start"$'\n\n'"The step's log has the cause."
          page+=" If there is no baseline yet, commit this job's run as the baseline."
        else
          page="$(callgauge gate --format markdown "${args[@]}")" || [ $? = "$code" ]
          callgauge gate --format junit --out "$folder/gate.xml" "${args[@]}" || [ $? = "$code" ]
          echo "junit=$folder/gate.xml" >> "$GITHUB_OUTPUT"
          # Its commands are for a reviewer, who has no such folders.
          if [ -n "$BASE" ]; then page="${page//"$BASE/"/}"; fi
          if [ -n "$RUN" ] && [[ $page == *"$RUN"* ]]; then
            page="${page//"${RUN%/*}/"/}"$'\n\n'"${RUN##*/} is this job's run: download its artifact."
          fi
        fi
        printf '%s\n' "$page" | tee -a "$GITHUB_STEP_SUMMARY" > "$RUNNER_TEMP/callgauge-summary.md"
        exit "$code"

    - id: comment
      name: Keep one comment on the pull request up to date
      # Also after a step failed, or the comment would still tell of an earlier commit.
      if: >-
        !cancelled() && inputs.comment != 'false' && github.event.pull_request.number
        && (inputs.shard == '' || inputs.models == '')
      shell: bash
      env:
        TOKEN: ${{ github.token }}
        NUMBER: ${{ github.event.pull_request.number }}
        COMMIT: ${{ github.event.pull_request.head.sha }}
        GATED: >-
          ${{ github.workflow }} ${{ github.job }} ${{ inputs.scenarios }} ${{ inputs.models }}
          ${{ inputs.variants }} ${{ inputs.baseline }}
      run: |
        page="$RUNNER_TEMP/callgauge-summary.md"
        if [ ! -s "$page" ]; then
          printf "## The gate could not run\n\nThe job's log has the cause.\n" |
            tee -a "$GITHUB_STEP_SUMMARY" > "$page"
        fi
        # Each job of a matrix has a comment of its own.
        mark="<!-- callgauge $(git hash-object --stdin <<< "$GATED") -->"
        job="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID"
        api() {
          curl --silent --show-error --fail --max-time 60 --header @<(echo "Authorization: Bearer $TOKEN") \
            --header "Content-Type: application/json" "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues/$1" "${@:2}"
        }
        post() {
          local sheet=0 found="" listed method=POST place="$NUMBER/comments"
          while [ -z "$found" ]; do
            sheet=$((sheet + 1))
            listed="$(api "$NUMBER/comments?per_page=100&page=$sheet")" || return
            # A person's comment may quote the mark.
            found="$(jq --arg mark "$mark" \
              'first(.[] | select(.user.type != "User" and (.body | startswith($mark))) | .id)' <<< "$listed")" || return
            [ "$(jq length <<< "$listed")" = 100 ] || break
          done
          if [ -n "$found" ]; then method=PATCH place="comments/$found"; fi
          jq -n --arg mark "$mark" --rawfile page "$page" --arg last "For $COMMIT, from [this job]($job)." \
            '{body: "\($mark)\n\($page)\n\($last)"}' |
            api "$place" --request "$method" --data-binary @- --output /dev/null
        }
        post || echo "::notice::callgauge could not comment, as from a fork or without 'pull-requests: write'; the job's summary has the result"
