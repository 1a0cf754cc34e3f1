package driver

import (
	"bytes"
	"encoding/gob"

	"github.com/reconcilelint/reconcilelint/internal/command/cache"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
)

// packageEntry is what every run needs of a first-party package.
type packageEntry struct {
	Result packageResult
	Fact   *model.Fact
}

// entry is what is stored with gob.
type entry interface {
	packageEntry | functionsEntry | excerptsEntry | outcome.Run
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

// answerStore keeps the answers about each controller in the cache. Those name the code that they
// rest on, so a file that changes during the run does not spoil them.
type answerStore struct{ *run }

func (s answerStore) Get(name string) ([]byte, bool) { return s.Cache.Get(s.answersKey(name)) }

func (s answerStore) Put(name string, value []byte) { s.Cache.Put(s.answersKey(name), value) }
