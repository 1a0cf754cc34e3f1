package caches

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// AddAccesses adds to a description what one pass creates, labels and reads.
func (r *Reader) AddAccesses(d *digest.Controller, c *wiring.Controller, run *flow.Run) {
	effects := slices.Concat(run.Effects, r.listedSteps(run))
	r.addOthersReads(d, effects)
	for _, effect := range effects {
		for _, object := range effect.Objects {
			if !framework.IsKnown(object.API.Kind) {
				continue
			}
			if effect.Op.IsRead() || effect.Op == framework.Upsert {
				if read, ok := r.read(c, effect, object.API.Kind); ok {
					d.Reads = addRead(d.Reads, read)
				}
			}
			if effect.Op.IsWrite() && !effect.Has(framework.Uncached) && !r.skipsConsistency(effect) {
				if request, ok := r.read(c, effect, object.API.Kind); ok && request.Foreign && !request.Uncached {
					d.WriteRequests = addRead(d.WriteRequests, request)
				}
			}
			if storesLabels(effect) && !object.API.Own && !object.IsPlaceholder() && !mayGoElsewhere(effect, run) {
				d.Writes = addWrite(d.Writes, r.write(effect, object, effects))
			}
		}
	}
}

// storesLabels reports whether a write puts an object's metadata in the cluster.
func storesLabels(effect *flow.Effect) bool {
	return effect.Op.IsWrite() && effect.Op != framework.Delete && !effect.Has(framework.StatusOnly|framework.OtherSubresource|framework.DryRun)
}

// mayGoElsewhere reports whether a call uses a client of unknown make that the pass picks from a collection or
// gets from code out of view, as it gets the one for another cluster.
func mayGoElsewhere(call *flow.Effect, run *flow.Run) bool {
	return slices.ContainsFunc(clientOf(call).Objects(), func(client *flow.Object) bool {
		isHandedOut := client.Parent == nil && client.ID >= run.Root.FirstObject
		isOfUnknownMake := client.Made == nil || client.Made.Op == framework.OutOfView || client.Made.Instr().Call.Dispatch == ir.Indirect
		return isOfUnknownMake && client.IsOpen() && (isHandedOut || client.IsInCollection())
	})
}

func clientOf(call *flow.Effect) *flow.Value {
	if call.Op == framework.Upsert {
		// The helper takes a context, the client and the object.
		return call.Argument(call.Arg - 1)
	}
	return call.Argument(0)
}

// addRead keeps the first read of each kind through each client.
func addRead(reads []digest.Read, read digest.Read) []digest.Read {
	if slices.ContainsFunc(reads, func(other digest.Read) bool {
		return other.Kind == read.Kind && other.Field == read.Field && other.Uncached == read.Uncached
	}) {
		return reads
	}
	return append(reads, read)
}

// addWrite keeps the first write of each object that is new or gets labels.
func addWrite(writes []digest.Write, write digest.Write) []digest.Write {
	if isUnlabelledUpdate := !write.Creates && len(write.Labels.Known) == 0; isUnlabelledUpdate {
		return writes
	}
	for i := range writes {
		if writes[i].Built.At.Line == write.Built.At.Line && differsOnlyInSave(writes[i], write) {
			return writes
		}
	}
	return append(writes, write)
}

func differsOnlyInSave(a, b digest.Write) bool {
	a.Saved = b.Saved
	return reflect.DeepEqual(a, b)
}

// listedSteps returns the effects of the functions that a pass hands to a library in a list.
func (r *Reader) listedSteps(run *flow.Run) (effects []*flow.Effect) {
	for site := range run.Root.Sites(ir.Invoke) {
		call := site.Step().Effect
		if call == nil || !slices.Contains([]framework.Op{framework.Pure, framework.Fill}, call.Op) {
			continue
		}
		for _, arg := range call.Args {
			if !isBuiltList(arg.Only()) {
				continue
			}
			for _, step := range flow.Callables(r.World.Elements(arg)) {
				effects = append(effects, r.World.Call(step, nil, flow.Options{Primary: run.Primary}).Effects...)
			}
		}
	}
	return effects
}

func isBuiltList(list *flow.Object) bool {
	return list != nil && list.Site.IsValid() && slices.Contains([]ir.Op{ir.List, ir.Append}, list.Site.Instr().Op)
}

func (r *Reader) read(c *wiring.Controller, effect *flow.Effect, kind framework.Kind) (digest.Read, bool) {
	read := digest.Read{Kind: kind, Verb: effect.Name(), At: effect.Position(), Uncached: effect.Has(framework.Uncached), Foreign: r.isForeign(kind)}
	client := clientOf(effect).Only()
	if effect.Op == framework.Upsert {
		read.Uncached = r.World.ReadsLive(client, kind)
	}
	client = unwrapped(client)
	switch {
	case read.Uncached:
		return read, true
	case client == nil || effect.Arg == framework.None:
		return read, false
	case client.Made != nil:
		// Whether the manager that a constructor is handed is the controller's shows only in its caller.
		manager := client.Made.Argument(0).Only()
		isGiven := manager != nil && manager.Made == nil && framework.IsManagerAccessor(callee(client))
		if isOwn := isOfManager(client, c.Manager) || effect.Op.IsRead() && r.isGivenCacheOf(client, c.Manager, kind); isOwn || !isGiven {
			return read, isOwn
		}
	}
	read.Field = client.Label()
	return read, read.Field != ""
}

