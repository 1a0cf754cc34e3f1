package wakemap

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/command/output"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

func writeText(w io.Writer, p *output.Printer, run *outcome.Run) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(label, text string, at source.Position) {
		if at.IsValid() {
			text += fmt.Sprintf("  (%s:%d)", p.Path(at.File), at.Line)
		}
		fmt.Fprintf(table, "  %s\t%s\n", label, output.OneLine(strings.ReplaceAll(text, "\t", " ")))
	}
	for i := range run.Controllers {
		c := &run.Controllers[i]
		fmt.Fprintln(table, output.OneLine(fmt.Sprintf("%s (%s, %s)", c.Name, c.Framework, c.Package)))
		row("reconcile", cmp.Or(c.Reconcile, "unknown"), c.ReconcileAt)
		for _, watch := range c.Watches {
			row(watch.Role, describeWatch(watch), watch.At)
		}
		for _, u := range usages(c) {
			text := cmp.Or(u.kind.Name(), "unknown kind") + ": " + strings.Join(u.verbs, ", ")
			if u.unwatched {
				text += "; " + notWatched(c)
			}
			row("uses", text, u.at)
		}
		for _, external := range c.Externals {
			row("external", describeExternal(external), external.At)
		}
		for _, timer := range c.Timers {
			row("timer", cmp.Or(timer.Delay, "computed"), timer.At)
		}
		for _, period := range c.Periods {
			row("period", describePeriod(period), period.At)
		}
		for _, ending := range endingsOf(run, c) {
			row("ending", fmt.Sprintf("wakes %s: %s", ending.Wakes, ending.Reason), ending.At)
		}
		for _, gap := range c.Gaps {
			row("UNRESOLVED", gap.Reason, gap.At)
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}

func describeWatch(watch digest.Watch) string {
	text := cmp.Or(watch.Kind.Name(), "no known kind") + ": " + cmp.Or(filter(watch), "every change")
	if len(watch.Unevaluated) > 0 {
		text += "; not evaluated: " + strings.Join(watch.Unevaluated, ", ")
	}
	if watch.Selector != "" {
		text += "; cache: " + watch.Selector
	}
	if watch.MetadataOnly {
		text += "; metadata only"
	}
	if watch.IsIdle {
		text += "; IDLE"
	}
	if watch.CoveredBy.IsValid() {
		text += fmt.Sprintf("; REDUNDANT beside line %d", watch.CoveredBy.Line)
	}
	return text
}

func describePeriod(period digest.Period) string {
	text := period.Source
	if every := interval(period); every != "" {
		text += " every " + every
	} else if period.IsShort() == framework.No {
		text += " off"
	}
	text += " (" + basisNames[period.Basis] + ")"
	switch {
	case period.Reaches == framework.No:
		return text + "; it is filtered out"
	case period.Reaches == framework.Unknown && period.Source == digest.Requeue:
		return text + "; it stops when a comparison finds no difference"
	case period.Reaches == framework.Unknown:
		return text + "; it may be filtered out"
	}
	return text
}

func describeExternal(external digest.External) string {
	if external.Mutates {
		return external.Name + ": mutates"
	}
	return external.Name + ": reads"
}
