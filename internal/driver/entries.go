package driver

import (
	"bytes"
	"encoding/gob"

	"github.com/reconcilelint/reconcilelint/internal/cache"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/outcome"
)

// packageEntry is what the cache holds for a first-party package.
type packageEntry struct {
	Result packageResult
	Fact   *model.Fact
}

// entry is what is stored with gob.
type entry interface{ packageEntry | outcome.Run }

func fetch[E entry](c *cache.Cache, key cache.Key) (*E, bool) {
	data, ok := c.Get(key)
	if !ok {
		return nil, false
	}
	value := new(E)
	return value, gob.NewDecoder(bytes.NewReader(data)).Decode(value) == nil
}

func store[E entry](r *run, key cache.Key, value *E) {
	var encoded bytes.Buffer
	if r.mayStore() && gob.NewEncoder(&encoded).Encode(value) == nil {
		r.Cache.Put(key, encoded.Bytes())
	}
}

func (r *run) mayStore() bool { return r.Cache != nil && !r.unsteady.Load() }
