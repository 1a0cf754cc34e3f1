// Package wakemap shows each controller with what wakes it and what it does.
package wakemap

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/command/output"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Format writes controllers in one format.
type Format func(w io.Writer, p *output.Printer, run *outcome.Run) error

// Formats has each format by its name.
var Formats = map[string]Format{"text": writeText, "json": writeJSON, "dot": writeDot, "mermaid": writeMermaid, "rbac": writeRBAC}

// Select sorts the controllers whose name, package or reconcile function contains one of the
// words, in any letter case. With no words it keeps them all. It marks their idle watches.
func Select(controllers []digest.Controller, words []string) []digest.Controller {
	var selected []digest.Controller
	for _, c := range controllers {
		text := strings.ToLower(c.Name + "\n" + c.Package + "\n" + c.Reconcile)
		if len(words) == 0 || slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, strings.ToLower(word)) }) {
			c.Watches = withIdleMarks(&c, controllers)
			selected = append(selected, c)
		}
	}
	slices.SortStableFunc(selected, func(a, b digest.Controller) int {
		return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
	return selected
}

// usage is all that one controller does to one kind.
type usage struct {
	kind  framework.Kind
	verbs []string
	// at is the first access.
	at source.Position
	// unwatched is set for a known kind that is read or created while no watch names it.
	unwatched bool
}

var verbOrder = []string{"get", "list", "create", "update", "patch", "status", "delete"}

func usages(c *digest.Controller) []usage {
	var all []usage
	for _, access := range c.Accesses {
		i := slices.IndexFunc(all, func(u usage) bool { return u.kind == access.Kind })
		if i < 0 {
			i, all = len(all), append(all, usage{kind: access.Kind, at: access.At})
		}
		u := &all[i]
		if !slices.Contains(u.verbs, access.Verb) {
			u.verbs = append(u.verbs, access.Verb)
		}
		if access.Kind != "" && (access.Verb == "get" || access.Verb == "list" || access.Verb == "create") {
			u.unwatched = !slices.ContainsFunc(c.Watches, func(w digest.Watch) bool { return w.Kind == access.Kind })
		}
	}
	for _, u := range all {
		slices.SortFunc(u.verbs, func(a, b string) int { return slices.Index(verbOrder, a) - slices.Index(verbOrder, b) })
	}
	slices.SortFunc(all, func(a, b usage) int {
		return cmp.Or(cmp.Compare(a.kind.Name(), b.kind.Name()), cmp.Compare(a.kind, b.kind))
	})
	return all
}

// notWatched claims no more than is known: an unresolved controller may have other watches.
func notWatched(c *digest.Controller) string {
	if c.Resolved() {
		return "NOT WATCHED"
	}
	return "NO WATCH FOUND"
}

// changes lists the changes for which a watch gives this answer.
func changes(watch digest.Watch, answer string) []string {
	var matching []string
	for _, admission := range watch.Admits {
		if admission.Answer == answer {
			matching = append(matching, admission.Change)
		}
	}
	return matching
}

// filter describes what a watch lets through, in the fewest words. It is empty for everything.
func filter(watch digest.Watch) string {
	admitted, dropped, unknown := changes(watch, "yes"), changes(watch, "no"), changes(watch, "unknown")
	if len(unknown) == len(watch.Admits) && len(unknown) > 0 {
		return "unknown filter"
	}
	var parts []string
	switch {
	case len(dropped) == 0:
	case len(admitted)+len(unknown) == 0:
		parts = append(parts, "drops everything")
	case len(unknown) == 0 && len(admitted) <= len(dropped):
		parts = append(parts, "only "+strings.Join(admitted, ", "))
	default:
		parts = append(parts, "drops "+strings.Join(dropped, ", "))
	}
	if len(unknown) > 0 && len(admitted) == 0 {
		parts = append(parts, "may admit the rest")
	} else if len(unknown) > 0 {
		parts = append(parts, "may admit "+strings.Join(unknown, ", "))
	}
	return strings.Join(parts, "; ")
}

func endingsOf(run *outcome.Run, c *digest.Controller) []outcome.Ending {
	return slices.DeleteFunc(slices.Clone(run.Endings), func(ending outcome.Ending) bool { return ending.Controller != c.ID })
}

// basisNames says how a period is known.
var basisNames = map[digest.Basis]string{
	digest.OutOfView: "out of view", digest.RunTime: "run time", digest.Default: "default", digest.Constant: "constant", digest.Setting: "setting",
}

// interval is empty for a period that is not known, or is off.
func interval(period digest.Period) string {
	if period.Every == 0 {
		return ""
	}
	return period.Every.String()
}
