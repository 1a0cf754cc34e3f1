package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Input is a kind of object that the pass reads before it changes something, and that it is not seen to make.
type Input struct {
	// At is the read.
	At    Position
	Kind  framework.Kind
	Trace []Step
	// IsWatchedByOwner says that the kind has a watch, which reports only the controller's own objects.
	IsWatchedByOwner bool
	// LeftOut is the name of the object, where the kind has a watch for other names.
	LeftOut string
	// LacksOnlyArrival says that the kind has watches, which drop its creation, and that a pass rests if it misses one.
	LacksOnlyArrival bool
	// Drift is for one that is changed, or else created.
	Drift
}

// listUnwatchedInputs lists, once each, the kinds that no watch covers and that none of the given waits stands for.
func (r *review) listUnwatchedInputs(waits []*Wait) (inputs []Input) {
	graph := r.model.NotDeleting
	if !r.hasOwnWatches() || graph == nil {
		return nil
	}
	var settled []framework.Kind
	for _, w := range waits {
		// One place shows one finding.
		isHiddenBy := func(other *Wait) bool { return other.At == w.At && other.Wakes.Truth == No && other.Kind != w.Kind }
		if w.Wakes.Truth == No && !slices.ContainsFunc(waits, isHiddenBy) {
			settled = append(settled, w.Kind)
		}
	}
	var work memo[*paths.Goal]
	anyChange := func() *paths.Goal {
		return graph.Goal(func(event *paths.Event) bool { return event.Did(flow.Changes) })
	}
	stages := stageSearch{r: r}
	for _, read := range r.model.Run.Effects {
		if !read.Op.IsRead() || read.Own {
			continue
		}
		for _, kind := range read.Kinds() {
			if slices.ContainsFunc(settled, func(other framework.Kind) bool { return framework.SameKind(kind, other) }) {
				continue
			}
			watches := r.watchesFor(read, kind)
			whose, isUnwatched := r.unwatchedInput(read, kind, watches)
			if !isUnwatched {
				if input, isMissed := r.unannouncedInput(read, kind); isMissed {
					inputs, settled = append(inputs, input), append(settled, kind)
				}
				continue
			}
			at, isPlaced := r.model.PlaceWired(read.Site)
			found := graph.Acted(read)
			if !isPlaced || found == nil || !work.get(anyChange).CanFollow(found) || stages.isForOne(read, kind) || r.isPolledInPlace(read) {
				continue
			}
			if onlyAsksPresence(read) && (whose != aUsers || !savesAbsence(graph, found)) {
				continue
			}
			settled = append(settled, kind)
			input := Input{At: at, Kind: kind, IsWatchedByOwner: len(r.model.WatchesOn(kind)) > 0, Trace: []Step{stepAt(read, "the %s is read here", kind.Name())}}
			if len(watches) < len(r.model.WatchesOn(kind)) {
				input.LeftOut = r.fixedName(read)
			}
			input.Drift = r.driftOf(awaited{kind: kind, change: wiring.Updated(flow.Spec | flow.Status), whose: whose, name: input.LeftOut})
			inputs = append(inputs, input)
		}
	}
	return inputs
}

// unannouncedInput is for a user's object whose absence goes into the status, where every watch on its kind drops the creation.
func (r *review) unannouncedInput(read *flow.Effect, kind framework.Kind) (Input, bool) {
	watches := r.model.WatchesOn(kind)
	mayAnnounce := func(watch *wiring.Watch) bool { return watch.Admits(wiring.Created) != paths.No }
	if len(watches) == 0 || slices.ContainsFunc(watches, mayAnnounce) || r.whoseIs(read, wiring.Created) != aUsers {
		return Input{}, false
	}
	at, isPlaced := r.model.PlaceWired(read.Site)
	found := r.model.NotDeleting.Acted(read)
	if !isPlaced || found == nil || !savesAbsence(r.model.NotDeleting, found) {
		return Input{}, false
	}
	trace := []Step{stepAt(read, "the %s is read here", kind.Name())}
	return Input{At: at, Kind: kind, Trace: trace, LacksOnlyArrival: true, Drift: r.driftOf(awaited{kind: kind, change: wiring.Created, whose: aUsers})}, true
}

// watchesFor lists the watches on a kind, without those that pick other names than the one that a read asks for.
func (r *review) watchesFor(read *flow.Effect, kind framework.Kind) []*wiring.Watch {
	name := r.fixedName(read)
	return slices.DeleteFunc(r.model.WatchesOn(kind), func(watch *wiring.Watch) bool { return r.picksOthers(watch, name) })
}

// unwatchedInput reports whether a read is of what others make and no watch is meant for, and says whose that is.
func (r *review) unwatchedInput(read *flow.Effect, kind framework.Kind, watches []*wiring.Watch) (whose, bool) {
	isByOwner := !slices.ContainsFunc(watches, func(watch *wiring.Watch) bool { return watch.Role != wiring.Owned })
	if !isByOwner || framework.SameKind(kind, r.model.Primary) || kind.IsNamespace() && goesWithObject(read) {
		return anybodys, false
	}
	if r.whoseIs(read, wiring.Updated(flow.Spec)) == aUsers {
		return aUsers, true
	}
	if r.fixedName(read) != "" && r.makesOnlyOthers(read) {
		return anothers, true
	}
	return anybodys, len(watches) == 0 && !slices.ContainsFunc(r.model.Run.Effects, func(write *flow.Effect) bool {
		isRead := func(object *flow.Object) bool { return object.API.Read == read }
		// What the pass deletes by a fixed name, it has had made for itself.
		mayBeOwn := write.Creates() || write.Op == framework.Delete && len(r.model.WatchesOn(kind)) > 0
		return mayBeOwn && actsOn(write, kind) || (write.Creates() || write.Op == framework.Delete) && slices.ContainsFunc(write.Objects, isRead)
	})
}

// onlyAsksPresence reports whether a Get fills a variable that nothing else uses.
func onlyAsksPresence(read *flow.Effect) bool {
	if read.Op != framework.Get || len(read.Objects) != 1 {
		return false
	}
	filled := read.Objects[0]
	if !filled.Site.IsValid() || filled.Site.Instr().Op != ir.Alloc {
		return false
	}
	for call := range read.Stack() {
		if isUsedBeside(call, filled) {
			return false
		}
		if call.Frame == filled.Site.Frame {
			return true
		}
	}
	return false
}

// savesAbsence reports whether a pass that misses an object saves its status and rests, so that only the arrival would correct that.
func savesAbsence(graph *paths.Graph, found *paths.Event) bool {
	missed := graph.Opposite(found)
	if missed == nil {
		return false
	}
	after := graph.After(missed, nil)
	comesBack := func(end *paths.Event) bool { return end.Error != paths.No || end.Retry != paths.NoRetry }
	return slices.ContainsFunc(after.Effects(), savesStatus) && !slices.ContainsFunc(after.Ends, comesBack)
}

// isUsedBeside reports whether the frame of a call does more with an object than hand it to that call.
func isUsedBeside(call flow.Site, object *flow.Object) bool {
	for reg := range ir.Reg(len(call.Frame.Func.Instrs)) {
		instr, isUsed := &call.Frame.Func.Instrs[reg], false
		instr.Operands(func(operand ir.Reg) { isUsed = isUsed || call.Frame.Value(operand).MayBe(object) })
		if isUsed && reg != call.Reg && instr.Op != ir.Convert {
			return true
		}
	}
	return false
}
