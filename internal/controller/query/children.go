package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// child is another object as one call writes it.
type child struct {
	kind  framework.Kind
	write *flow.Effect
	// owner is where the reconciled object is made its owner. It is not valid if that was not seen.
	owner flow.Site
	// controlled says whether that is as its controller.
	controlled paths.Certainty
	// isConverted says that the write has it in another form, which shows no kind.
	isConverted bool
	// isRestarted says that it is a Pod whose containers are started again whenever they end.
	isRestarted bool
}

// isMade reports whether the write brings the child into being, if it is not there.
func (c child) isMade() bool { return c.write.Creates() || isUpsertHelper(c.write) }

func (c child) isControlled() bool { return c.controlled == paths.Yes && c.owner.IsValid() }

func (c child) runsOnce() bool { return c.kind.Facts().Has(framework.RunsOnce) && !c.isRestarted }

func (c child) keepsRunning() bool {
	return c.isRestarted || c.kind.Facts().Has(framework.RunsPods) && !c.runsOnce()
}

func restartsAlways(world *flow.World, pod *flow.Object) bool {
	policy := world.Field(world.Nested(flow.Ref(pod), framework.SpecField), framework.RestartPolicyField)
	name, _ := policy.Const()
	return name == framework.RestartAlways || policy.IsZero()
}

func isUpsertHelper(write *flow.Effect) bool {
	return write.Op == framework.KubeHelper && write.Has(framework.Mutates) && framework.NamesUpsert(write.Name())
}

func (r *review) children() []child { return slices.Clone(r.written.get(r.listChildren)) }

func (r *review) listChildren() []child {
	var children []child
	for _, write := range r.model.Run.Effects {
		if isOfOwn := write.Own && write.Op != framework.KubeHelper; write.Action&flow.Writes == 0 || isOfOwn || write.Has(framework.StatusOnly) {
			continue
		}
		for _, object := range write.Objects {
			if kind := r.pkg.KindOf(object); framework.IsKnown(kind) && !object.API.Own {
				c := child{kind: kind, write: write, isRestarted: kind.IsPod() && restartsAlways(r.model.Run.World(), object)}
				c.readOwners(r.model.Run.World(), object)
				children = append(children, c)
			}
		}
	}
	return children
}

// convertedChildren lists the objects that the pass builds and then owns or turns into unstructured content, if
// some write of no known kind may be what stores them.
func (r *review) convertedChildren() (children []child) {
	var blind []*flow.Effect
	for _, write := range r.model.Run.Effects {
		if !write.Own && (child{write: write}).isMade() && !slices.ContainsFunc(write.Objects, func(o *flow.Object) bool { return framework.IsKnown(r.pkg.KindOf(o)) }) {
			blind = append(blind, write)
		}
	}
	if len(blind) == 0 {
		return nil
	}
	written := r.children()
	for site := range r.model.Run.Root.Sites(ir.Invoke) {
		call := site.Step().Effect
		if call == nil || call.Op != framework.SetOwner && !framework.Unstructures(call.Name(), call.Meaning) {
			continue
		}
		for _, object := range call.Argument(call.Arg).Objects() {
			if object.API == nil || object.API.Own || object.API.IsStored() || !framework.IsKnown(object.API.Kind) ||
				slices.ContainsFunc(written, func(c child) bool { return c.isMade() && framework.SameKind(c.kind, object.API.Kind) }) {
				continue
			}
			if write := nextTo(site, blind); write != nil {
				c := child{kind: object.API.Kind, write: write, isConverted: true}
				c.readOwners(r.model.Run.World(), object)
				children = append(children, c)
			}
		}
	}
	return children
}

// nextTo returns the first of the effects that comes after a site, in the innermost function that leads to both.
func nextTo(site flow.Site, effects []*flow.Effect) *flow.Effect {
	for at := range site.Stack() {
		for _, effect := range effects {
			if inner, ok := effect.In(at.Frame); ok && inner.Reg > at.Reg {
				return effect
			}
		}
	}
	return nil
}

func (c *child) readOwners(world *flow.World, object *flow.Object) {
	if c.write.Op == framework.KubeHelper {
		if c.controlled = paths.Maybe; !isUpsertHelper(c.write) {
			return
		}
	}
	for _, set := range object.API.Owners {
		controls := paths.No
		if set.Has(framework.Controlling) {
			controls = paths.Yes
		}
		c.add(set.Site, isFromOwn(set.Argument(set.Key)), controls)
	}
	for _, reference := range world.Elements(world.MetaField(object, framework.OwnersField)).Objects() {
		switch {
		case reference.Role() == framework.ControllerRef:
			c.add(reference.Made.Site, isFromOwn(reference.Made.Argument(0)), paths.Yes)
		case !reference.IsOpen():
			c.add(siteOf(reference, c.write), isFromOwn(world.Field(flow.Ref(reference), framework.UIDField)), isTrue(world.Pointee(world.Field(flow.Ref(reference), framework.ControllerField))))
		case !object.API.IsStored():
			c.controlled = max(c.controlled, paths.Maybe)
		}
	}
}

// add records a reference. One to an owner that is not known to be the reconciled object may still be.
func (c *child) add(at flow.Site, isOwn bool, controls paths.Certainty) {
	if !isOwn {
		c.controlled = max(c.controlled, min(controls, paths.Maybe))
	} else if !c.owner.IsValid() || controls > c.controlled {
		c.owner, c.controlled = at, max(c.controlled, controls)
	}
}

func siteOf(reference *flow.Object, write *flow.Effect) flow.Site {
	if reference.Root().Site.IsValid() {
		return reference.Root().Site
	}
	return write.Site
}

// isFromOwn reports whether a value is, or is taken from, the reconciled object and nothing else.
func isFromOwn(value *flow.Value) bool {
	origins := value.Origins()
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(origin *flow.Object) bool {
		return origin.Holder() == nil || !origin.Holder().API.Own
	})
}

func isTrue(flag *flow.Value) paths.Certainty {
	if text, _ := flag.Const(); text == "true" {
		return paths.Yes
	}
	if flag == nil || flag.IsZero() {
		return paths.No
	}
	return paths.Maybe
}
