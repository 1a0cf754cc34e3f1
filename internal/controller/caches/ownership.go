package caches

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// addOthersReads keeps, for each kind and client, the read that is most surely after objects which others make.
// A label selector would hide those from it.
func (r *Reader) addOthersReads(d *digest.Controller, effects []*flow.Effect) {
	for _, effect := range effects {
		if !effect.Op.IsRead() || effect.Has(framework.Uncached) || effect.Own {
			continue
		}
		for _, kind := range effect.Kinds() {
			read := digest.Read{Kind: kind, Verb: effect.Name(), At: effect.Position(), OfOthers: r.readsOthers(effect, kind, effects)}
			if client := effect.Argument(0).Only(); client != nil {
				read.Field = client.Label()
			}
			i := slices.IndexFunc(d.OthersReads, func(other digest.Read) bool { return other.Kind == kind && other.Field == read.Field })
			switch {
			case read.OfOthers == framework.No:
			case i < 0:
				d.OthersReads = append(d.OthersReads, read)
			case read.OfOthers > d.OthersReads[i].OfOthers:
				d.OthersReads[i] = read
			}
		}
	}
}

// readsOthers says whether a read is after objects that the controller does not make. Its own are
// those that it picks by a fixed name, a name that it derives or gives, or a selector of its own.
func (r *Reader) readsOthers(read *flow.Effect, kind framework.Kind, effects []*flow.Effect) framework.Truth {
	if read.Op == framework.List {
		return r.listsOthers(read)
	}
	if read.Key == framework.None {
		return framework.Unknown
	}
	others := framework.No
	if r.namesStranger(read, kind, effects) || onlyRemoves(kind, effects) {
		others = framework.Unknown
	}
	for _, origin := range read.KeyOrigins {
		if chosen := isChosenByOthers(origin); chosen > others && !r.namesChild(origin, kind, effects) {
			others = chosen
		}
	}
	return others
}

// onlyRemoves reports whether a pass deletes objects of a kind and writes none, so that it cannot label them.
func onlyRemoves(kind framework.Kind, effects []*flow.Effect) (removes bool) {
	for _, effect := range effects {
		switch kinds := effect.Kinds(); {
		case effect.Op == framework.Delete:
			removes = removes || slices.ContainsFunc(kinds, kind.Is)
		case effect.Op.IsWrite() && effect.Creates() && (len(kinds) == 0 || slices.Contains(kinds, framework.Dynamic)),
			effect.Op.IsWrite() && slices.ContainsFunc(kinds, kind.Is):
			return false
		}
	}
	return removes
}

// namesStranger recognises a Get by a fixed name, where the controller creates objects of the kind and names each after another object.
func (r *Reader) namesStranger(get *flow.Effect, kind framework.Kind, effects []*flow.Effect) bool {
	if _, isFixed := r.World.Field(get.Argument(get.Key), framework.NameField).Const(); !isFixed {
		return false
	}
	createsOthers := false
	for _, write := range effects {
		for _, child := range write.Objects {
			if !write.Op.IsWrite() || !write.Creates() || !child.API.Kind.Is(kind) {
				continue
			}
			name := r.World.MetaField(child, framework.NameField)
			if len(constants(name)) > 0 || len(name.Origins()) == 0 {
				return false
			}
			createsOthers = true
		}
	}
	return createsOthers
}

// isChosenByOthers says whether a name or a selector that comes from origin is for a user, or another controller, to set.
func isChosenByOthers(origin *flow.Object) framework.Truth {
	holder := origin.Holder()
	switch {
	case origin.Source == flow.Request:
		return framework.No
	case holder == nil:
		return framework.Unknown
	case framework.CountsReplicas(origin.Path()):
		// A count can only give the ordinal at the end of a name.
		return framework.No
	}
	switch flow.PartOf(origin.Path()) {
	case flow.Identity, flow.Generation:
		return framework.No
	case flow.Status:
		// A controller notes the names of its children in its status.
		return framework.TruthOf(!holder.API.Own)
	case flow.AnyPart:
		return framework.Unknown
	}
	return framework.Yes
}

// namesChild reports whether the controller creates an object of the kind whose key comes from the same field.
func (r *Reader) namesChild(origin *flow.Object, kind framework.Kind, effects []*flow.Effect) bool {
	isSame := func(other *flow.Object) bool {
		a, b := origin.Holder(), other.Holder()
		if a == nil || b == nil {
			return origin == other && !origin.IsOverflow()
		}
		return a.API.Kind == b.API.Kind && origin.Path() == other.Path()
	}
	for _, write := range effects {
		for _, child := range write.Objects {
			if !write.Op.IsWrite() || !write.Creates() || !child.API.Kind.Is(kind) {
				continue
			}
			key := flow.Join(r.World.MetaField(child, framework.NameField), r.World.MetaField(child, framework.NamespaceField))
			if slices.ContainsFunc(key.Origins(), isSame) {
				return true
			}
		}
	}
	return false
}

// listsOthers is yes for a list with no selector, and for one whose selector a user sets.
func (r *Reader) listsOthers(list *flow.Effect) framework.Truth {
	options := list.Args[len(list.Args)-1]
	switch {
	case len(list.Args) == 1:
		return framework.Yes
	case list.Arg != framework.None:
		options = r.World.Elements(options)
	}
	others := framework.Yes
	for _, option := range options.Objects() {
		others = min(others, r.selectsOthers(option))
	}
	return others
}

// selectsOthers reads one option of a list. One that is no selector lets everything through.
func (r *Reader) selectsOthers(option *flow.Object) framework.Truth {
	if option.Role() == framework.SelectAll {
		return framework.Yes
	}
	origins := flow.Ref(option).Origins()
	if option.Type != nil && option.Type.Shape == ir.Struct && framework.IsListOptions(option.Type.Name) && !option.IsOpen() {
		selectors := flow.Join(r.World.Field(flow.Ref(option), framework.ListSelectors.Label), r.World.Field(flow.Ref(option), framework.ListSelectors.Field))
		if !isSet(selectors) {
			return framework.Yes
		}
		origins = selectors.Origins()
	}
	// A label of its own may take its value from anywhere, so only a whole selector in a spec counts.
	return framework.TruthOf(slices.ContainsFunc(origins, func(origin *flow.Object) bool {
		isWhole := origin.Type != nil && origin.Type.IsReference()
		return isWhole && origin.Holder() != nil && origin.Holder().API.Own && flow.PartOf(origin.Path()) == flow.Spec
	}))
}

// OthersRead returns the read of a kind through a cache that is most surely after objects which others make.
// An informer serves the listers of the controllers that watch it.
func (v View) OthersRead(cache *digest.Cache, kind framework.Kind) (found Read, ok bool) {
	uses := cache.OthersReads
	if cache.Type == digest.InformerCache {
		uses = cache.Watches
	}
	for _, use := range uses {
		c := v.controller(use.Controller)
		for _, read := range c.OthersReads {
			isServed := read.At == use.At || cache.Type == digest.InformerCache
			isSurer := !ok || read.OfOthers > found.OfOthers
			if use.Kind.Is(kind) && read.Kind.Is(kind) && isServed && isSurer {
				found, ok = Read{read, c}, true
			}
		}
	}
	return found, ok
}
