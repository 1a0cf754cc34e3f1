package flow

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// In a run of more than summarySteps, a helper that only reads is followed summaryRuns times for
// each sort of input. Its summary then serves the other call sites.
const (
	summarySteps = 30_000
	summaryRuns  = 12
)

// summaryKey is a helper with the types and kinds of what it is given.
type summaryKey struct {
	fn    *ir.Func
	input string
}

// summary is what all the runs of a helper so far have had in common.
type summary struct {
	runs int
	// isUnfit says that some run did more than read and compute.
	isUnfit bool
	// read is a call whose failure the helper returns, or nil.
	read   *Effect
	isUsed bool
}

// summaryOf returns nil for a call that no summary can stand for.
func (a *activation) summaryOf(targets []Callable, args []*Value) *summary {
	if a.Setup || a.Run.steps < summarySteps || len(targets) != 1 {
		return nil
	}
	fn := targets[0].Func
	if fn == nil || fn.Traits == 0 || fn.Hints != 0 || fn.Weight <= smallWeight || len(targets[0].free) > 0 || slices.ContainsFunc(fn.Results, decidesEnding) {
		return nil
	}
	var input []byte
	for _, arg := range args {
		for i, object := range arg.Refs {
			if object.Callable != nil {
				return nil
			}
			if i == 0 && object.Type != nil {
				input = append(input, object.Type.Name...)
			}
			if i == 0 && object.API != nil {
				input = strconv.AppendBool(append(input, object.API.Kind...), object.API.Own)
			}
		}
		input = append(input, ' ')
	}
	key := summaryKey{fn, string(input)}
	if a.summaries[key] == nil {
		a.summaries[key] = new(summary)
	}
	return a.summaries[key]
}

// decidesEnding reports whether a result says more of the pass than that a call has failed.
func decidesEnding(t *ir.Type) bool {
	return t.Kind != "" || t.Class != ir.Plain && t.Class != ir.Error && t.Class != ir.Record
}

func (s *summary) isReady() bool { return s != nil && !s.isUnfit && s.runs >= summaryRuns }

// learn adds one run of the helper.
func (s *summary) learn(frame *Frame) {
	s.runs++
	s.isUnfit = s.isUnfit || frame.Actions&^Reads != 0 || frame.oldestSet < frame.FirstObject
	if i := frame.Func.ErrorResult(); i >= 0 && s.read == nil {
		for _, origin := range frame.Result(i).Origins() {
			if origin.Source == Failure {
				s.read = cmp.Or(s.read, origin.Made.Like, origin.Made)
			}
		}
	}
}

// summarised stands for a run of the helper: it may fail as that read does, and fills the maps that it is given.
func (a *activation) summarised(s *summary, call *ir.Call, args []*Value) *Value {
	if !s.isUsed && s.read != nil {
		a.giveUp(TooOften)
	}
	s.isUsed = true
	effect := a.newEffect(framework.Meaning{Op: framework.Pure}, args)
	a.step(a.site).Effect = effect
	origins := a.OriginsWithin(args...)
	for _, arg := range args {
		for _, entries := range arg.Refs {
			if entries.Type != nil && entries.Type.Shape == ir.Collection && entries.Holder() == nil {
				entries.open = true
			}
		}
	}
	results := a.results(effect, call, origins)
	if s.read != nil {
		effect.Op, effect.Like = framework.KubeHelper, s.read
		if kinds := s.read.Kinds(); len(kinds) == 1 {
			effect.Kind = kinds[0]
		}
		a.sourced(results[call.ErrorResult()], Failure, effect)
		a.record(effect, Reads)
	}
	return tupleOf(results)
}

// noteSet records that the frame has changed a variable or a field.
func (f *Frame) noteSet(location *Object) {
	oldest := location
	for oldest.Parent != nil {
		oldest = oldest.Parent
	}
	f.oldestSet = min(f.oldestSet, oldest.ID)
}
