package wiring

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Apart gives work a set-up that has only the given controllers, and then undoes all that work did.
// Their passes cannot then see what those of the others have left on the heap.
func (s *Setup) Apart(controllers []*Controller, contain Guard, work func(*Setup)) {
	apart := *s
	apart.Effects, apart.Escapes, apart.Controllers = slices.Clip(s.Effects), slices.Clip(s.Escapes), nil
	apart.evaluator, apart.contain = newEvaluator(s.World), contain
	for _, c := range controllers {
		apart.Controllers = append(apart.Controllers, c.clone(apart.evaluator))
	}
	s.World.Lend(func() { work(&apart) })
}

func (c *Controller) clone(evaluator *evaluator) *Controller {
	clone := *c
	clone.Periods, clone.Gaps, clone.Watches = slices.Clone(c.Periods), slices.Clone(c.Gaps), nil
	for _, watch := range c.Watches {
		copied := *watch
		copied.answers, copied.mapper = nil, nil
		if watch.evaluator != nil {
			copied.evaluator = evaluator
		}
		clone.Watches = append(clone.Watches, &copied)
	}
	return &clone
}

// ReachesOthers reports whether a pass of c, which may be nil, makes a cache or adds to the wiring of another controller.
func (s *Setup) ReachesOthers(c *Controller, pass *flow.Run) bool {
	isOthers := func(handle *flow.Object) bool {
		return slices.ContainsFunc(s.Controllers, func(other *Controller) bool { return other != c && slices.Contains(other.handles, handle) })
	}
	for _, effect := range pass.Effects {
		switch effect.Role {
		case framework.AddHandler, framework.NewInformer, framework.NewManager, framework.TopologyWatch:
			return true
		case framework.AddWatch:
			if slices.ContainsFunc(effect.Args[0].Objects(), isOthers) {
				return true
			}
		}
	}
	return slices.ContainsFunc(pass.Escapes, func(escape flow.Escape) bool { return isOthers(escape.Object) })
}

// Sum is the same for two set-ups that the same code has built, wherever in its files that stands.
func (s *Setup) Sum() ir.Sum {
	var roots []string
	for _, run := range s.runs {
		if run.Root != nil {
			roots = append(roots, run.Root.Func.ID)
		}
	}
	return sha256.Sum256(fmt.Append(nil, s.World.Sum(), roots, len(s.Controllers)))
}

// funcs lists the package's functions for a search through them all.
func (s *Setup) funcs() []*ir.Func {
	s.World.Program.Use(s.unit.Funcs...)
	return s.unit.Funcs
}
