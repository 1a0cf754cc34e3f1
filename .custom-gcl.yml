# Run `golangci-lint custom` in this checkout to build bin/custom-gcl with the plugin.
# In your own repository, set path to a checkout of reconcilelint.
version: v2.15.0
name: custom-gcl
destination: bin
plugins:
  - module: github.com/reconcilelint/reconcilelint
    import: github.com/reconcilelint/reconcilelint/plugin
    path: .
