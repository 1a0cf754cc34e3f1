package driver

import (
	"bytes"
	"encoding/gob"

	"github.com/reconcilelint/reconcilelint/internal/command/cache"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// packageEntry is what every run needs of a first-party package. Its fact has no functions.
type packageEntry struct {
	Result packageResult
	Fact   *model.Fact
}

// functionsEntry is the bulk of a fact, which only the analysis of an importer needs.
type functionsEntry struct {
	Units []*ir.Unit
}

// entry is what is stored with gob.
type entry interface {
	packageEntry | functionsEntry | outcome.Run
}

func fetch[E entry](c *cache.Cache, key cache.Key) (*E, bool) {
	data, ok := c.Get(key)
	if !ok {
		return nil, false
	}
	value, err := decode[E](data)
	return value, err == nil
}

func decode[E entry](data []byte) (*E, error) {
	value := new(E)
	return value, gob.NewDecoder(bytes.NewReader(data)).Decode(value)
}

func store[E entry](r *run, key cache.Key, value *E) {
	var encoded bytes.Buffer
	if r.mayStore() && gob.NewEncoder(&encoded).Encode(value) == nil {
		r.Cache.Put(key, encoded.Bytes())
	}
}

func (r *run) mayStore() bool { return r.Cache != nil && !r.unsteady.Load() }
