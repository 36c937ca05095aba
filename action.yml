name: memfleet lint
description: Finds Claude Code context that is lost, leaked or paid for too often. Needs Node 20 or later on the runner.

inputs:
  directory:
    description: Any directory in the fleet.
    default: .
  max-warnings:
    description: Fail if there are more warnings than this.
    default: ""
  baseline:
    description: A file that `memfleet lint --write-baseline` wrote.
    default: ""

runs:
  using: composite
  steps:
    - name: Build memfleet
      shell: bash
      run: node "$GITHUB_ACTION_PATH/tools/prepare.js"
    - name: Lint
      shell: bash
      env:
        DIRECTORY: ${{ inputs.directory }}
        MAX_WARNINGS: ${{ inputs.max-warnings }}
        BASELINE: ${{ inputs.baseline }}
      run: |
        lint() {
          node "$GITHUB_ACTION_PATH/dist/memfleet-lint.js" --format "$1" \
            ${MAX_WARNINGS:+"--max-warnings=$MAX_WARNINGS"} ${BASELINE:+"--baseline=$BASELINE"} -- "$DIRECTORY"
        }
        lint markdown >> "$GITHUB_STEP_SUMMARY" || true
        lint github
