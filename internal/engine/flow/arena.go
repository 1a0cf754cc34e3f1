package flow

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/slab"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// arena holds the bulk of a heap, so that each loan uses the memory of the one before.
type arena struct {
	objects   slab.Of[Object]
	partLists slab.Of[*Object]
	effects   slab.Of[Effect]
	steps     slab.Of[Step]
	stepLists slab.Of[*Step]
	registers slab.Of[*Value]
}

// lend runs work, and then takes back what it has used.
func (a *arena) lend(work func()) {
	defer a.objects.Release(a.objects.Mark())
	defer a.partLists.Release(a.partLists.Mark())
	defer a.effects.Release(a.effects.Mark())
	defer a.steps.Release(a.steps.Mark())
	defer a.stepLists.Release(a.stepLists.Mark())
	defer a.registers.Release(a.registers.Mark())
	work()
}

func (a *activation) newEffect(meaning framework.Meaning, args []*Value) *Effect {
	effect := a.arena.effects.New()
	effect.Site, effect.Meaning, effect.Args = a.site, meaning, args
	return effect
}

// step returns the record of what happens at an instruction, for filling in.
func (w *World) step(site Site) *Step {
	frame := site.Frame
	if frame.steps == nil {
		frame.steps = w.arena.stepLists.Make(len(frame.values))
	}
	if frame.steps[site.Reg] == nil {
		frame.steps[site.Reg] = w.arena.steps.New()
	}
	return frame.steps[site.Reg]
}
