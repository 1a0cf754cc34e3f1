// Package stores reaches stores over HTTP.
package stores

import (
	"net/http"

	"example.com/fixtures/src/finalizerequeue/injected"
)

type Factory struct{ URL string }

func (f *Factory) Open() injected.Store { return &store{f.URL} }

type store struct{ url string }

func (s *store) Empty(name string) error {
	_, err := http.PostForm(s.url+name, nil)
	return err
}
