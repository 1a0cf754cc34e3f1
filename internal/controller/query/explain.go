package query

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// Line is a line of source within a function that starts at First and ends at Last.
type Line struct {
	File              string
	Line, First, Last int
}

// EndingsQuestion asks how passes end: after a line, or anywhere if Line is nil.
type EndingsQuestion struct{ Line *Line }

// String is the question's part in a cache key.
func (q *EndingsQuestion) String() string {
	if q == nil {
		return ""
	}
	return fmt.Sprintf("endings %+v", q.Line)
}

// isAbout reports whether a pass that runs code in these files can hold the answer.
func (q *EndingsQuestion) isAbout(files []string) bool {
	return q != nil && (q.Line == nil || slices.Contains(files, q.Line.File))
}

// Endings answers the question in the package's Options.
func (p *Package) Endings() (endings []digest.Ending) {
	for _, r := range p.reconciles {
		endings = append(endings, r.Endings...)
	}
	return endings
}

func (r *review) answer(question *EndingsQuestion) []digest.Ending {
	switch {
	case question == nil:
	case question.Line == nil:
		return explain(r.model)
	default:
		if at, isRun := r.codeAt(*question.Line); isRun {
			return explain(r.model.Through(at))
		}
		return r.explainLeftOut(*question.Line)
	}
	return nil
}

// codeAt returns the first line from the given one on that holds an instruction of its function,
// or else the last before it. It reports false if the pass does not run that function.
func (r *review) codeAt(line Line) (Position, bool) {
	var lines []int
	for frame := range r.model.Run.Root.Frames() {
		fn := frame.Func
		if fn.Synthetic || fn.At.File != line.File || fn.At.Line != line.First {
			continue
		}
		for reg := range ir.Reg(len(fn.Instrs)) {
			if at := fn.Position(reg); fn.Instrs[reg].HasOwnLine() && at.Line <= line.Last {
				lines = append(lines, at.Line)
			}
		}
	}
	if len(lines) == 0 {
		return Position{}, false
	}
	slices.Sort(lines)
	i, _ := slices.BinarySearch(lines, line.Line)
	return Position{File: line.File, Line: lines[min(i, len(lines)-1)]}, true
}

// explanation collects the endings of one pass, each once.
type explanation struct {
	r       *review
	endings []digest.Ending
	// causes cites the failures that lead to the line, if it lies in their branch.
	causes []Step
}

// explain puts to a pass the same questions as the rules do, and keeps every answer.
func explain(modelled *model.Reconcile) []digest.Ending {
	r := &review{pkg: modelled.Package(), model: modelled, explains: true}
	x := &explanation{r: r}
	if modelled.IsOverBudget() {
		at := modelled.Work.Func.At
		x.record(at, answer(Unknown, at, "%s", model.OverMemoryBudget), "", nil)
		return x.endings
	}
	for _, tracker := range r.trails.get(r.track) {
		x.causes = append(x.causes, citeFaults(tracker.lineFaults)...)
	}
	for _, failure := range r.listFailures() {
		x.addFailure(failure)
	}
	if !r.isAskedAboutFailedWrite() {
		x.addOtherWork()
	}
	if budget := r.findBudget(); budget != nil {
		x.record(budget.endings[0].exit.Position(), budget.IsSpentForGood.Not(), budget.reason, budget.Trace)
	}
	for _, tracker := range r.trails.get(r.track) {
		x.addOthers(tracker)
		x.addGivenUp(tracker.graph)
	}
	if !modelled.NotDeleting.Line.IsValid() {
		x.addPolls()
	}
	for _, cleanup := range r.listCleanups() {
		x.addRepeat(cleanup)
	}
	slices.SortStableFunc(x.endings, func(a, b digest.Ending) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Wakes, b.Wakes)) })
	return x.endings
}

// addOtherWork adds the work that is left with no failure.
func (x *explanation) addOtherWork() {
	r := x.r
	for _, wait := range r.listWaits() {
		x.add(&wait.WorkLeft)
	}
	for _, refusal := range r.listRefusals() {
		x.add(&refusal.WorkLeft)
	}
	for _, lapse := range r.listLapses() {
		x.add(&lapse.WorkLeft)
	}
	for _, request := range r.listRequests() {
		x.add(&request.WorkLeft)
	}
	for _, handoff := range r.listHandoffs() {
		x.add(&handoff.WorkLeft)
	}
	for _, quiet := range r.listQuietEndings() {
		if quiet.IsSpent {
			x.add(&quiet.WorkLeft)
		}
	}
}

func (x *explanation) add(left *WorkLeft) {
	for _, ending := range left.endings {
		x.record(ending.exit.Position(), ending.Wakes(left.need), left.reason, left.Trace)
	}
}

