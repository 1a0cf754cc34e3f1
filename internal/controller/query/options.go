package query

import (
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
)

// Options is what a driver of our own may ask of Analyzer.
type Options struct {
	Store model.Store
	// IsStrict says that some rule may report its strict form.
	IsStrict bool
	// Endings, if set, is answered too.
	Endings *EndingsQuestion
}

// OptionsKey is where, among the results that Analyzer is given, a driver puts its Options.
var OptionsKey = new(analysis.Analyzer)

func optionsOf(pass *analysis.Pass) Options {
	if options, ok := pass.ResultOf[OptionsKey].(Options); ok {
		return options
	}
	return Options{Store: inMemory, IsStrict: true}
}

// inMemory serves the other drivers. gopls lives long enough to gain by it.
var inMemory = &memoryStore{values: map[string][]byte{}}

type memoryStore struct {
	guard  sync.Mutex
	values map[string][]byte
}

func (s *memoryStore) Get(name string) ([]byte, bool) {
	s.guard.Lock()
	defer s.guard.Unlock()
	value, ok := s.values[name]
	return value, ok
}

func (s *memoryStore) Put(name string, value []byte) {
	s.guard.Lock()
	defer s.guard.Unlock()
	s.values[name] = value
}
