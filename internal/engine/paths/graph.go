package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// What a node, and a value that a path holds where it meets others, take of flow.MemoryBudget.
const (
	bytesPerNode  = 400
	bytesPerValue = 64
)

// Scenario is what a walk takes for granted.
type Scenario struct {
	// Deleting says whether the reconciled object is under deletion.
	Deleting bool
	// Update makes the walk decide comparisons of an event's old and new object,
	// which differ in the parts Changed and in no others.
	Update  bool
	Changed flow.Part
	// Field, if set, is all that differs within its part.
	Field string
	// Line, if set, makes the walk mark where a path runs code on that line.
	Line   source.Position
	Detail Detail
}

// Graph holds the feasible paths through a frame.
type Graph struct {
	Scenario
	// Exhausted says that a budget ran out. Such a graph yields no paths.
	Exhausted bool

	store                        *store
	root                         *body
	nodes, madeNodes, eventCount int32
	notable                      []*Event
	retries                      *retries
	frames                       map[*flow.Frame]*walkedFrame
	// These are worked out on demand.
	events    []*Event
	faultFree *faultFreePaths
	guards    map[flow.Site][]*Event
	branches  map[*flow.Frame][]*Event
}

// Callee is a frame as some paths enter it.
type Callee struct {
	*flow.Frame
	// GetsFailure says that an error, or something made of one, is among its arguments or its variables.
	GetsFailure bool
}

// body is the part of the graph for one frame, entered with one set of values.
type body struct {
	Callee
	entry *node
	exits []*exit
	nodes []*node
	// kinds has the kinds of event in its nodes and in their callees.
	kinds Kinds
}

type exit struct {
	results []*val
	memory  memory
}

// node is a run of events, then a call, an exit or a choice of successors.
type node struct {
	// id counts the nodes of the graph, and index those of the body.
	id, index int32
	kinds     Kinds
	events    []*Event
	call      *body
	// next holds the successors; after a call, one for each of its exits.
	next []*node
	// exit is the index of the body's exit that this node takes, plus one.
	exit int
}

// walker holds what all the bodies of a graph share.
type walker struct {
	*vals
	Scenario
	limits   limits
	retries  *retries
	run      *flow.Run
	world    *flow.World
	root     *flow.Frame
	followed []bool
	// firstFollowed is the ID of the oldest variable among those.
	firstFollowed int32
	frames        map[*flow.Frame]*walkedFrame
	bodies        map[bodyKey]*body
	// nodes and values count all that was made, and keptNodes what is left of it in the bodies.
	nodes, keptNodes, eventCount int32
	values                       int
	*store
	// These serve one call of compact.
	compacting []*draft
	joining    []*Event
	// notable lists the Acted and Unfollowed events.
	notable         []*Event
	escaping        map[*ir.Func][]bool
	entries         map[*flow.Frame]int
	pendingStatuses []*flow.Object
	pendingEdits    map[flow.Site]*flow.Effect
}

type bodyKey struct {
	frame                      *flow.Frame
	input                      stateSum
	deleting, callerAsksReason bool
}

// Walk builds the graph of a run's paths.
func Walk(run *flow.Run, scenario Scenario) *Graph { return newWalker(run, scenario).graph() }

// WalkBoth builds the graphs for a live object and, if the run tells them apart, for one under deletion.
// They share the callees that do not.
func WalkBoth(run *flow.Run, scenario Scenario) (notDeleting, deleting *Graph) {
	w := newWalker(run, scenario)
	if notDeleting = w.graph(); run.Root.Actions&flow.SeesDeletion == 0 {
		return notDeleting, nil
	}
	w.Deleting = true
	clear(w.entries)
	return notDeleting, w.graph()
}

func newWalker(run *flow.Run, scenario Scenario) *walker {
	w := &walker{
		vals: newVals(), store: stores.Get().(*store), Scenario: scenario, limits: limitsFor[scenario.Detail], run: run, world: run.World(), root: run.Root, followed: followedVariables(run.Root, run.World()),
		retries: newRetries(run.Timers), frames: map[*flow.Frame]*walkedFrame{},
		bodies: map[bodyKey]*body{}, escaping: map[*ir.Func][]bool{},
		entries: map[*flow.Frame]int{}, pendingStatuses: pendingStatusesOf(run), pendingEdits: map[flow.Site]*flow.Effect{},
	}
	w.firstFollowed = w.root.FirstObject + int32(slices.Index(append(w.followed, true), true))
	return w
}

func (w *walker) graph() *Graph {
	var args []*val
	for i := range w.root.Func.Params {
		args = append(args, w.settled(w.root.Value(ir.Reg(i))))
	}
	graph := &Graph{store: w.store, Scenario: w.Scenario, retries: w.retries, frames: w.frames, root: w.body(w.root, args, nil, false)}
	graph.nodes, graph.madeNodes, graph.eventCount, graph.notable = w.keptNodes, w.nodes, w.eventCount, w.notable
	graph.Exhausted = w.exhausted() || w.run.Exhausted
	return graph
}

// walkedFrame is what all the bodies of one frame share.
type walkedFrame struct {
	relevance *relevance
	// touched is set once hasTouched is, and fieldUses once hasFieldUses is.
	touched                  []*flow.Object
	fieldUses                []fieldUse
	hasTouched, hasFieldUses bool
	// stepLoops is set once hasStepLoops is.
	stepLoops    []*turn
	hasStepLoops bool
	// events holds, for each instruction, the latest of its events.
	events []*Event
}

func (w *walker) walked(frame *flow.Frame) *walkedFrame {
	if w.frames[frame] == nil {
		w.frames[frame] = new(walkedFrame)
	}
	return w.frames[frame]
}

func (w *walker) exhausted() bool {
	isTooFine := w.Detail == Fine && w.nodes > maxFineNodes && !w.Line.IsValid()
	return isTooFine || w.world.Bytes()+int(w.nodes)*bytesPerNode+w.values*bytesPerValue > flow.MemoryBudget
}

func (w *walker) body(frame *flow.Frame, args []*val, input memory, callerAsksReason bool) *body {
	key := bodyKey{frame, stateSum{}.withValues(args).withMemory(input), w.Deleting && frame.Actions&flow.SeesDeletion != 0, callerAsksReason}
	if w.bodies[key] == nil {
		getsFailure := slices.ContainsFunc(args, (*val).tellsOfFailure) || input.tellsOfFailure()
		b := &builder{
			walker: w, frame: frame, fn: frame.Func, live: frame.Func.Liveness(), relevant: w.relevanceOf(frame), own: w.walked(frame), input: input,
			built: &body{Callee: Callee{frame, getsFailure}}, callerAsksReason: callerAsksReason,
		}
		w.entries[frame]++
		w.scratch.lend(func() { b.build(args) })
		w.bodies[key] = b.built
	}
	return w.bodies[key]
}

// settled converts a value that was fixed before the pass began.
func (w *walker) settled(value *flow.Value) *val {
	if text, ok := value.Const(); ok {
		return w.literal(text)
	}
	if only := value.Only(); only != nil && !value.Zero && (only.Callable != nil || only.API != nil && only.API.IsStored()) {
		return w.nonzero
	}
	return w.unknown
}

func (w *walker) literal(text string) *val {
	if text == "" || text == "0" || text == "false" {
		return w.zero
	}
	return w.constant(text)
}
