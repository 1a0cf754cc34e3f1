package load

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
)

// Env is the part of "go env" that decides which files are read and what they mean.
type Env struct {
	GOVERSION, GOOS, GOARCH, GOEXPERIMENT, GOFLAGS string
	GOROOT, GOMODCACHE, GOMOD, GOWORK              string
	CgoEnabled                                     string `json:"CGO_ENABLED"`
}

func (r Request) readEnv(ctx context.Context) (Env, error) {
	envs, _, err := goJSON[Env](ctx, r, "env", "-json", "GOVERSION", "GOOS", "GOARCH", "GOEXPERIMENT",
		"GOFLAGS", "GOROOT", "GOMODCACHE", "GOMOD", "GOWORK", "CGO_ENABLED")
	if err != nil {
		return Env{}, err
	}
	if len(envs) != 1 {
		return Env{}, errors.New("go env printed no settings")
	}
	return envs[0], nil
}

// goJSON runs the go command and decodes the values that it prints, while it prints them.
func goJSON[T any](ctx context.Context, r Request, args ...string) (values []T, stderr string, err error) {
	var messages bytes.Buffer
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = r.Dir
	if r.Workspace != "" {
		command.Env = append(command.Environ(), "GOWORK="+r.Workspace)
	}
	command.Stderr = &messages
	command.WaitDelay = time.Second
	stdout, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if errors.Is(err, exec.ErrNotFound) {
		return nil, "", errors.New("the go command is not on PATH; it is needed to find packages (https://go.dev/dl)")
	}
	if err != nil {
		return nil, "", err
	}
	values, decodeErr := decodeAll[T](stdout)
	if err := command.Wait(); err != nil {
		if ctx.Err() != nil {
			return nil, "", ctx.Err()
		}
		return nil, "", fmt.Errorf("go %s failed: %s", args[0], cause(messages.String(), err))
	}
	if decodeErr != nil {
		return nil, "", fmt.Errorf("reading the output of go %s: %w", args[0], decodeErr)
	}
	return values, messages.String(), nil
}

func decodeAll[T any](r io.Reader) ([]T, error) {
	var values []T
	for decoder := json.NewDecoder(r); ; {
		var value T
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			_, _ = io.Copy(io.Discard, r) // or the go command would block on its pipe
			return nil, err
		}
		values = append(values, value)
	}
}

// cause keeps the lines of the go command's complaint that say what went wrong.
func cause(stderr string, exit error) string {
	const most = 6
	var lines []string
	for line := range strings.Lines(stderr) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "go: downloading ") {
			lines = append(lines, strings.TrimPrefix(line, "go: "))
		}
	}
	if len(lines) == 0 {
		return exit.Error()
	}
	if len(lines) > most {
		lines = append(lines[:most-3], "...", lines[len(lines)-2], lines[len(lines)-1])
	}
	return strings.Join(lines, "\n\t")
}
