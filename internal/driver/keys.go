package driver

import (
	"bytes"
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"hash"
	"os"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/cache"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/typecheck"
)

// hasher ends each part with a zero byte, so that parts cannot run into each other.
type hasher struct {
	hash    hash.Hash
	scratch []byte
}

func newHasher() *hasher { return &hasher{hash: sha256.New()} }

func (h *hasher) text(parts ...string) *hasher {
	for _, part := range parts {
		h.scratch = append(append(h.scratch[:0], part...), 0)
		h.hash.Write(h.scratch)
	}
	return h
}

func (h *hasher) key(key cache.Key) *hasher {
	h.scratch = append(h.scratch[:0], key[:]...)
	h.hash.Write(h.scratch)
	return h
}

func (h *hasher) sum() cache.Key { return cache.Key(h.hash.Sum(nil)) }

// computeKeys gives each unit its key, and returns that of the whole run.
func (r *run) computeKeys(ctx context.Context) (cache.Key, error) {
	if err := inParallel(ctx, r.units, func(u *unit) { r.hashFiles(ctx, u) }); err != nil {
		return cache.Key{}, err
	}
	var build cache.Key
	if r.Cache != nil {
		var err error
		if build, err = cache.BuildID(); err != nil {
			r.Cache = nil
		}
	}
	// Build tags need no place of their own: all that they do is choose the files.
	env := r.graph.Env
	platform := newHasher().key(build).text(env.GOVERSION, env.GOOS, env.GOARCH, env.GOEXPERIMENT, env.CgoEnabled).sum()
	r.settings = settingsKey(r.Rules)
	whole := newHasher().text("run", fmt.Sprint(r.graph.WholeModule)).text(r.graph.Unmatched...).key(r.settings)
	for _, u := range r.units {
		u.key = packageKey(platform, u)
		whole.key(u.key).text(fmt.Sprint(u.Root))
	}
	return whole.sum(), nil
}

func settingsKey(rules []*analysis.Analyzer) cache.Key {
	h := newHasher()
	for _, analyzer := range append([]*analysis.Analyzer{model.Analyzer}, rules...) {
		h.text(analyzer.Name)
		analyzer.Flags.VisitAll(func(f *flag.Flag) { h.text(f.Name, f.Value.String()) })
	}
	return h.sum()
}

func packageKey(platform cache.Key, u *unit) cache.Key {
	h := newHasher().key(platform).text(u.Path, u.Release, u.Error)
	if u.Module != nil {
		h.text(u.Module.Path, u.Module.Version, u.Module.GoVersion)
	}
	for _, name := range u.Files {
		h.text(name).key(u.sums[name])
	}
	for _, file := range u.cgoOutput {
		h.key(sha256.Sum256(file.Content))
	}
	for _, imported := range u.imports {
		h.key(imported.key)
	}
	return h.sum()
}

func (u *unit) typesKey() cache.Key { return newHasher().text("types").key(u.key).sum() }

func (r *run) resultKey(u *unit) cache.Key {
	return newHasher().text("result").key(u.key).key(r.settings).sum()
}

func (r *run) functionsKey(u *unit) cache.Key {
	return newHasher().text("functions").key(u.key).key(r.settings).sum()
}

func (r *run) hashFiles(ctx context.Context, u *unit) {
	if u.Release != "" || !u.FirstParty && r.Cache == nil {
		return
	}
	u.sums = make(map[string]cache.Key, len(u.Files))
	var buffer bytes.Buffer
	for _, name := range u.Files {
		if u.failure = readInto(&buffer, name); u.failure != nil {
			return
		}
		u.sums[name] = sha256.Sum256(buffer.Bytes())
	}
	if u.FirstParty && u.UsesCgo && u.Error == "" {
		u.cgoOutput, u.failure = r.runCgo(ctx, u)
	}
}

// runCgo is the one step that needs a C compiler. Without it the C names in function bodies
// would have no types.
func (r *run) runCgo(ctx context.Context, u *unit) ([]typecheck.File, error) {
	names, err := r.graph.Request.CgoOutput(ctx, u.Package)
	if err != nil {
		return nil, err
	}
	var files []typecheck.File
	for _, name := range names {
		content, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files = append(files, typecheck.AsWritten(typecheck.File{Name: name, Content: content}))
	}
	return files, nil
}

// read fills buffer with one of a unit's files, and notices if it is not the one that was hashed.
func (r *run) read(u *unit, name string, buffer *bytes.Buffer) error {
	err := readInto(buffer, name)
	if sum, hashed := u.sums[name]; hashed && (err != nil || sum != sha256.Sum256(buffer.Bytes())) {
		r.unsteady.Store(true)
	}
	return err
}

func readInto(buffer *bytes.Buffer, name string) error {
	buffer.Reset()
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = buffer.ReadFrom(file)
	return err
}
