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
          files: ["**/internal/framework/*.go", "!$test"]
          deny:
            - pkg: github.com/reconcilelint/reconcilelint
        engine:
          list-mode: lax
          files: ["**/internal/engine/**/*.go", "!$test"]
          deny:
            - pkg: github.com/reconcilelint/reconcilelint
          allow:
            - github.com/reconcilelint/reconcilelint/internal/framework
            - github.com/reconcilelint/reconcilelint/internal/engine
        controller:
          list-mode: lax
          files: ["**/internal/controller/**/*.go", "!$test"]
          deny:
            - pkg: github.com/reconcilelint/reconcilelint
          allow:
            - github.com/reconcilelint/reconcilelint/internal/framework
            - github.com/reconcilelint/reconcilelint/internal/engine
            - github.com/reconcilelint/reconcilelint/internal/controller
        reporting:
          list-mode: lax
          files: ["**/internal/rule/*.go", "**/internal/rule/**/*.go", "!$test"]
          deny:
            - pkg: github.com/reconcilelint/reconcilelint
          allow:
            - github.com/reconcilelint/reconcilelint/internal/framework
            - github.com/reconcilelint/reconcilelint/internal/engine/source
            - github.com/reconcilelint/reconcilelint/internal/engine/spelling
            - github.com/reconcilelint/reconcilelint/internal/controller
            - github.com/reconcilelint/reconcilelint/internal/rule
        rules:
          list-mode: lax
          files: ["**/analyzers/*/*.go", "!$test"]
          deny:
            - pkg: github.com/reconcilelint/reconcilelint
          allow:
            - github.com/reconcilelint/reconcilelint/internal/framework
            - github.com/reconcilelint/reconcilelint/internal/controller/query
            - github.com/reconcilelint/reconcilelint/internal/controller/digest
            - github.com/reconcilelint/reconcilelint/internal/controller/caches
            - github.com/reconcilelint/reconcilelint/internal/rule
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
