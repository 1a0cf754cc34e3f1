module github.com/reconcilelint/reconcilelint/test/e2e

go 1.26.0

require (
	github.com/google/go-cmp v0.7.0
	github.com/reconcilelint/reconcilelint v0.0.0
	github.com/sourcegraph/jsonrpc2 v0.2.5
	go.yaml.in/yaml/v3 v3.0.6
	golang.org/x/tools v0.53.0
)

require (
	github.com/agnivade/levenshtein v1.2.2 // indirect
	github.com/bmatcuk/doublestar/v4 v4.10.7 // indirect
	github.com/gobuffalo/flect v1.0.3 // indirect
	golang.org/x/exp/typeparams v0.0.0-20231108232855-2478ac86f678 // indirect
	golang.org/x/mod v0.43.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	honnef.co/go/tools v0.8.2 // indirect
)

replace github.com/reconcilelint/reconcilelint => ../..
