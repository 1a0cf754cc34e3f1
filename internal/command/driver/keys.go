package driver

import (
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"hash"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/command/cache"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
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
	if r.Cache != nil {
		var err error
		if r.build, err = cache.BuildID(); err != nil {
			r.Cache = nil
		}
	}
	// Build tags need no place of their own: all that they do is choose the files.
	env := r.graph.Env
	platform := newHasher().key(r.build).text(env.GOVERSION, env.GOOS, env.GOARCH, env.GOEXPERIMENT, env.CgoEnabled).sum()
	r.settings = settingsKey(r.Rules)
	whole := newHasher().text("run", fmt.Sprint(r.graph.WholeModule), r.Endings.String()).text(r.graph.Unmatched...).key(r.settings)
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
	question := ""
	if u.isAsked {
		question = r.Endings.String()
	}
	return newHasher().text("result", question).key(u.key).key(r.settings).sum()
}

func (r *run) functionsKey(u *unit) cache.Key {
	return newHasher().text("functions").key(u.key).key(r.settings).sum()
}

func (r *run) excerptsKey(u *unit) cache.Key {
	return newHasher().text("excerpts").key(u.key).key(r.settings).sum()
}

func (r *run) answersKey(name string) cache.Key {
	return newHasher().text("answers", name, fmt.Sprint(r.isStrict())).key(r.build).sum()
}
