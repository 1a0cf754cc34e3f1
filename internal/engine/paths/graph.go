package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// Budgets of one walk. Past either the whole pass is unknown.
const (
	MaxNodes = 1_200_000
	// MaxValues bounds the values that all the paths hold where they meet.
	MaxValues = 16_000_000
)

// The sizes at which the walk gives up detail in order to stay within its budgets.
const (
	// Past thriftyNodes, helpers that make no remote call are no longer walked.
	thriftyNodes = 30_000
	// Past largeNodes that holds for those that set variables too, and a frame that is entered again is told less.
	largeNodes = 60_000
	// Past plainStates at one point, the walk forgets there whether plain values are empty.
	// Past flagStates it gives up flags, and past loseStates errors and results too.
	plainStates = 4
	flagStates  = 24
	loseStates  = 128
)

// Scenario is what a walk takes for granted.
type Scenario struct {
	// Deleting says whether the reconciled object is under deletion.
	Deleting bool
	// Update makes the walk decide comparisons of an event's old and new object,
	// which differ in the parts Changed and in no others.
	Update  bool
	Changed flow.Part
	// Line, if set, makes the walk mark where a path runs code on that line.
	Line source.Position
}

// Graph holds the feasible paths through a frame.
type Graph struct {
	Scenario
	// Exhausted says that a budget ran out. Such a graph yields no paths.
	Exhausted bool

	root    *body
	nodes   int32
	byID    []*Event
	retries *retries
	// These are worked out on demand.
	events    []*Event
	faultFree *faultFreePaths
	spare     *marks
	guards    map[flow.Site][]*Event
	branches  map[*flow.Frame][]*Event
}

// Callee is a frame as some paths enter it.
type Callee struct {
	*flow.Frame
	// GetsFailure says that an error, or something made of one, is among its arguments or its variables.
	GetsFailure bool
}

func getsFailure(args []*val, input memory) bool {
	tells := func(value *val) bool { return value.held() != nil || value.isAbout() }
	return slices.ContainsFunc(args, tells) || slices.ContainsFunc(input, func(c cell) bool { return tells(c.value) })
}

// body is the part of the graph for one frame, entered with one set of values.
type body struct {
	Callee
	entry *node
	exits []*exit
}

type exit struct {
	results []*val
	memory  memory
}

// node is a run of events, then a call, an exit or a choice of successors.
type node struct {
	id     int32
	events []*Event
	call   *body
	// next holds the successors; after a call, one for each of its exits.
	next []*node
	// exit is the index of the body's exit that this node takes, plus one.
	exit int
}

// walker holds what all the bodies of a graph share.
type walker struct {
	*vals
	Scenario
	retries         *retries
	world           *flow.World
	root            *flow.Frame
	nodes           int32
	values          int
	bodies          map[bodyKey]*body
	events          map[Event]*Event
	byID            []*Event
	touched         map[*flow.Frame][]*flow.Object
	escaping        map[*ir.Func][]bool
	summaries       map[*flow.Frame][]*Event
	entries         map[*flow.Frame]int
	pendingStatuses []*flow.Object
	pendingEdits    map[flow.Site]*flow.Effect
}

type bodyKey struct {
	frame *flow.Frame
	input string
}

// Walk builds the graph of a run's paths.
func Walk(run *flow.Run, scenario Scenario) *Graph {
	root := run.Root
	w := &walker{
		vals: newVals(), Scenario: scenario, world: run.World(), root: root, bodies: map[bodyKey]*body{}, events: map[Event]*Event{},
		touched: map[*flow.Frame][]*flow.Object{}, escaping: map[*ir.Func][]bool{}, summaries: map[*flow.Frame][]*Event{},
		entries: map[*flow.Frame]int{}, pendingStatuses: pendingStatusesOf(run), pendingEdits: map[flow.Site]*flow.Effect{},
	}
	w.retries = &retries{timers: run.Timers, skips: map[branchSide]bool{}}
	var args []*val
	for i := range root.Func.Params {
		args = append(args, w.settled(root.Value(ir.Reg(i))))
	}
	graph := &Graph{Scenario: scenario, retries: w.retries, root: w.body(root, args, nil)}
	graph.nodes, graph.byID = w.nodes, w.byID
	graph.Exhausted = w.exhausted() || run.Exhausted
	return graph
}

func (w *walker) exhausted() bool { return w.nodes > MaxNodes || w.values > MaxValues }

func (w *walker) node() *node {
	w.nodes++
	return &node{id: w.nodes}
}

// link lets a path go from one node to another, through events if there are any.
func (w *walker) link(from *node, events []*Event, to *node) {
	if len(events) > 0 {
		between := w.node()
		between.events, between.next, to = events, []*node{to}, between
	}
	if len(from.next) == 0 || from.next[len(from.next)-1] != to {
		from.next = append(from.next, to)
	}
}

func (w *walker) body(frame *flow.Frame, args []*val, input memory) *body {
	key := bodyKey{frame, string(input.appendKey(appendVals(nil, args)))}
	if w.bodies[key] == nil {
		b := &builder{
			walker: w, frame: frame, fn: frame.Func, live: frame.Func.Liveness(), input: input,
			built: &body{Callee: Callee{frame, getsFailure(args, input)}}, seen: map[string]*node{}, crowd: map[ir.Reg]int{}, widest: map[ir.Reg]*state{}, exitIndex: map[string]int{},
		}
		w.entries[frame]++
		b.build(args)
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
