package wiring

import (
	"cmp"
	"path"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Admits says whether a change leads to a pass.
func (w *Watch) Admits(change Change) paths.Certainty {
	if w.evaluator == nil || w.Role == Other {
		return paths.Maybe
	}
	if change == Resynced && w.Resync.IsNever() {
		return paths.No
	}
	return w.remember(admission{Change: change}, func() paths.Certainty { return w.decide(change) })
}

// admission is a question to a watch. isAgain says that it has let the same object through before.
type admission struct {
	Change
	isAgain bool
}

func (w *Watch) remember(question admission, decide func() paths.Certainty) paths.Certainty {
	answer, isKnown := w.answers[question]
	if !isKnown {
		if answer = decide(); w.answers == nil {
			w.answers = map[admission]paths.Certainty{}
		}
		w.answers[question] = answer
	}
	return answer
}

func (w *Watch) decide(change Change) paths.Certainty {
	answer := w.enqueues(change)
	for _, filter := range w.Filters {
		if answer != paths.No {
			answer = min(answer, w.Passes(filter, change))
		}
	}
	if _, exact := w.evaluator.differences(change, w.Kind); !exact && answer == paths.Yes && (len(w.Filters) > 0 || w.Handler != nil) {
		answer = max(paths.Maybe, w.Admits(Updated(flow.Version)))
	}
	return answer
}

// Passes says whether one predicate lets a change through.
func (w *Watch) Passes(filter Filter, change Change) paths.Certainty {
	return w.evaluator.passes(filter.Predicate, w.Kind, change, 0)
}

// Dropper returns the place of the predicate or the handler that certainly drops a change.
func (w *Watch) Dropper(change Change) flow.Site {
	for _, filter := range w.Filters {
		if w.Passes(filter, change) == paths.No {
			return filter.Site
		}
	}
	return w.Site
}

func (w *Watch) enqueues(change Change) paths.Certainty {
	if w.Handler == nil {
		return paths.Yes
	}
	if w.Handler.Role() == framework.EnqueueMapped {
		return paths.Certain(!w.mapFunction().isIdle())
	}
	reaction := w.evaluator.react(w.Handler, change.Event, w.Kind)
	answer := w.evaluator.combine(reaction, w.Kind, change, func(graph *paths.Graph) (answers []paths.Certainty) {
		for _, end := range paths.Trace(graph, paths.No, w.followEnqueue) {
			answers = append(answers, end.State)
		}
		return answers
	})
	if len(reaction.Queues) > 0 {
		answer = paths.Yes
	}
	if reaction.Filtered {
		return min(answer, paths.Maybe)
	}
	return answer
}

func (w *Watch) followEnqueue(enqueued paths.Certainty, event *paths.Event, next func(paths.Certainty)) {
	switch {
	case event.Kind == paths.Acted && event.Effect.Op.IsEnqueue():
		if w.queue == nil || event.Effect.Args[0].Meets(w.queue) {
			enqueued = paths.Yes
		}
	case event.MayRetry():
		enqueued = max(enqueued, paths.Maybe)
	}
	next(enqueued)
}

var changedParts = map[framework.Role]flow.Part{
	framework.GenerationChanged: flow.Generation, framework.LabelsChanged: flow.Labels,
	framework.AnnotationsChanged: flow.Annotations, framework.VersionChanged: flow.Version,
}

func (e *evaluator) passes(predicate *flow.Object, kind framework.Kind, change Change, depth int) paths.Certainty {
	if depth > maxNesting {
		return paths.Maybe
	}
	role := predicate.Role()
	if part, ok := changedParts[role]; ok {
		if funcs := e.stockFuncs(predicate, change.Event); funcs != nil {
			return e.passes(funcs, kind, change, depth+1)
		}
		if parts, _ := e.differences(change, kind); change.Event == framework.UpdateEvent && parts&part == 0 {
			return paths.No
		}
		return paths.Yes
	}
	if role == framework.RequestChanged || role == framework.DesireChanged {
		switch parts, _ := e.differences(change, kind); {
		case change.Event != framework.UpdateEvent, role == framework.DesireChanged && parts&(flow.Generation|flow.Labels) != 0:
			return paths.Yes
		case parts&flow.Annotations != 0:
			return paths.Maybe
		}
		return paths.No
	}
	if role == framework.ObjectFilter && predicate.Made != nil && predicate.Made.Detail == framework.KeepsManaged {
		return paths.Yes
	}
	if isCombinator(role) {
		var answers []paths.Certainty
		for _, operand := range e.Operands(predicate) {
			answers = append(answers, e.passes(operand, kind, change, depth+1))
		}
		return fold(role, answers)
	}
	reaction := e.react(predicate, change.Event, kind)
	if len(reaction.Runs) == 0 {
		if inner := e.embedded(predicate); inner != nil {
			return e.passes(inner, kind, change, depth+1)
		}
		if role == framework.PredicateFuncs && !reaction.Unknown {
			return paths.Yes
		}
		return paths.Maybe
	}
	return e.combine(reaction, kind, change, func(graph *paths.Graph) (answers []paths.Certainty) {
		for _, end := range paths.Trace(graph, struct{}{}, func(s struct{}, _ *paths.Event, next func(struct{})) { next(s) }) {
			answers = append(answers, end.Return.Truth)
		}
		return answers
	})
}

func fold(role framework.Role, answers []paths.Certainty) paths.Certainty {
	switch {
	case role == framework.AllOf:
		return slices.Min(append(answers, paths.Yes))
	case len(answers) == 0:
		return paths.Maybe
	case role == framework.AnyOf:
		return slices.Max(answers)
	}
	return agreed(answers).Not()
}

// agreed returns the answer that all paths give, or Maybe.
func agreed(answers []paths.Certainty) paths.Certainty {
	if len(answers) == 0 || slices.Min(answers) != slices.Max(answers) {
		return paths.Maybe
	}
	return answers[0]
}

// combine walks each function of a reaction under a change, and returns what all paths agree on.
func (e *evaluator) combine(reaction *Reaction, kind framework.Kind, change Change, judge func(*paths.Graph) []paths.Certainty) paths.Certainty {
	if reaction.Unknown {
		return paths.Maybe
	}
	if len(reaction.Runs) == 0 {
		return paths.No
	}
	parts, _ := e.differences(change, kind)
	var answers []paths.Certainty
	for _, run := range reaction.Runs {
		graph := paths.Walk(run, paths.Scenario{Update: true, Changed: parts, Field: change.Field, Deleting: change.Deleting})
		answers = append(answers, agreed(judge(graph)))
		graph.Free()
	}
	return agreed(answers)
}

// Unevaluated names the predicates, and the handler, whose code is out of view.
func (w *Watch) Unevaluated() []string {
	var names []string
	for _, filter := range w.Filters {
		names = append(names, w.evaluator.unevaluated(filter.Predicate, w.Kind, 0)...)
	}
	if w.Handler != nil && w.Handler.Role() != framework.EnqueueMapped && w.evaluator.react(w.Handler, framework.UpdateEvent, w.Kind).Unknown {
		names = append(names, nameOf(w.Handler))
	}
	return slices.Compact(names)
}

func (e *evaluator) unevaluated(predicate *flow.Object, kind framework.Kind, depth int) (names []string) {
	role := predicate.Role()
	if isCombinator(role) && depth < maxNesting {
		for _, operand := range e.Operands(predicate) {
			names = append(names, e.unevaluated(operand, kind, depth+1)...)
		}
		return names
	}
	isLibrarys := role != framework.NoRole && role != framework.PredicateFuncs
	if !isLibrarys && e.embedded(predicate) == nil && e.react(predicate, framework.UpdateEvent, kind).Unknown {
		return []string{nameOf(predicate)}
	}
	return nil
}

func isCombinator(role framework.Role) bool {
	return role == framework.AllOf || role == framework.AnyOf || role == framework.Negation
}

// nameOf names a predicate or a handler by the call that made it, or else by its variable, its field or its type.
func nameOf(object *flow.Object) string {
	holder := cmp.Or(object.Parent, object)
	switch {
	case object.Made != nil && object.Made.Name() != "":
		return object.Made.Name()
	case holder.Global != "":
		return path.Base(holder.Global)
	case object.Label() != "" && object.Label()[0] != '[':
		return object.Label()
	case object.Type != nil && object.Type.Name != "":
		return path.Base(object.Type.Name)
	}
	return "a value from out of view"
}