func (x *explanation) addFailure(failure *Failure) {
	for _, ending := range failure.endings {
		wakes, trace := ending.Wakes(failure.need), failure.Trace
		if failure.isReleased {
			wakes = ending.leavesNoPass(failure.release).Not()
		}
		if wakes.Truth == Yes {
			trace = trace[:1]
		} else if canHappen := failure.canHappen(); canHappen.Truth != No {
			wakes = canHappen.And(wakes.Not()).Not()
		} else {
			continue
		}
		x.record(ending.exit.Position(), wakes, failure.reason, trace)
	}
}

// outcome is what a path that leaves none of the work above has met.
type outcome uint8

const (
	allWell outcome = iota
	// failedAtLine is the transient failure whose branch holds the line, and no other after it.
	failedAtLine
	// handled is a failure that the pass deals with.
	handled
	// gone is the absence of the reconciled object.
	gone
)

const noWorkLeft = "no work is left"

// addOthers adds the endings of the paths that leave none of that work. One that has met a failure
// is listed only at a return of which nothing else is said, unless that failure is what the question is about.
func (x *explanation) addOthers(f *tracker) {
	r, graph, leaves := x.r, f.graph, map[*paths.Event]bool{}
	for _, wait := range r.listWaits() {
		leaves[wait.event] = true
	}
	for _, refusal := range r.listRefusals() {
		leaves[refusal.test] = true
	}
	for _, lapse := range r.listLapses() {
		leaves[lapse.returned] = true
	}
	for _, request := range r.listRequests() {
		leaves[request.asks] = true
	}
	for _, handoff := range r.listHandoffs() {
		leaves[cmp.Or(handoff.edit, handoff.write)] = true
	}
	step := func(met outcome, event *paths.Event, next func(outcome)) {
		switch {
		case event.IsFault() && slices.Contains(f.lineFaults, event):
			met = failedAtLine
		case met == failedAtLine && !event.IsUnexpectedFailure(), met == gone && event.Kind != paths.Failed && !leaves[event]:
		case event.IsGone():
			met = gone
		case event.Kind == paths.Failed || event.Kind == paths.Checked || leaves[event] || event.Spent || event.Unexplained:
			met = handled
		}
		next(met)
	}
	ends := follow(r, graph, search[outcome]{hasBegun: func(outcome) bool { return true }, step: step, needsEvent: true, mayMoveOn: true})
	slices.SortStableFunc(ends, func(a, b arrival[outcome]) int { return cmp.Compare(a.state, b.state) })
	needsNoTimer := r.explainGoingOn(graph)
	if needsNoTimer.Truth != Yes {
		needsNoTimer = r.explainAllWatched(graph)
	}
	for _, end := range ends {
		ending, at := end.ending, end.ending.exit.Position()
		isCovered := func(other digest.Ending) bool { return other.At == at && (end.state >= handled || other.Wakes != Yes) }
		if end.state != allWell && slices.ContainsFunc(x.endings, isCovered) {
			continue
		}
		switch asks := ending.asks(Need{}); {
		case ending.returned.Error == paths.Yes:
			x.record(at, ending.Wakes(Need{}), "", nil)
		case asks.Truth == Yes:
			x.record(at, asks, "", nil)
		case ending.signal.kind >= selfWake:
			x.record(at, ending.signals(Need{}), "", nil)
		case end.state == gone:
			x.record(at, answer(Yes, at, "%s is gone, so it needs no further pass", r.model.Subject()), "", nil)
		case graph.Line.IsValid() && r.periodic(Need{}).Truth == Yes:
			x.record(at, r.periodic(Need{}), "", nil)
		case end.state == failedAtLine && f.excused != nil:
			x.record(at, Answer{Truth: Yes, Why: []Step{*f.excused}}, "", nil)
		case needsNoTimer.Truth == Yes:
			x.record(at, needsNoTimer, "", nil)
		default:
			x.record(at, answer(Yes, at, noWorkLeft), "", nil)
		}
	}
}

// record adds an ending, unless one at that place has the same answer for the same reason.
func (x *explanation) record(at Position, wakes Answer, when string, trace []Step) {
	var reasons []string
	for _, step := range wakes.Why {
		if !slices.Contains(reasons, step.Message) {
			reasons = append(reasons, step.Message)
		}
	}
	ending := digest.Ending{Controller: x.r.model.Digest.ID, At: at, Wakes: wakes.Truth, Reason: strings.Join(reasons, "; "), Premises: wakes.Premises}
	// What wakes the object is the same after any failure, so one line serves for them all.
	if when != "" && wakes.Truth != Yes {
		ending.Reason = when + ", " + ending.Reason
	}
	for _, step := range slices.Concat(x.causes, trace, wakes.Why) {
		if step.At.IsValid() && step.At != at && !slices.ContainsFunc(ending.Related, func(other Step) bool { return other.At == step.At }) {
			ending.Related = append(ending.Related, step)
		}
	}
	if !slices.ContainsFunc(x.endings, func(other digest.Ending) bool {
		return other.At == at && other.Wakes == ending.Wakes && other.Reason == ending.Reason
	}) {
		x.endings = append(x.endings, ending)
	}
}
