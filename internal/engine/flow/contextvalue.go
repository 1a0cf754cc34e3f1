package flow

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// takenFromContext returns the object that a context's value is, once it is asserted to be of a kind, or else value.
// Contexts and their keys are not followed, so the run must have put just one object of that kind in any.
func (a *activation) takenFromContext(value *Value, t *ir.Type) *Value {
	taken := value.Only()
	if t.Kind == "" || taken == nil || taken.Made == nil || taken.Made.Op != framework.FromContext {
		return value
	}
	var found *Object
	for _, object := range a.inContext.Objects() {
		if object.API == nil || object.API.Kind != t.Kind {
			continue
		}
		if found != nil {
			return value
		}
		found = object
	}
	if found == nil {
		return value
	}
	return Ref(found)
}
