package driver

import (
	"slices"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/command/manifests"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
)

// shipped reads the manifests of the linted modules on demand, and keeps its answers.
type shipped struct {
	files       func() manifests.Files
	roles       func() []digest.Grants
	definitions map[string][]digest.Definition
}

func newShipped(units []*unit) *shipped {
	s := &shipped{definitions: map[string][]digest.Definition{}}
	s.files = sync.OnceValue(func() (files manifests.Files) {
		var modules []string
		for _, u := range units {
			if u.Root && u.FirstParty && u.Module.Dir != "" && !slices.Contains(modules, u.Module.Dir) {
				modules, files = append(modules, u.Module.Dir), append(files, manifests.Find(u.Module.Dir)...)
			}
		}
		return files
	})
	s.roles = sync.OnceValue(func() []digest.Grants { return s.files().Roles() })
	return s
}

func (s *shipped) Roles() []digest.Grants { return s.roles() }

func (s *shipped) Definitions(kind string) []digest.Definition {
	if _, isRead := s.definitions[kind]; !isRead {
		s.definitions[kind] = s.files().Definitions(kind)
	}
	return s.definitions[kind]
}
