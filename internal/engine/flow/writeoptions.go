package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// noteSubresource corrects the traits of a write by the name of the subresource that it is given.
func (a *activation) noteSubresource(write *Effect) {
	var name *Value
	for _, writer := range write.Args[0].Objects() {
		if writer.Role() == framework.SubresourceClient {
			name = Join(name, writer.Made.Argument(writer.Made.Arg))
		}
	}
	// A clientset takes the names last, unless its method has one in its own name.
	takesNames := write.Has(framework.Uncached) && !write.Has(framework.StatusOnly)
	if last := write.Args[len(write.Args)-1].Only(); takesNames && last != nil && !last.IsOpen() {
		name = Join(name, a.part(last, elements).content)
	}
	switch text, _ := name.Const(); {
	case name == nil || name.IsZero():
	case text == framework.StatusSubresource:
		write.Traits |= framework.StatusOnly
	default:
		write.Traits = write.Traits&^framework.StatusOnly | framework.OtherSubresource
	}
}

// isDryRun reports whether a write certainly stores nothing, by its client or by its options.
func (a *activation) isDryRun(write *Effect) bool {
	if write.Op == framework.Upsert {
		// The helper takes a context, the client and the object.
		return a.isDryRunClient(write.Argument(write.Arg - 1))
	}
	if a.isDryRunClient(write.Args[0]) {
		return true
	}
	return slices.ContainsFunc(write.Args[max(write.Arg, 0)+1:], func(options *Value) bool { return every(options, a.asksDryRun) })
}

// every reports whether v points to something, and only to what matches.
func every(v *Value, matches func(*Object) bool) bool {
	return len(v.Objects()) > 0 && !v.Zero && !v.Open && !slices.ContainsFunc(v.Refs, func(object *Object) bool { return !matches(object) })
}

func (a *activation) isDryRunClient(client *Value) bool {
	return every(client, func(object *Object) bool {
		switch made := object.Made; {
		case made == nil || made.Instr().Call == nil:
			return false
		case made.Role == framework.DryRunClient:
			return true
		case made.Role == framework.SubresourceClient, framework.WrapsClient(made.Instr().Call.Func):
			return a.isDryRunClient(made.Argument(0))
		case made.Role == framework.UncachedReader && len(made.Args) == 2:
			flag, _ := a.Pointee(a.Field(made.Args[1], framework.DryRunField)).Const()
			return flag == "true"
		}
		return false
	})
}

// asksDryRun reads one option, a struct of options, or a list of either.
func (a *activation) asksDryRun(option *Object) bool {
	switch {
	case option.Role() == framework.DryRunOption:
		return true
	case option.API != nil || option.Type == nil || option.IsOpen():
		return false
	case option.Type.Shape != ir.Collection:
		return a.setsDryRun(option)
	case !option.Site.IsValid():
		return false
	}
	instr := option.Site.Instr()
	for i := range instr.Args {
		// An operand that a loop brings round is left out, or the search would go round with it.
		isEarlier := func(member *Object) bool { return member.ID < option.ID || member.Global != "" }
		asks := func(member *Object) bool { return isEarlier(member) && a.asksDryRun(member) }
		if (instr.Op == ir.List || instr.Op == ir.Append) && every(option.Site.Operand(i), asks) {
			return true
		}
	}
	return false
}

// setsDryRun reports whether a struct of options names the stage, and is given it before any branch.
func (a *activation) setsDryRun(options *Object) bool {
	for _, source := range a.sources(options) {
		for _, part := range source.parts {
			if slices.Contains(framework.InnerOptionsFields, part.Field) && a.setsDryRun(part) {
				return true
			}
			if part.Field != framework.DryRunField || part.content.Only() == nil || part.content.Zero {
				continue
			}
			stage, _ := a.Elements(part.content).Const()
			if stage == framework.DryRunAll && isSetAtOnce(source.Root(), part) {
				return true
			}
		}
	}
	return false
}

// isSetAtOnce reports whether a field is stored to in the block that makes its variable.
func isSetAtOnce(variable, field *Object) bool {
	made := variable.Site
	if !made.IsValid() {
		return false
	}
	fn := made.Frame.Func
	for reg := made.Reg; reg < fn.Blocks[fn.BlockOf(made.Reg)].End; reg++ {
		if store := (Site{made.Frame, reg}); store.Instr().Op == ir.Store && store.Operand(0).MayBe(field) {
			return true
		}
	}
	return false
}
