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
  only-new:
    description: On a pull request or in a merge queue, report only the findings that the base does not have.
    default: "false"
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
        ONLY_NEW: ${{ inputs.only-new }}
        BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        PROPOSED: ${{ github.event.pull_request.head.sha }}
      run: |
        read -r -a words <<< "${ARGS//$'\n'/ } ${PACKAGES//$'\n'/ }"
        if [ "$DIRECTORY" != . ]; then words=(-C "$DIRECTORY" "${words[@]}"); fi
        lint() { "$RUNNER_TEMP/reconcilelint/reconcilelint" "$@" "${words[@]}"; }
        case "$ONLY_NEW" in
          true | True | TRUE) ;;
          false | False | FALSE | "") BASE= ;;
          *) echo "::error title=reconcilelint::only-new must be true or false"; exit 2 ;;
        esac
        if [ -n "$SARIF_FILE" ]; then
          # It has the old findings too, which code scanning would otherwise take for mended. The next run sets the status.
          lint -format sarif > "$SARIF_FILE" || true
        fi
        if [ -n "$BASE" ]; then
          # The merge that GitHub checks out may stand on a later commit than the event names.
          read -r first second _ <<< "$(git -C "$DIRECTORY" cat-file commit HEAD | sed -n '1,/^$/s/^parent //p' | tr '\n' ' ')"
          if [ -n "$second" ] && [ "$second" = "$PROPOSED" ]; then BASE=$first; fi
          git -C "$DIRECTORY" cat-file -e "$BASE" 2> /dev/null || git -C "$DIRECTORY" fetch --quiet --no-tags --depth=1 origin "$BASE"
          words=(-new-from-rev "$BASE" "${words[@]}")
        fi
        lint -format github
