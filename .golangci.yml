version: "2"
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    # Imports run one way; see docs/architecture.md.
    depguard:
      rules:
        tables:
          list-mode: lax
          files: ["**/internal/source/*.go", "**/internal/digest/*.go", "**/internal/framework/*.go", "!$test"]
          deny:
            - pkg: github.com/reconcilelint/reconcilelint
          allow:
            - github.com/reconcilelint/reconcilelint/internal/source
            - github.com/reconcilelint/reconcilelint/internal/digest
        summaries:
          list-mode: lax
          files: ["**/internal/ir/*.go", "**/internal/summary/*.go", "!$test"]
          deny:
            - pkg: github.com/reconcilelint/reconcilelint
          allow:
            - github.com/reconcilelint/reconcilelint/internal/source
            - github.com/reconcilelint/reconcilelint/internal/digest
            - github.com/reconcilelint/reconcilelint/internal/framework
            - github.com/reconcilelint/reconcilelint/internal/ir
        walks:
          list-mode: lax
          files: ["**/internal/flow/*.go", "**/internal/paths/*.go", "**/internal/sharing/*.go", "!$test"]
          deny:
            - pkg: github.com/reconcilelint/reconcilelint
          allow:
            - github.com/reconcilelint/reconcilelint/internal/source
            - github.com/reconcilelint/reconcilelint/internal/digest
            - github.com/reconcilelint/reconcilelint/internal/framework
            - github.com/reconcilelint/reconcilelint/internal/ir
            - github.com/reconcilelint/reconcilelint/internal/flow
        wiring:
          list-mode: lax
          files: ["**/internal/wiring/*.go", "**/internal/selection/*.go", "!$test"]
          deny:
            - pkg: github.com/reconcilelint/reconcilelint
          allow:
            - github.com/reconcilelint/reconcilelint/internal/source
            - github.com/reconcilelint/reconcilelint/internal/digest
            - github.com/reconcilelint/reconcilelint/internal/framework
            - github.com/reconcilelint/reconcilelint/internal/ir
            - github.com/reconcilelint/reconcilelint/internal/flow
            - github.com/reconcilelint/reconcilelint/internal/paths
            - github.com/reconcilelint/reconcilelint/internal/wiring
        model:
          list-mode: lax
          files: ["**/internal/model/*.go", "!$test"]
          deny:
            - pkg: github.com/reconcilelint/reconcilelint/analyzers
            - pkg: github.com/reconcilelint/reconcilelint/internal/report
            - pkg: github.com/reconcilelint/reconcilelint/internal/rule
        rules:
          list-mode: lax
          files: ["**/analyzers/**/*.go", "**/internal/model/*.go", "**/internal/rule/*.go", "**/internal/report/*.go", "**/internal/edit/*.go", "!$test"]
          deny:
            - pkg: github.com/reconcilelint/reconcilelint/internal/load
            - pkg: github.com/reconcilelint/reconcilelint/internal/typecheck
            - pkg: github.com/reconcilelint/reconcilelint/internal/driver
            - pkg: github.com/reconcilelint/reconcilelint/internal/cache
            - pkg: github.com/reconcilelint/reconcilelint/internal/cli
            - pkg: github.com/reconcilelint/reconcilelint/internal/config
            - pkg: github.com/reconcilelint/reconcilelint/internal/baseline
            - pkg: github.com/reconcilelint/reconcilelint/internal/output
            - pkg: github.com/reconcilelint/reconcilelint/internal/outcome
            - pkg: github.com/reconcilelint/reconcilelint/internal/fixer
            - pkg: github.com/reconcilelint/reconcilelint/internal/wakemap
            - pkg: github.com/reconcilelint/reconcilelint/internal/gopls
  exclusions:
    presets:
      - comments
      - std-error-handling
formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/reconcilelint/reconcilelint
