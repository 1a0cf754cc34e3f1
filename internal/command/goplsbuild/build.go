// Package goplsbuild builds gopls with the rules linked in.
//
// gopls has no plugins and keeps its list of analyzers in an internal package,
// so the build adds one file to a copy of its source.
package goplsbuild

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/reconcilelint/reconcilelint"
)

const (
	goplsModule = "golang.org/x/tools/gopls"
	toolsModule = "golang.org/x/tools"
	ownModule   = "github.com/reconcilelint/reconcilelint"

	// TestedVersion is the gopls that the end-to-end tests run.
	TestedVersion = "v0.23.0"
)

// Build writes the gopls that query names, such as v0.23.0 or latest,
// to the file output, an absolute path.
func Build(ctx context.Context, query, output string, progress io.Writer) error {
	work, err := os.MkdirTemp("", "reconcilelint-gopls-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)

	fmt.Fprintf(progress, "[1/3] fetching gopls %s\n", query)
	fetched, version, err := download(ctx, work, query)
	if err != nil {
		return err
	}
	if err := checkFit(os.DirFS(fetched)); err != nil {
		return misfit(version, err)
	}

	fmt.Fprintln(progress, "[2/3] adding the rules")
	gopls, rules := filepath.Join(work, "gopls"), filepath.Join(work, "rules")
	if err := os.CopyFS(gopls, os.DirFS(fetched)); err != nil {
		return err
	}
	if err := os.CopyFS(rules, reconcilelint.Source); err != nil {
		return err
	}
	if err := writeGlue(gopls, rules); err != nil {
		return err
	}
	// gopls uses the internals of x/tools, so our newer requirement must not raise its version.
	pinned, err := goCommand(ctx, gopls, "list", "-m", "-f", "{{.Version}}", toolsModule)
	if err != nil {
		return err
	}
	if _, err := goCommand(ctx, gopls, "mod", "edit",
		"-require", ownModule+"@v0.0.0", "-replace", ownModule+"=../rules",
		"-replace", toolsModule+"="+toolsModule+"@"+pinned); err != nil {
		return err
	}
	// Apart from the build, so that a failed download is not taken for a misfit.
	if _, err := goCommand(ctx, gopls, "list", "-mod=mod", "-deps", "."); err != nil {
		return fmt.Errorf("fetching what gopls %s needs: %w", version, err)
	}

	fmt.Fprintln(progress, "[3/3] compiling; the first build takes a minute or two")
	// -trimpath lets the build cache serve the next build, whose folder has another name.
	if _, err := goCommand(ctx, gopls, "build", "-mod=mod", "-trimpath", "-buildvcs=false",
		"-ldflags", "-X main.version="+version+"+reconcilelint", "-o", output, "."); err != nil {
		if version == TestedVersion || ctx.Err() != nil {
			return err
		}
		return misfit(version, err)
	}
	fmt.Fprintf(progress, "wrote %s\n", output)
	return nil
}

func misfit(version string, cause error) error {
	return fmt.Errorf("the rules do not fit gopls %s (%s is known to work): %w", version, TestedVersion, cause)
}

// download returns the folder of gopls in the module cache, and the version that query stands for.
func download(ctx context.Context, work, query string) (dir, version string, err error) {
	out, err := goCommand(ctx, work, "mod", "download", "-json", goplsModule+"@"+query)
	var module struct{ Dir, Version, Error string }
	if decodeErr := json.Unmarshal([]byte(out), &module); err == nil {
		err = decodeErr
	}
	if module.Error != "" {
		return "", "", fmt.Errorf("fetching gopls %s: %s", query, module.Error)
	}
	return module.Dir, module.Version, err
}

func goCommand(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	// The user's workspace and -mod flag are meant for their own module.
	cmd.Env = append(os.Environ(), "GOWORK=off", "GOFLAGS=-mod=readonly", "CGO_ENABLED=0")
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if ctx.Err() != nil {
		err = ctx.Err()
	} else if err != nil {
		err = fmt.Errorf("go %s: %w%s", args[0], err, excerpt(stderr.String()))
	}
	return strings.TrimSpace(string(out)), err
}

// excerpt keeps the first errors of the go command; the rest follow from them.
func excerpt(stderr string) string {
	const maxLines = 10
	var kept []string
	for line := range strings.Lines(stderr) {
		if !strings.HasPrefix(line, "go: downloading") && len(kept) < maxLines {
			kept = append(kept, "\n\t"+strings.TrimSpace(line))
		}
	}
	return strings.Join(kept, "")
}
