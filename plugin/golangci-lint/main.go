// Golangci-lint is golangci-lint with the reconcilelint plugin linked in.
// It is a module of its own because golangci-lint is large and under the GPL.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/reconcilelint/reconcilelint/plugin"
)

func main() {
	// With no version, golangci-lint keys its cache by this binary, so changed rules give fresh results.
	if err := commands.Execute(commands.BuildInfo{GoVersion: runtime.Version()}); err != nil {
		fmt.Fprintln(os.Stderr, "golangci-lint:", err)
		os.Exit(exitcodes.Failure)
	}
}
