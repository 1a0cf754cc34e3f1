// Package cachemutation reports changes to the objects that listers and informers share.
package cachemutation

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/sharing"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "cachemutation", Severity: rule.Error, Forms: []rule.Form{{Name: "any"}}, Doc: doc, Check: rule.OnModel(check)})

type search struct {
	*rule.ModelContext
	finder   *sharing.Finder
	findings []report.Finding
}

func check(c *rule.ModelContext) []report.Finding {
	s := &search{ModelContext: c, finder: sharing.NewFinder(c.Program)}
	for _, fn := range c.Unit.Funcs {
		if !fn.Synthetic {
			c.Guard(fn, func() { s.report(s.finder.InFunction(fn)) })
		}
	}
	for _, added := range c.Registrations() {
		c.Guard(added.Frame.Func, func() { s.searchHandler(added.Handler, added.Kind) })
	}
	for _, controller := range c.Controllers {
		for _, watch := range controller.Watches {
			if watch.Informer != nil || !watch.IsValid() {
				continue
			}
			c.Guard(watch.Frame.Func, func() {
				s.searchHandler(watch.Handler, watch.Kind)
				for _, filter := range watch.Filters {
					s.searchHandler(filter.Predicate, watch.Kind)
				}
			})
		}
	}
	return s.findings
}

// searchHandler looks at the code of a handler or a predicate.
func (s *search) searchHandler(handler *flow.Object, kind framework.Kind) {
	if handler == nil {
		return
	}
	switch role := handler.Role(); {
	case handler.Made != nil && (role == framework.AllOf || role == framework.AnyOf || role == framework.Negation):
		for _, operand := range s.Operands(handler) {
			s.searchHandler(operand, kind)
		}
	case handler.Made != nil && (role == framework.EnqueueMapped || role == framework.ObjectFilter):
		for _, callable := range flow.Callables(handler.Made.Argument(0)) {
			last := len(callable.Func.Params) - 1
			s.report(s.finder.InHandler(callable.Func, nil, kind, func(param int) bool { return param == last }))
		}
	default:
		for _, event := range []*framework.EventNames{framework.CreateEvent, framework.UpdateEvent, framework.DeleteEvent} {
			for _, run := range s.React(handler, event, kind).Runs {
				fn := run.Root.Func
				s.report(s.finder.InHandler(fn, run.Root, kind, func(param int) bool {
					given := run.Root.Value(ir.Reg(param)).Only()
					isReceiver := param == 0 && fn.Receiver != ""
					return given != nil && given.API != nil && given.API.Shared || fn.Params[param].Shape == ir.Struct && !isReceiver
				}))
			}
		}
	}
}

// report makes a finding of the first write to each object, in the function that got hold of it.
func (s *search) report(writes []sharing.Write) {
	reported := map[source.Position]bool{}
	for _, write := range writes {
		change, obtained, ok := s.place(write)
		if !ok || reported[obtained.Position()] {
			continue
		}
		reported[obtained.Position()] = true
		// A handler that calls another shares its finding.
		isKnown := func(site flow.Site) bool {
			return (site == change || obtained.Instr().Call == nil) &&
				slices.ContainsFunc(s.findings, func(other report.Finding) bool { return other.At == site.Position() })
		}
		if !slices.ContainsFunc(outermostFirst(write.Site), isKnown) {
			finding := describe(write, change, obtained)
			finding.Fixes = fix(s.Pass, change, obtained)
			s.findings = append(s.findings, finding)
		}
	}
}

func outermostFirst(site flow.Site) []flow.Site {
	stack := slices.Collect(site.Stack())
	slices.Reverse(stack)
	return stack
}

// place returns the write or the call that leads to it, and the read or the parameter, in the
// function that joins the two. It fails if that is a callee, which has its own search.
func (s *search) place(write sharing.Write) (change, obtained flow.Site, ok bool) {
	changes, reads := outermostFirst(write.Site), outermostFirst(write.Origin.Site)
	if changes[0] == reads[0] {
		return change, obtained, false
	}
	first := slices.IndexFunc(changes, func(site flow.Site) bool { return site.Frame.Func.Package == s.Path && !site.Frame.Func.Synthetic })
	if first < 0 {
		return change, obtained, false
	}
	change, obtained = changes[first], reads[0]
	if first > 0 {
		obtained = flow.Site{Frame: change.Frame, Reg: ir.Reg(max(len(change.Frame.Func.Params)-1, 0))}
	}
	for _, inner := range changes[first+1:] {
		if fn := inner.Frame.Func; !fn.Anonymous || fn.Package != s.Path || fn.Name != change.Frame.Func.Name {
			break
		}
		change = inner
	}
	return change, obtained, true
}

func describe(write sharing.Write, change, obtained flow.Site) report.Finding {
	object := "the object"
	if framework.IsKnown(write.Origin.Kind) {
		object = "the " + write.Origin.Kind.Name()
	}
	if write.Field != "" {
		object = write.Field + " of " + object
	}
	subject, from := "", "that the handler was given"
	if change.Instr().Call != nil {
		subject = model.CallName(change) + " "
	}
	if obtained.Instr().Call != nil {
		from = "that " + model.CallName(obtained) + " returned"
	}
	finding := report.Finding{At: change.Position(), Message: fmt.Sprintf(
		"%schanges %s %s, which is the informer's own, so every reader of the cache sees the change, saved or not; change a DeepCopy", subject, object, from)}
	if write.Origin.Instr().Call != nil {
		finding.Add(write.Origin, "this returns the cache's own object")
	}
	finding.Add(obtained, "the object comes from here, with no copy made")
	finding.Add(write, "it is changed here")
	return finding
}
