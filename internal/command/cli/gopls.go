package cli

import (
	"context"
	"errors"
	"fmt"
	"os/exec"

	"github.com/reconcilelint/reconcilelint/internal/command/goplsbuild"
)

func (a *app) buildGopls(ctx context.Context, args []string) (status, error) {
	flags := a.newFlags("Usage: reconcilelint build-gopls -o PATH\n\nBuilds gopls with the rules of this binary linked in.\n")
	output := flags.String("o", "", "write the program to this `path`")
	version := flags.String("version", goplsbuild.TestedVersion, "the `version` of gopls")
	rest, err := flags.parse(args)
	if err != nil {
		return failed, err
	}
	if *output == "" || len(rest) > 0 {
		return failed, errors.New("usage: reconcilelint build-gopls -o PATH [-version VERSION]")
	}
	if flags.given("config") {
		return failed, errors.New("-config does not apply: gopls reads the nearest .reconcilelint.yaml each time it starts")
	}
	if _, err := exec.LookPath("go"); err != nil {
		return failed, fmt.Errorf("building gopls needs the go command: %w", err)
	}
	return clean, goplsbuild.Build(ctx, *version, flags.path(*output), a.stderr)
}
