package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Reconcile is a reconcile function, or one turn of a worker, joined to its controller.
type Reconcile struct {
	pkg   *Package
	model *model.Reconcile
	// explains makes the questions list work that is picked up again too, with all the evidence.
	explains bool

	failures memo[[]*Failure]
	trails   memo[[]*tracker]
	waits    memo[[]*Wait]
	period   memo[Answer]
	repeats  memo[Answer]
	changes  map[*paths.Event]bool
	admits   map[admitted]bool
}

// memo holds an answer once it has been worked out.
type memo[T any] struct {
	value T
	known bool
}

func (m *memo[T]) get(compute func() T) T {
	if !m.known {
		m.value = compute()
		m.known = true
	}
	return m.value
}

// Subject names the reconciled object in a message.
func (r *Reconcile) Subject() string { return r.model.Subject() }

// Primary is the kind that it reconciles, if that is known.
func (r *Reconcile) Primary() framework.Kind { return r.model.Primary }

// Framework is what calls it.
func (r *Reconcile) Framework() framework.Framework { return r.model.Framework }

// HasFinalizer reports whether the pass is seen to put a finalizer on its object or to take one off.
func (r *Reconcile) HasFinalizer() bool { return r.model.HasFinalizer() }

// RetryAdvice says how its framework is asked for another pass later.
func (r *Reconcile) RetryAdvice() string {
	switch r.model.Framework {
	case framework.ClientGo, framework.LibraryGo:
		return "add the key again with AddAfter"
	case framework.Knative:
		return "return controller.NewRequeueAfter"
	}
	return "set RequeueAfter"
}

// Controller names the controller in the trace of a finding that affects several.
func (r *Reconcile) Controller() Step {
	return stepAt(r.model.Work.Func.At, "this affects the controller of %s", r.Subject())
}

func (r *Reconcile) premise(claim digest.Claim, kind framework.Kind) digest.Premise {
	return digest.Premise{Claim: claim, Controller: r.model.Digest.ID, Kind: kind}
}

// assuming rests an answer on a default, unless this package can already see that it may not hold.
func (r *Reconcile) assuming(a Answer, premise digest.Premise) Answer {
	switch holds, why := r.pkg.model.View.Check([]digest.Premise{premise}); holds {
	case No:
		return Answer{Truth: a.Truth.Not(), Why: []Step{why}}
	case Unknown:
		return Answer{Why: []Step{why}}
	}
	a.Premises = append(slices.Clip(a.Premises), premise)
	return a
}
