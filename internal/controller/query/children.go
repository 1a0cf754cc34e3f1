package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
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
				c := child{kind: kind, write: write}
				c.readOwners(r.model.Run.World(), object)
				children = append(children, c)
			}
		}
	}
	return children
}

func (c *child) readOwners(world *flow.World, object *flow.Object) {
	if c.write.Op == framework.KubeHelper {
		c.controlled = paths.Maybe
		return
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
