package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// findsBelow recognises the side on which one number is below another, whichever way round the test is written.
func findsBelow(branch *paths.Event) (lesser, greater flow.Site, ok bool) {
	x, operator, y := branch.Relation()
	if operator == ">" {
		return y, x, true
	}
	return x, y, operator == "<"
}

// fallsShort recognises the side on which a reply, or the length of a list, is below a number that the spec asks for.
func fallsShort(branch *paths.Event) bool {
	actual, wanted, isBelow := findsBelow(branch)
	if !isBelow {
		return false
	}
	isObserved := func(origin *flow.Object) bool {
		holder := origin.Holder()
		isListed := holder != nil && holder.API.Read != nil && holder.API.Read.Op == framework.List
		return origin.Source == flow.Reply || origin.Path() == framework.ItemsField || isListed && origin.Part() == flow.Identity
	}
	asked, observed := wanted.Value().Origins(), actual.Value().Origins()
	return len(asked) == 1 && isOwnSpec(asked[0]) && slices.ContainsFunc(observed, isObserved) && !slices.Contains(observed, asked[0]) && !actual.Value().ReadsClock()
}

// lagsBehindSpec recognises the side on which a number in another object's status is below one in its spec.
func lagsBehindSpec(branch *paths.Event) bool {
	actual, wanted, isBelow := findsBelow(branch)
	if !isBelow {
		return false
	}
	isAsked := func(origin *flow.Object) bool { return !isOwnField(origin) && origin.Part() == flow.Spec }
	return slices.ContainsFunc(actual.Value().Origins(), isOthersStatus) && slices.ContainsFunc(wanted.Value().Origins(), isAsked)
}

// findsTooFew is fallsShort for a length, which may also be other than the one that is expected.
func findsTooFew(branch *paths.Event) bool {
	x, operator, y := branch.Relation()
	if operator == "!=" && x.Instr().Op == ir.Len {
		expected, _ := y.Value().Const()
		wanted := y.Value().Origins()
		return expected == "1" || len(wanted) == 1 && isOwnSpec(wanted[0])
	}
	return fallsShort(branch) && (unconverted(x).Instr().Op == ir.Len || unconverted(y).Instr().Op == ir.Len)
}

func unconverted(at flow.Site) flow.Site {
	for at.Instr().Op == ir.Convert && at.Instr().Args[0] != ir.NoReg {
		at = at.Input(0)
	}
	return at
}
