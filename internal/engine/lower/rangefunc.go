package lower

import (
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// As a plain number a loop's exit would be known only to be set, and a return from the body would pass for a break.
var loopExit = &ir.Type{Name: ir.LoopExit, Shape: ir.Scalar, Class: ir.Enum}

// typeAt returns the type of what lies at an address, given its declared type.
func typeAt(address ssa.Value, declared *ir.Type) *ir.Type {
	var name string
	switch address := address.(type) {
	case *ssa.Alloc:
		name = address.Comment
	case *ssa.FreeVar:
		name = address.Name()
	}
	// SSA gives that variable a name which no source can spell.
	if strings.HasPrefix(name, "jump$") {
		return loopExit
	}
	return declared
}
