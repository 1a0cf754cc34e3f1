module github.com/reconcilelint/reconcilelint/tools

go 1.26.0

require (
	github.com/aymanbagabas/go-udiff v0.4.2
	github.com/reconcilelint/reconcilelint v0.0.0
	github.com/rogpeppe/go-internal v1.16.0
	github.com/sourcegraph/jsonrpc2 v0.2.5
	golang.org/x/mod v0.43.0
	golang.org/x/tools v0.53.0
)

require (
	github.com/BurntSushi/toml v1.4.1-0.20240526193622-a339e1f7089c // indirect
	github.com/agnivade/levenshtein v1.2.2 // indirect
	github.com/bmatcuk/doublestar/v4 v4.10.7 // indirect
	github.com/gobuffalo/flect v1.0.3 // indirect
	golang.org/x/exp/typeparams v0.0.0-20231108232855-2478ac86f678 // indirect
	golang.org/x/sync v0.25.0 // indirect
	honnef.co/go/tools v0.8.2 // indirect
)

replace github.com/reconcilelint/reconcilelint => ..

tool honnef.co/go/tools/cmd/staticcheck