func (r *Reader) write(effect *flow.Effect, object *flow.Object, effects []*flow.Effect) digest.Write {
	write := digest.Write{
		Kind: object.API.Kind, Saved: r.place(effect.Site),
		Creates: effect.Creates(), Namespaced: r.isNamespaced(object),
		Owned: len(object.API.Owners) > 0 || slices.ContainsFunc(r.World.MetaField(object, framework.OwnersField).Objects(), func(list *flow.Object) bool {
			return list.Site.IsValid()
		}),
	}
	if write.Built = write.Saved; write.Creates && object.Original().Site.IsValid() {
		write.Built = r.place(object.Original().Site)
	}
	own := r.World.MetaField(object, framework.LabelsField)
	if effect.Op == framework.Create && wasNotFound(object, effects) {
		own = r.World.UnreadMetaField(object, framework.LabelsField)
	}
	write.Labels = r.labels(own)
	if !write.Creates {
		// What else a fetched object carries has no bearing on the labels that are put on it.
		if write.Labels.Complete = false; own.HasUnknownKeys() {
			write.Labels.Known = nil
		}
		return write
	}
	added := framework.ServerLabels(write.Kind)
	if path := framework.LabelTemplate(write.Kind); path != nil && !slices.ContainsFunc(write.Labels.Known, func(l digest.Label) bool { return l.Certain }) {
		template := flow.Ref(object)
		for _, field := range path {
			template = r.World.Nested(template, field)
		}
		write.Labels = r.labels(flow.Join(own, r.World.MetaField(template.Only(), framework.LabelsField)))
		added = framework.TemplateLabels
	}
	if !write.Labels.Complete {
		write.Labels.Known = nil
	}
	isConfiguration := object.Made != nil && object.Made.Op == framework.Configure
	if !write.Owned && own.IsZero() && (isConfiguration || effect.Op == framework.Patch && r.lacksSpec(object)) {
		// It may only add some fields to an object that has its labels from elsewhere.
		write.Labels.Complete = false
	}
	for _, key := range added {
		write.Labels.Known = append(write.Labels.Known, digest.Label{Key: key})
	}
	slices.SortStableFunc(write.Labels.Known, func(a, b digest.Label) int { return cmp.Compare(a.Key, b.Key) })
	return write
}

// lacksSpec reports whether nothing is set of the spec that an object of its kind needs.
func (r *Reader) lacksSpec(object *flow.Object) bool {
	hasSpec := r.World.Program.KindFacts(object.API.Kind).HasGeneration != framework.No
	return hasSpec && r.World.IsUntouched(object, framework.SpecField)
}

// wasNotFound reports whether an object that was read into is still as it was built when it is created.
// The API server would refuse one that was found, unless its version is cleared.
func wasNotFound(object *flow.Object, effects []*flow.Effect) bool {
	return object.API.IsOpenByRead && object.API.CopyOf == nil && !slices.ContainsFunc(effects, func(edit *flow.Effect) bool {
		return edit.Action == flow.Edits && flow.PartOf(edit.Path)&flow.Version != 0 && slices.Contains(edit.Objects, object)
	})
}

// isNamespaced goes by the kind, or else by the namespace that the code gives a new object.
func (r *Reader) isNamespaced(object *flow.Object) framework.Truth {
	namespaced := r.World.Program.KindFacts(object.API.Kind).Namespaced
	if namespaced == framework.Unknown && !object.IsOpen() && !r.World.MetaField(object, framework.NamespaceField).IsZero() {
		return framework.Yes
	}
	return namespaced
}

func (r *Reader) labels(v *flow.Value) (labels digest.Labels) {
	entries, complete := r.World.StringMap(v)
	labels.Complete = complete
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		labels.Known = append(labels.Known, digest.Label{Key: key, Values: constants(entries[key]), Certain: isInLiteral(v.Only(), key)})
	}
	return labels
}

// isInLiteral reports whether a map gets a key before any branch, in the function that makes it.
func isInLiteral(entries *flow.Object, key string) bool {
	if entries == nil || !entries.Site.IsValid() {
		return false
	}
	frame, made := entries.Site.Frame, entries.Site.Reg
	for _, instr := range frame.Func.Instrs[made:frame.Func.Blocks[frame.Func.BlockOf(made)].End] {
		if instr.Op == ir.MapStore && instr.Args[0] == made {
			if stored, ok := frame.Value(instr.Args[1]).Const(); ok && stored == key {
				return true
			}
		}
	}
	return false
}
