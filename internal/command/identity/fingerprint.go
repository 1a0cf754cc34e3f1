package identity

import (
	"slices"
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
)

// Fingerprint names each finding by its rule, subject and code.
//
// Nothing says which of several exact copies is the old one. So theirs also holds how many there
// are: one more copy renames them all, and none takes over another's name.
func Fingerprint(findings []*outcome.Finding) {
	const fingerprintBytes = 16
	copies := map[string][]*outcome.Finding{}
	for _, f := range findings {
		// Those that the settings hide count too, so that the settings rename nothing.
		if f.Status != outcome.Undecided {
			name := hash(fingerprintBytes, f.Rule, f.Package, f.Function, f.Subject, f.Site.Code)
			copies[name] = append(copies[name], f)
		}
	}
	for name, alike := range copies {
		slices.SortStableFunc(alike, func(a, b *outcome.Finding) int { return a.At.Compare(b.At) })
		for i, f := range alike {
			f.Fingerprint = name
			if len(alike) > 1 {
				f.Fingerprint = hash(fingerprintBytes, name, strconv.Itoa(len(alike)), strconv.Itoa(i), f.Site.Near)
			}
		}
	}
}
