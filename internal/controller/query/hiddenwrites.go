package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
)

// HiddenWrite is an object that a controller writes and expects back, with labels that fail a selector on the way.
type HiddenWrite struct {
	caches.ShutOut
	// At is where the object is built or written, or else where the selector is set.
	At       Position
	IsHidden Answer
}

// HiddenWrites lists those that first show in this package.
func (p *Package) HiddenWrites() (hidden []HiddenWrite) {
	found := p.model.Caching.Own.ShutOuts()
	if len(found) == 0 {
		return nil
	}
	imported := p.model.Caching.Imported.ShutOuts()
	for _, shutOut := range found {
		places := []digest.Place{shutOut.Write.Built, shutOut.Write.Saved, shutOut.Gate.Scope.Place}
		if shutOut.Gate.Cache != nil {
			places = append(places, shutOut.Gate.Cache.Place)
		}
		i := slices.IndexFunc(places, func(place digest.Place) bool { return place.Package == p.Path() })
		if i >= 0 && !slices.ContainsFunc(imported, shutOut.Repeats) {
			hidden = append(hidden, HiddenWrite{shutOut, places[i].At, isShutOut(shutOut)})
		}
	}
	return hidden
}

func isShutOut(s caches.ShutOut) Answer {
	if s.Applies != Yes {
		return answer(s.Applies, s.Gate.Scope.Place, "this selector may not be the one that applies to the object")
	}
	var why []Step
	name := s.Write.Kind.Name()
	if s.Write.Built != s.Write.Saved {
		why = append(why, stepAt(s.Write.Built, "the %s is built here", name))
	}
	expected := stepAt(s.Expected, "this watch gets no event for it")
	if s.Verb != "" {
		expected = stepAt(s.Expected, "this %s goes through the cache", s.Verb)
	}
	why = append(why, stepAt(s.Write.Saved, "the %s is written here", name), stepAt(s.Gate.Scope.Place, "the selector is set here"), expected)
	return Answer{Truth: Yes, Why: why}
}
