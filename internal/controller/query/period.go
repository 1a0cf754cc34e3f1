package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// periodic says whether a resync, a ticker or a source out of view brings the key back in time.
func (r *review) periodic(need Need) Answer {
	wakes := r.period.get(r.findPeriod)
	isTooSlow := func(period digest.Period) bool { return period.Wakes() != Yes || period.Every > need.within }
	if wakes.Truth == Yes && need.within > 0 && !slices.ContainsFunc(r.model.Periods, func(period digest.Period) bool { return !isTooSlow(period) }) {
		// It is late for the request, but the object is not stuck.
		wakes.Truth = Unknown
	}
	return wakes
}

// findPeriod takes what the package cannot see, the manager and the informers' factories, to have no short period.
func (r *review) findPeriod() Answer {
	wakes, isAssumed := Answer{Truth: No}, false
	for _, period := range r.model.Periods {
		truth := period.Wakes()
		if period.Basis == digest.OutOfView && truth == Unknown {
			truth, isAssumed = No, true
		}
		wakes = wakes.Or(Answer{Truth: truth, Why: []Step{period.Explain()}})
	}
	if at, reason, ok := r.model.Digest.UnknownSource(); ok {
		wakes = wakes.Or(answer(Unknown, at, "%s", reason))
	}
	if i := slices.IndexFunc(r.model.Gaps, func(gap digest.Gap) bool { return gap.IsLeftToImporters }); i >= 0 {
		gap, setting := r.model.Gaps[i], r.pkg.ResyncOf(r.model.Work.Func.At.File)
		if isAssumed = true; setting > 0 && setting <= digest.MaxPeriod {
			wakes = wakes.Or(answer(Unknown, gap.At, "%s, so the resync of the settings may reach it", gap.Reason))
		} else if r.explains {
			wakes = wakes.Or(answer(No, gap.At, "%s, and it is taken to have no short period", gap.Reason))
		}
	}
	if wakes.Truth == No && isAssumed {
		return assuming(wakes, r.premise(digest.NoShortPeriod, "")).checkedBy(r.pkg.View)
	}
	return wakes
}

// unseenResync is unknown for a worker whose informers come from out of view and whose handlers admit
// a resync. Such code often counts on one, so some findings need it ruled out and not assumed away.
func (r *review) unseenResync() Answer {
	for _, period := range r.pkg.View.PeriodsOf(r.model.Digest) {
		if r.model.Framework == framework.ClientGo && period.Basis == digest.OutOfView && period.Reaches != No {
			return answer(Unknown, period.At, `the resync period is set out of view; the setting "resync" would settle it`)
		}
	}
	return Answer{Truth: No}
}

// wakesWhenFinished is Wakes for a pass that has done all its work.
func (r *review) wakesWhenFinished(need Need) Answer {
	if wakes := r.wakesAnyway(need).Or(r.unseenResync()); wakes.Truth != No {
		return wakes
	}
	return r.repeats.get(r.findRepeat).Or(r.wakesAnyway(need))
}

// isConfigured reports whether a delay comes from a setting or from the spec, and not from a deadline.
func isConfigured(delay *flow.Value) bool {
	return delay.Open && !slices.ContainsFunc(delay.Origins(), func(origin *flow.Object) bool {
		return origin.Source != flow.Delay && (origin.Holder() == nil || origin.Part() == flow.Status)
	})
}

func returnsResult(returned *paths.Event) bool {
	results := returned.Frame.Func.Results
	return len(results) > 0 && results[0].Is(ir.Result)
}

// isLastReturn overlooks the returns of failures, which an else may put after the end of the work.
func isLastReturn(site flow.Site) bool {
	for reg, instr := range site.Frame.Func.Instrs {
		if instr.Op == ir.Return && instr.Line > site.Instr().Line && !site.Frame.Func.InFailureBranch(ir.Reg(reg)) {
			return false
		}
	}
	return true
}
