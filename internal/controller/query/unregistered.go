package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
)

// UnregisteredType is a type that a binary gives to a client or a watch, and never puts in their scheme.
// It stands for the other types of its package too, unless it is only left out of that package's list.
type UnregisteredType struct {
	digest.Unregistered
	// IsUnregistered has the calls and the scheme as its evidence.
	IsUnregistered Answer
}

// UnregisteredTypes lists what the schemes of a main package lack.
func (p *Package) UnregisteredTypes() (types []UnregisteredType) {
	if p.model.Binary == nil {
		return nil
	}
	var causes [][]digest.Unregistered
	for _, use := range p.model.Binary.Unregistered {
		i := slices.IndexFunc(causes, func(uses []digest.Unregistered) bool { return sharesCause(uses[0], use) })
		if i < 0 {
			i, causes = len(causes), append(causes, nil)
		}
		causes[i] = append(causes[i], use)
	}
	for _, uses := range causes {
		certain := slices.DeleteFunc(slices.Clone(uses), func(use digest.Unregistered) bool { return use.Doubt.Message != "" })
		if len(certain) == 0 {
			types = append(types, UnregisteredType{uses[0], Answer{Why: []Step{uses[0].Doubt}}})
		} else {
			types = append(types, UnregisteredType{certain[0], Answer{Truth: Yes, Why: unregisteredSteps(certain)}})
		}
	}
	return types
}

func sharesCause(a, b digest.Unregistered) bool {
	return a.Scheme == b.Scheme && a.Kind.Package() == b.Kind.Package() && a.IsUnlisted == b.IsUnlisted && (!a.IsUnlisted || a.Type == b.Type)
}

func unregisteredSteps(uses []digest.Unregistered) (steps []Step) {
	for _, use := range uses[:min(len(uses), maxCallsShown)] {
		steps = append(steps, callSteps(use.Call, "this looks up "+use.Type+" in the scheme")...)
	}
	if uses[0].IsDefault {
		return append(steps, Step{At: uses[0].Scheme, Message: "this gets client-go's own scheme"})
	}
	return append(steps, Step{At: uses[0].Scheme, Message: "the scheme is made here"})
}
