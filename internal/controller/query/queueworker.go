package query

import (
	"cmp"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/turns"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
)

// QueueWorker is a loop that takes keys from a work queue itself.
type QueueWorker struct {
	// Queue names the queue in a message, and At is where the key is taken.
	Queue string
	At    Position
	// OpenTurn is one that ends without Done though the worker goes on, or nil.
	OpenTurn *OpenTurn
	// AddsKeysAgain says that the worker puts something on its own queue, and so expects keys to come back.
	AddsKeysAgain bool
	// KeepsFailures says whether the queue counts failures that no success resets.
	KeepsFailures Answer
	// BackoffResets lists the calls of Forget that undo the count of a rate-limited add.
	BackoffResets []BackoffReset
}

type queueWorker struct {
	pkg   *model.Package
	turns *turns.Worker
}

// findQueueWorker returns the worker of which the pass is a turn, or nil.
func (r *review) findQueueWorker() *QueueWorker {
	w := queueWorker{r.pkg, turns.Of(r.model, r.pkg.Unit)}
	if w.turns == nil {
		return nil
	}
	return &QueueWorker{
		Queue: cmp.Or(w.turns.QueueField(), "the queue"), At: w.turns.Get.Position(), OpenTurn: w.openTurn(),
		AddsKeysAgain: w.turns.AddsKeysAgain(), KeepsFailures: w.keepsFailures(), BackoffResets: w.backoffResets(),
	}
}

// DoneGap is why Done does not run in a turn.
type DoneGap uint8

const (
	// DoneOnSomePaths is any gap that is none of the others, such as a continue.
	DoneOnSomePaths DoneGap = iota
	DoneAfterReturn
	DoneAfterLoop
	DoneForPart
	DoneNowhere
)

// OpenTurn is a turn that may end while the queue counts its key as in progress.
type OpenTurn struct {
	At        Position
	Gap       DoneGap
	LacksDone Answer
}

func (w queueWorker) openTurn() *OpenTurn {
	get := w.turns.Get
	if !w.isWrittenHere() {
		return nil
	}
	if w.turns.IsExhausted() {
		return &OpenTurn{At: get.Position(), LacksDone: answer(Unknown, get, "the turn has too many paths to follow")}
	}
	unfinished, found := w.turns.WithoutDone()
	if !found {
		return nil
	}
	turn, site := new(OpenTurn), get.Site
	switch {
	case unfinished.Done == nil:
		turn.Gap = DoneNowhere
	case unfinished.IsForPart:
		turn.Gap, site = DoneForPart, unfinished.Done.Site
	case unfinished.Return.IsValid():
		turn.Gap, site = DoneAfterReturn, unfinished.Return
	case unfinished.Postponed:
		turn.Gap, site = DoneAfterLoop, unfinished.Done.Site
	}
	why := []Step{stepAt(get, "the key is taken here")}
	if unfinished.Done != nil && !unfinished.IsForPart {
		why = append(why, stepAt(unfinished.Done, "this Done does not run in that turn"))
	}
	turn.LacksDone = w.unless(unfinished.Doubt, why...)
	if turn.At, found = w.place(site); !found {
		return nil
	}
	return turn
}

func (w queueWorker) keepsFailures() Answer {
	if !w.isWrittenHere() {
		return Answer{Truth: No}
	}
	if w.turns.IsExhausted() {
		return answer(Unknown, w.turns.Get, "the turn has too many paths to follow")
	}
	count, found := w.turns.WithoutForget()
	if !found {
		return Answer{Truth: No}
	}
	return w.unless(count.Doubt,
		stepAt(count.Add, "this counts a failure for the key"), stepAt(count.Success, "a turn that succeeds ends without Forget"))
}

// BackoffReset is a Forget that may come in the same turn as the retry of a failure.
type BackoffReset struct {
	At          Position
	OnEachRetry Answer
}

func (w queueWorker) backoffResets() (resets []BackoffReset) {
	for _, reset := range w.turns.Resets() {
		if at, ok := w.place(reset.Forget); ok {
			resets = append(resets, BackoffReset{at, w.unless(reset.Doubt, stepAt(reset.Add, "the failed key is added again here"))})
		}
	}
	return resets
}

// unless is yes, with the evidence, if there is no doubt.
func (queueWorker) unless(doubt turns.Doubt, why ...Step) Answer {
	if doubt.IsValid() {
		return answer(Unknown, doubt, "%s", doubt.Reason)
	}
	return Answer{Truth: Yes, Why: why}
}

// isWrittenHere is false for a shared loop, which is judged in its own package.
func (w queueWorker) isWrittenHere() bool { return w.turns.Get.Frame.Func.Package == w.pkg.Path }

func (w queueWorker) place(site flow.Site) (Position, bool) {
	if !w.isWrittenHere() && site.Frame == w.turns.Get.Frame {
		return Position{}, false
	}
	return placeIn(w.pkg, site)
}
