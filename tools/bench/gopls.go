package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/url"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/reconcilelint/reconcilelint/tools/internal/measure"
)

// These are the few messages of the Language Server Protocol that an edit takes.
type (
	document struct {
		URI        string `json:"uri"`
		LanguageID string `json:"languageId,omitempty"`
		Version    int    `json:"version,omitempty"`
		Text       string `json:"text,omitempty"`
	}
	documentParams struct {
		Document document    `json:"textDocument"`
		Changes  []wholeText `json:"contentChanges,omitempty"`
	}
	wholeText struct {
		Text string `json:"text"`
	}
	initializeParams struct {
		Root    string          `json:"rootUri"`
		Options map[string]bool `json:"initializationOptions"`
	}
)

// measureEditor times gopls from a change of the unsaved buffer to that file's diagnostics, which wait for all the analyzers.
// The first answer, for which every dependency is analysed, is not timed. Only wall time is known of a request.
func (b *bench) measureEditor(ctx context.Context, tool string) error {
	if b.editor == nil {
		return nil
	}
	root, err := filepath.Abs(b.dir)
	if err != nil {
		return err
	}
	file, err := filepath.Abs(b.editor.file)
	if err != nil {
		return err
	}
	conn, stop, err := startServer(ctx, root, filepath.Join(b.bin, tool))
	if err != nil {
		return err
	}
	defer stop()
	fmt.Fprintf(b.progress, "edited: %s\n", tool)
	uri := uriOf(file)
	diagnose := func() error {
		return conn.Call(ctx, "textDocument/diagnostic", documentParams{Document: document{URI: uri}}, nil)
	}
	if err := errors.Join(
		conn.Call(ctx, "initialize", initializeParams{uriOf(root), map[string]bool{"pullDiagnostics": true}}, nil),
		conn.Notify(ctx, "initialized", struct{}{}),
		conn.Notify(ctx, "textDocument/didOpen", documentParams{Document: document{uri, "go", 1, string(b.editor.original)}}),
	); err != nil {
		return fmt.Errorf("starting %s: %w", tool, err)
	}
	var waits []time.Duration
	for version := 2; version < 3+b.runs; version++ {
		text, start := b.editor.with(fmt.Sprintf("println(%d);", rand.Int32())), time.Now()
		change := documentParams{document{URI: uri, Version: version}, []wholeText{{string(text)}}}
		if err := errors.Join(conn.Notify(ctx, "textDocument/didChange", change), diagnose()); err != nil {
			return fmt.Errorf("%s: %w", tool, err)
		}
		waits = append(waits, time.Since(start))
	}
	b.results = append(b.results, result{"edited", tool, measure.Cost{Wall: measure.Median(waits[1:])}})
	return nil
}

func startServer(ctx context.Context, dir, binary string) (conn *jsonrpc2.Conn, stop func(), err error) {
	ctx, cancel := context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, binary, "serve")
	cmd.Dir = dir
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		cancel()
		return nil, nil, err
	}
	pipes := struct {
		io.Reader
		io.WriteCloser
	}{stdout, stdin}
	ignore := jsonrpc2.HandlerWithError(func(context.Context, *jsonrpc2.Conn, *jsonrpc2.Request) (any, error) { return nil, nil })
	return jsonrpc2.NewConn(ctx, jsonrpc2.NewBufferedStream(pipes, jsonrpc2.VSCodeObjectCodec{}), ignore), func() {
		cancel()
		// It was killed, which is no news.
		_ = cmd.Wait()
	}, nil
}

func uriOf(file string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(file)}).String()
}
