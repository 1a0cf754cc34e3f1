package deadwatch

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// loss is an update that a generation test drops, and the code that needs it.
type loss struct {
	kind framework.Kind
	// field is the part of the status that is read. It is empty for a kind with no generation.
	field string
	need  flow.Site
}

// generationTests leaves to waits, the findings of awaitchange, the tests that those already name.
func generationTests(c *rule.ModelContext, pass *model.Reconcile, waits func() []report.Finding) []report.Finding {
	var tests []wiring.Filter
	losses := map[flow.Site][]loss{}
	for _, watch := range pass.Watches {
		i := slices.IndexFunc(watch.Filters, watch.TestsGeneration)
		if i < 0 || watch.MetadataOnly || slices.Index(pass.WatchesOn(watch.Kind), watch) != 0 {
			continue
		}
		if lost, ok := lossOn(pass, watch.Kind); ok {
			test := watch.Filters[i]
			if losses[test.Site] == nil {
				tests = append(tests, test)
			}
			losses[test.Site] = append(losses[test.Site], lost)
		}
	}
	var findings []report.Finding
	for _, test := range tests {
		lost := slices.DeleteFunc(losses[test.Site], func(l loss) bool { return l.field != "" && isNamed(waits(), test) })
		if at, ok := c.Place(test.Site); ok && len(lost) > 0 {
			findings = append(findings, describe(pass, test, lost, at))
		}
	}
	return findings
}

func lossOn(pass *model.Reconcile, kind framework.Kind) (loss, bool) {
	if pass.IsPeriodic() {
		return loss{}, false
	}
	if kind.Facts().HasGeneration == framework.No && pass.Admits(kind, wiring.Updated(flow.Spec)) == paths.No {
		if use, _ := pass.FirstUse(kind, flow.Spec); use != nil {
			return loss{kind: kind, need: use.Site}, true
		}
		for _, effect := range pass.Run.Effects {
			keeps := effect.Op == framework.Update || effect.Op == framework.Patch || effect.Op == framework.Upsert
			if keeps && !effect.Own && slices.Contains(effect.Kinds(), kind) {
				return loss{kind: kind, need: effect.Site}, true
			}
		}
	}
	if framework.SameKind(kind, pass.Primary) || pass.Admits(kind, wiring.Updated(flow.Status)) != paths.No {
		return loss{}, false
	}
	use, field := pass.FirstUse(kind, flow.Status)
	if use == nil || polls(pass, use) {
		return loss{}, false
	}
	return loss{kind, field, use.Site}, true
}

// polls reports whether a pass that has looked at a status may come back by itself to look again.
func polls(pass *model.Reconcile, use *paths.Event) bool {
	step := func(looked bool, event *paths.Event, next func(bool)) {
		if !model.IsUnexpectedFailure(event) {
			next(looked || event.Site == use.Site)
		}
	}
	return slices.ContainsFunc(paths.Trace(pass.NotDeleting, false, step), func(end paths.End[bool]) bool {
		return end.State && end.Return.Retry != paths.NoRetry && end.Return.Error == paths.No
	})
}

func isNamed(findings []report.Finding, test wiring.Filter) bool {
	return slices.ContainsFunc(findings, func(finding report.Finding) bool {
		return slices.ContainsFunc(finding.Trace, func(step report.Step) bool { return step.At == test.Position() })
	})
}

func describe(pass *model.Reconcile, test wiring.Filter, losses []loss, at flow.Site) report.Finding {
	finding := report.Finding{At: at.Position()}
	var unversioned, observed []string
	for _, lost := range losses {
		if name := lost.kind.Name(); lost.field == "" {
			unversioned = append(unversioned, framework.Kind(name).Plural())
			finding.Add(lost.need, "the pass reads or maintains the %s here", name)
		} else {
			observed = append(observed, framework.Kind(name).Plural())
			finding.Add(lost.need, "the pass depends on the %s's %s here", name, lost.field)
		}
	}
	var dropped string
	if len(unversioned) > 0 {
		dropped = "changes to " + model.Enumerate(unversioned) + ", which have no generation"
	}
	if len(observed) > 0 {
		if dropped != "" {
			dropped += ", and "
		}
		dropped += "changes to the status of " + model.Enumerate(observed) + ", which the pass reads"
	}
	remedy := "remove it from this watch"
	if test.Shared && !slices.ContainsFunc(losses, func(lost loss) bool { return lost.kind == pass.Primary }) {
		remedy = "put it on the watch of " + pass.Primary.Plural() + " alone"
	}
	finding.Message = fmt.Sprintf("the generation test drops %s, so %s misses them until an unrelated event; %s", dropped, pass.Subject(), remedy)
	return finding
}
