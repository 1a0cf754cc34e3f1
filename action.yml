name: reconcilelint
description: Lint Kubernetes controllers and annotate the pull request. Needs Go on the PATH.

inputs:
  working-directory:
    description: The folder of the module to lint.
    default: .
  packages:
    description: Package patterns, separated by spaces.
    default: ./...
  args:
    description: More flags, separated by spaces, such as "-fail-on error".
    default: ""
  sarif-file:
    description: Also write a SARIF report to this file.
    default: ""

runs:
  using: composite
  steps:
    - name: Build reconcilelint
      shell: bash
      env:
        # setup-go pins the project's Go, which may be older than the linter needs.
        GOTOOLCHAIN: auto
        GOFLAGS: -mod=readonly
        GOWORK: "off"
      run: go -C "$GITHUB_ACTION_PATH" build -buildvcs=false -o "$RUNNER_TEMP/reconcilelint/" ./cmd/reconcilelint

    - name: Lint
      shell: bash
      # Inputs arrive as variables, so that their text is never run as a script.
      env:
        DIRECTORY: ${{ inputs.working-directory }}
        PACKAGES: ${{ inputs.packages }}
        ARGS: ${{ inputs.args }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        read -r -a words <<< "${ARGS//$'\n'/ } ${PACKAGES//$'\n'/ }"
        lint() { "$RUNNER_TEMP/reconcilelint/reconcilelint" -C "$DIRECTORY" -format "$1" "${words[@]}"; }
        if [ -n "$SARIF_FILE" ]; then
          # The next run reports the same findings and problems, and sets the status.
          lint sarif > "$SARIF_FILE" || true
        fi
        lint github
