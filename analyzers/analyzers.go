// Package analyzers lists the rules of reconcilelint as ordinary go/analysis passes.
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/analyzers/awaitchange"
	"github.com/reconcilelint/reconcilelint/analyzers/cachemutation"
	"github.com/reconcilelint/reconcilelint/analyzers/deadwatch"
	"github.com/reconcilelint/reconcilelint/analyzers/droppedresult"
	"github.com/reconcilelint/reconcilelint/analyzers/filteredwakeup"
	"github.com/reconcilelint/reconcilelint/analyzers/finalizerequeue"
	"github.com/reconcilelint/reconcilelint/analyzers/finalizerleak"
	"github.com/reconcilelint/reconcilelint/analyzers/forgottenerror"
	"github.com/reconcilelint/reconcilelint/analyzers/hotloop"
	"github.com/reconcilelint/reconcilelint/analyzers/loststatus"
	"github.com/reconcilelint/reconcilelint/analyzers/missingrbac"
	"github.com/reconcilelint/reconcilelint/analyzers/missingscheme"
	"github.com/reconcilelint/reconcilelint/analyzers/queueprotocol"
	"github.com/reconcilelint/reconcilelint/analyzers/resultwitherror"
	"github.com/reconcilelint/reconcilelint/analyzers/retrybudget"
	"github.com/reconcilelint/reconcilelint/analyzers/selectormismatch"
	"github.com/reconcilelint/reconcilelint/analyzers/staleretry"
	"github.com/reconcilelint/reconcilelint/analyzers/stuckfinalizer"
	"github.com/reconcilelint/reconcilelint/analyzers/tombstone"
	"github.com/reconcilelint/reconcilelint/analyzers/unlabeledwatch"
	"github.com/reconcilelint/reconcilelint/analyzers/unstableorder"
	"github.com/reconcilelint/reconcilelint/analyzers/unwatchedchild"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// All returns every rule, the core ones first.
func All() []*analysis.Analyzer {
	return []*analysis.Analyzer{
		awaitchange.Analyzer,
		filteredwakeup.Analyzer,
		finalizerequeue.Analyzer,
		forgottenerror.Analyzer,
		retrybudget.Analyzer,
		droppedresult.Analyzer,
		unlabeledwatch.Analyzer,
		selectormismatch.Analyzer,
		finalizerleak.Analyzer,
		stuckfinalizer.Analyzer,
		deadwatch.Analyzer,
		unwatchedchild.Analyzer,
		queueprotocol.Analyzer,
		tombstone.Analyzer,
		cachemutation.Analyzer,
		loststatus.Analyzer,
		staleretry.Analyzer,
		hotloop.Analyzer,
		unstableorder.Analyzer,
		resultwitherror.Analyzer,
		missingrbac.Analyzer,
		missingscheme.Analyzer,
	}
}

// Default returns the rules that are on unless the user turns them off.
func Default() []*analysis.Analyzer {
	var on []*analysis.Analyzer
	for _, analyzer := range All() {
		if !rule.Of(analyzer).IsOptional() {
			on = append(on, analyzer)
		}
	}
	return on
}
