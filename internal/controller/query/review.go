package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// review puts the questions to one pass while its paths are held.
type review struct {
	pkg   *model.Package
	model *model.Reconcile
	// explains makes the questions list work that is picked up again too, with all the evidence.
	explains bool
	// isStrict says that a strict form may be reported.
	isStrict bool

	failures      memo[[]*Failure]
	trails        memo[[]*tracker]
	waits         memo[[]*Wait]
	requestPlaces memo[[]flow.Site]
	refusals      memo[[]*Refusal]
	lapses        memo[[]*Lapse]
	written       memo[[]child]
	cleanups      memo[*cleanupSearch]
	period        memo[Answer]
	restored      memos[bool, map[restoration]bool]
	requeues      memo[[]digest.Period]
	repeats       memo[Answer]
	lastSuccesses memo[[]*paths.Event]
	optionalTimer memo[flow.Site]
	ignoresKeys   memo[bool]
	savesStatus   memo[bool]
	retests       memos[*paths.Graph, retests]
	givenUp       memo[[]givenUp]
	rejectedGones memo[[]RejectedGone]
	changes       memos[*paths.Event, bool]
	movers        memos[*paths.Event, bool]
	notes         memos[*paths.Event, bool]
	interimEdits  memos[*paths.Graph, []*paths.Event]
	setFields     memos[string, bool]
	settings      memos[flow.Site, bool]
	admits        memos[admitted, bool]
	enqueuers     memos[unseenCall, bool]
	announcements memos[watchQuestion, Answer]
	unnarrowed    memos[*flow.Effect, bool]
}

// memos holds an answer for each question that has been asked.
type memos[Q comparable, T any] map[Q]T

func (m *memos[Q, T]) get(question Q, compute func() T) T {
	value, known := (*m)[question]
	if !known {
		if value = compute(); *m == nil {
			*m = memos[Q, T]{}
		}
		(*m)[question] = value
	}
	return value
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

func (r *review) premise(claim digest.Claim, kind framework.Kind) digest.Premise {
	return digest.Premise{Claim: claim, Controller: r.model.Digest.ID, Kind: kind}
}

// assuming rests an answer on a default, which Package.Check tests once all the controllers are known.
func assuming(a Answer, premise digest.Premise) Answer {
	a.Premises = append(slices.Clip(a.Premises), premise)
	return a
}
