package query

import (
	"encoding/gob"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/saving"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Reconcile holds the answers about a reconcile function, or about one turn of a worker. It is plain
// data, so that the paths can be freed and the answers kept for as long as the code stays the same.
type Reconcile struct {
	// Name is that of the function which does the work.
	Name string
	// Controller names the controller in the trace of a finding that affects several.
	Controller Step
	// Subject names the reconciled object in a message, and Primary is its kind, if that is known.
	Subject string
	Primary framework.Kind
	// Framework is what calls it.
	Framework framework.Framework

	// Failures lists those that the pass drops, the best witness of each first.
	Failures      []*Failure
	FinalFailures []FinalFailure
	EarlyMarks    []EarlyMark
	HalfMade      []HalfMade
	Refusals      []*Refusal
	// Waits lists those that may lack a waker, and Handoffs those whose event some watch may drop.
	Waits    []*Wait
	Handoffs []*Handoff
	// Mirrors lists the states that the status is derived from, and that nothing announces.
	Mirrors []*Wait
	// TimedValues lists the fields that a deadline decides.
	TimedValues []TimedValue
	// Lapses lists the early returns that end a period of the pass's own.
	Lapses        []*Lapse
	UntimedRounds []*Round
	VoidRequeues  []VoidRequeue
	// Requests lists those that are lost on the way to the framework.
	Requests []*Request
	// QuietEndings may list only the spent ones, if no rule is strict.
	QuietEndings  []*QuietEnding
	IgnoredDelays []IgnoredDelay
	SpentBackOffs []*SpentBackOff
	// RetriedAbsence is the read whose NotFound for a deleted object is retried for ever, if it is valid.
	RetriedAbsence Position
	// Budget and QueueWorker are nil but for a worker.
	Budget      *Budget
	QueueWorker *QueueWorker

	Cleanups          []*Cleanup
	UnprotectedChange *UnprotectedChange
	EarlyRelease      *EarlyRelease
	UnfinishedCleanup *UnfinishedCleanup
	AliasedSnapshots  []AliasedSnapshot
	Remake            *Remake
	BlockedDeletions  []BlockedDeletion
	RejectedGones     []RejectedGone
	DeletionGates     []DeletionGate
	LateFinalizers    []LateFinalizer
	UnsavedRemovals   []UnsavedRemoval
	KeptFinalizers    []KeptFinalizer
	Finalizers        FinalizerUse

	GenerationTests   []*GenerationTest
	DroppedCreates    *DroppedCreates
	DroppedDeletes    []DroppedDelete
	MissedDeletion    *MissedUpdate
	UnwatchedPrimary  *MissedUpdate
	FruitlessSearches []FruitlessSearch
	BareKeys          []BareKey
	InvertedTest      *MissedUpdate
	MistypedWatches   []MistypedWatch
	SilencedWatches   []SilencedWatch
	OverlookedFields  *OverlookedFields
	IdlePredicates    []MissedUpdate
	IdleHandlers      []MissedUpdate
	UnwatchedChildren []Child
	UnwatchedInputs   []Input
	UnfollowedOwners  []OwnerWatch

	// Stamp is the first by which the pass may wake itself, or nil.
	Stamp *Stamp
	// Flip is the first field that every pass saves with two values, or nil.
	Flip *Stamp
	// Seesaw is a finalizer that passes put on and take off in turn, or nil.
	Seesaw     *Stamp
	TinyDelays []TinyDelay
	Edits      Edits

	// GivenUp lists the places past which it was not followed in full, for its size.
	GivenUp []Position
	// Endings answers the run's question about endings, if it has one.
	Endings []digest.Ending
	// Problems lists the questions that could not be finished.
	Problems model.Problems
}

// RetryAdvice says how its framework is asked for another pass later.
func (r *Reconcile) RetryAdvice() string {
	switch r.Framework {
	case framework.ClientGo, framework.LibraryGo:
		return "add the key again with AddAfter"
	case framework.Lasso:
		return "call EnqueueAfter"
	case framework.ACK:
		return "return requeue.NeededAfter"
	case framework.Knative:
		return "return controller.NewRequeueAfter"
	}
	return "set RequeueAfter"
}

// examine puts every question to a pass. A panic or a spent budget is kept to one question.
func examine(pass *model.Reconcile, options Options) *Reconcile {
	r, work := &review{pkg: pass.Package(), model: pass, isStrict: options.IsStrict}, pass.Work.Func
	a := &Reconcile{
		Name: work.Name, Controller: stepAt(work.At, "this affects the controller of %s", pass.Subject()),
		Subject: pass.Subject(), Primary: pass.Primary, Framework: pass.Framework,
	}
	for _, ask := range []func(){
		func() { a.Failures = concluded(r.listFailures()) },
		func() { a.FinalFailures = r.listFinalFailures() },
		func() { a.EarlyMarks, a.VoidRequeues = r.listEarlyMarks(), r.listVoidRequeues() },
		func() { a.HalfMade = r.listHalfMade() },
		func() { a.Refusals = concluded(r.listRefusals()) },
		func() { a.Waits = concluded(r.listWaits()) },
		func() { a.Mirrors = r.listMirrors() },
		func() { a.TimedValues = r.listTimedValues() },
		func() { a.Lapses = concluded(r.listLapses()) },
		func() { a.UntimedRounds = concluded(r.listUntimedRounds()) },
		func() { a.Handoffs = concluded(r.listHandoffs()) },
		func() { a.Requests = concluded(r.listRequests()) },
		func() { a.QuietEndings = concluded(r.listQuietEndings()) },
		func() { a.IgnoredDelays = r.listIgnoredDelays() },
		func() { a.Budget = r.findBudget() },
		func() { a.SpentBackOffs = r.listSpentBackOffs() },
		func() { a.RetriedAbsence = r.findRetriedAbsence() },
		func() { a.QueueWorker = r.findQueueWorker() },
		func() { a.Cleanups = r.listRepeats() },
		func() { a.Remake = r.findRemake() },
		func() { a.UnprotectedChange = r.findUnprotectedChange() },
		func() { a.EarlyRelease = r.findEarlyRelease() },
		func() { a.UnfinishedCleanup = r.findUnfinishedCleanup() },
		func() { a.AliasedSnapshots = r.listAliasedSnapshots() },
		func() { a.BlockedDeletions = r.listBlockedDeletions() },
		func() { a.RejectedGones = r.listRejectedGones() },
		func() { a.DeletionGates = r.listDeletionGates() },
		func() { a.LateFinalizers = r.listLateFinalizers() },
		func() { a.UnsavedRemovals = r.listUnsavedRemovals() },
		func() { a.KeptFinalizers, a.Finalizers = r.listAddedFinalizers(), r.finalizerUse() },
		func() { a.GenerationTests = r.listGenerationTests() },
		func() { a.DroppedCreates = r.findDroppedCreates() },
		func() { a.DroppedDeletes = r.listDroppedDeletes() },
		func() { a.IdlePredicates, a.OverlookedFields = r.listIdlePredicates(), r.findOverlookedFields() },
		func() { a.MissedDeletion, a.IdleHandlers = r.findMissedDeletion(), r.listIdleHandlers() },
		func() { a.FruitlessSearches, a.MistypedWatches = r.listFruitlessSearches(), r.listMistypedWatches() },
		func() { a.BareKeys, a.InvertedTest = r.listBareKeys(), r.findInvertedTest() },
		func() { a.SilencedWatches, a.UnwatchedPrimary = r.listSilencedWatches(), r.findUnwatchedPrimary() },
		func() { a.UnwatchedChildren = r.listUnwatchedChildren() },
		func() { a.UnwatchedInputs = r.listUnwatchedInputs(slices.Concat(a.Waits, a.Mirrors)) },
		func() { a.UnfollowedOwners = r.listUnfollowedOwners() },
		func() { a.Stamp = r.findStamp() },
		func() { a.Flip = r.findFlip() },
		func() { a.Seesaw = r.findSeesaw() },
		func() { a.TinyDelays = r.listTinyDelays() },
		func() { pass.Digest.Requeues = append(pass.Digest.Requeues, r.standingRequeues()...) },
		func() { a.Edits = editor{r.pkg, saving.OfPass(pass), r}.edits() },
		func() { a.GivenUp = r.givenUpPlaces() },
		func() { a.Endings = r.answer(options.Endings) },
	} {
		a.Problems.Contain(a.Name, work.At, ask)
	}
	return a
}

// concluded fills in the answers of each piece of work that is left.
func concluded[Work interface{ conclude() }](all []Work) []Work {
	for _, work := range all {
		work.conclude()
	}
	return all
}

// AnswersAboutPass marks Reconcile as what the model keeps.
func (*Reconcile) AnswersAboutPass() {}

func init() { gob.Register(new(Reconcile)) }
