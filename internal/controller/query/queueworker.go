package query

import (
	"cmp"

	"github.com/reconcilelint/reconcilelint/internal/controller/turns"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
)

// QueueWorker is a loop that takes keys from a work queue itself.
type QueueWorker struct {
	pkg   *Package
	turns *turns.Worker
}

// QueueWorker returns the worker of which this is a turn, if it is one.
func (r *Reconcile) QueueWorker() (QueueWorker, bool) {
	worker := turns.Of(r.model, r.pkg.model.Unit)
	return QueueWorker{r.pkg, worker}, worker != nil
}

// Queue names the queue in a message.
func (w QueueWorker) Queue() string { return cmp.Or(w.turns.QueueField(), "the queue") }

// DoneGap is why Done does not run in a turn.
type DoneGap uint8

const (
	// DoneOnSomePaths is any gap that is none of the others, such as a continue.
	DoneOnSomePaths DoneGap = iota
	DoneAfterReturn
	DoneAfterLoop
	DoneNowhere
)

// OpenTurn is a turn that may end while the queue counts its key as in progress.
type OpenTurn struct {
	At        Position
	Gap       DoneGap
	LacksDone Answer
}

// OpenTurn returns a turn that ends without Done, though the worker goes on.
func (w QueueWorker) OpenTurn() (OpenTurn, bool) {
	get := w.turns.Get
	if !w.isWrittenHere() {
		return OpenTurn{}, false
	}
	if w.turns.IsExhausted() {
		return OpenTurn{At: get.Position(), LacksDone: answer(Unknown, get, "the turn has too many paths to follow")}, true
	}
	unfinished, found := w.turns.WithoutDone()
	if !found {
		return OpenTurn{}, false
	}
	turn, site := OpenTurn{}, get.Site
	switch {
	case unfinished.Done == nil:
		turn.Gap = DoneNowhere
	case unfinished.Return.IsValid():
		turn.Gap, site = DoneAfterReturn, unfinished.Return
	case unfinished.Postponed:
		turn.Gap, site = DoneAfterLoop, unfinished.Done.Site
	}
	why := []Step{stepAt(get, "the key is taken here")}
	if unfinished.Done != nil {
		why = append(why, stepAt(unfinished.Done, "this Done does not run in that turn"))
	}
	turn.LacksDone = w.unless(unfinished.Doubt, why...)
	turn.At, found = w.place(site)
	return turn, found
}

// AddsKeysAgain reports whether the worker puts anything on its own queue, and so expects keys to come back.
func (w QueueWorker) AddsKeysAgain() bool { return w.turns.AddsKeysAgain() }

// KeepsFailures says whether the queue counts failures that no success resets. at is where the key is taken.
func (w QueueWorker) KeepsFailures() (at Position, keeps Answer) {
	at = w.turns.Get.Position()
	if !w.isWrittenHere() {
		return at, Answer{Truth: No}
	}
	if w.turns.IsExhausted() {
		return at, answer(Unknown, at, "the turn has too many paths to follow")
	}
	count, found := w.turns.WithoutForget()
	if !found {
		return at, Answer{Truth: No}
	}
	return at, w.unless(count.Doubt,
		stepAt(count.Add, "this counts a failure for the key"), stepAt(count.Success, "a turn that succeeds ends without Forget"))
}

// BackoffReset is a Forget that may come in the same turn as the retry of a failure.
type BackoffReset struct {
	At          Position
	OnEachRetry Answer
}

// BackoffResets lists the calls of Forget that undo the count of a rate-limited add.
func (w QueueWorker) BackoffResets() (resets []BackoffReset) {
	for _, reset := range w.turns.Resets() {
		if at, ok := w.place(reset.Forget); ok {
			resets = append(resets, BackoffReset{at, w.unless(reset.Doubt, stepAt(reset.Add, "the failed key is added again here"))})
		}
	}
	return resets
}

// unless is yes, with the evidence, if there is no doubt.
func (QueueWorker) unless(doubt turns.Doubt, why ...Step) Answer {
	if doubt.IsValid() {
		return answer(Unknown, doubt, "%s", doubt.Reason)
	}
	return Answer{Truth: Yes, Why: why}
}

// isWrittenHere is false for a shared loop, which is judged in its own package.
func (w QueueWorker) isWrittenHere() bool { return w.turns.Get.Frame.Func.Package == w.pkg.Path() }

func (w QueueWorker) place(site flow.Site) (Position, bool) {
	if !w.isWrittenHere() && site.Frame == w.turns.Get.Frame {
		return Position{}, false
	}
	return w.pkg.place(site)
}
