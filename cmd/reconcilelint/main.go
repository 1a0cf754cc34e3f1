// Command reconcilelint finds the passes of a Kubernetes controller that end with work left
// and nothing to start the next one.
package main

import (
	"github.com/reconcilelint/reconcilelint/analyzers"
	"github.com/reconcilelint/reconcilelint/internal/command/cli"
)

func main() { cli.Main(analyzers.All()) }
