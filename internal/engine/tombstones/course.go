// Package tombstones follows a DeletedFinalStateUnknown through a handler.
//
// It propagates constants and the tombstone down the branches that they allow, and does so again
// for an ordinary deletion. What only the second can reach is what the tombstone skips.
package tombstones

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Course is what one function, with those that it calls, does with a tombstone.
type Course struct {
	// Rejections lists the assertions and calls that fail for it. Panic is the first that ends in a panic.
	Rejections []flow.Site
	Panic      flow.Site
	// LacksObject says that Panic uses the object of a typed deletion, which may be nil.
	LacksObject bool
	Handovers   []Handover
	// Escape is the first place where it goes to code out of view, which may unwrap it.
	Escape flow.Site
	// Recognised says that it is unwrapped, or given to a function that copes with it.
	Recognised bool
	// KeepsWrapper says that it is found to be a tombstone, and then taken for the object all the same.
	KeepsWrapper bool
	// Enqueues says that some key is added all the same.
	Enqueues bool
	// Skipped lists the work that an ordinary deletion can reach, and the tombstone cannot.
	Skipped []flow.Site
	// ReturnsFalse says that the function certainly does, as a filter that drops the event.
	ReturnsFalse bool
	// Parameters names, for each frame, the parameter that has the tombstone.
	Parameters map[*flow.Frame]string
}

// Follow gives a tombstone to a function as its last argument.
func Follow(handler *flow.Frame) *Course { return follow(handler, nil) }

func follow(root *flow.Frame, delivery *Handover) *Course {
	missed := newWalk(root, tombstone, delivery)
	course := missed.seen
	course.ReturnsFalse = member(missed.entered[root].results, 0).class == zero
	if len(course.Rejections) == 0 {
		return &course
	}
	ordinary := newWalk(root, object, delivery)
	for frame := range root.Frames() {
		for reg := range ir.Reg(len(frame.Func.Instrs)) {
			if site := (flow.Site{Frame: frame, Reg: reg}); isWork(site) && ordinary.reaches(site) && !missed.reaches(site) {
				course.Skipped = append(course.Skipped, site)
			}
		}
	}
	return &course
}

// isWork reports whether an instruction itself does more than compute and log.
func isWork(site flow.Site) bool {
	switch site.Instr().Op {
	case ir.MapStore, ir.MapDelete, ir.Send, ir.Go:
		return true
	case ir.Store:
		return slices.ContainsFunc(site.Operand(0).Objects(), func(location *flow.Object) bool {
			isOlder := location.Root().Site.IsValid() && location.Root().ID < site.Frame.FirstObject
			return isOlder || location.IsOpen()
		})
	}
	effect := site.Step().Effect
	// To forget a key only resets its back-off.
	return effect != nil && effect.Op != framework.QueueForget && (effect.Action != 0 || effect.Op == framework.Fill)
}

// OnlyForgets reports whether all the skipped work is to delete entries from maps in memory.
func (c *Course) OnlyForgets() bool {
	return len(c.Skipped) > 0 && !slices.ContainsFunc(c.Skipped, func(work flow.Site) bool { return work.Instr().Op != ir.MapDelete })
}

// The methods below note what a walk sees. They do nothing on a nil course.

func (c *Course) reject(site flow.Site) {
	if c != nil {
		c.Rejections = append(c.Rejections, site)
	}
}

// panicIf blames the latest rejection.
func (c *Course) panicIf(panics bool) {
	if c != nil && panics && !c.Panic.IsValid() && !c.Escape.IsValid() {
		c.Panic = c.Rejections[len(c.Rejections)-1]
	}
}

// dereferenceIf blames a use of the absent object.
func (c *Course) dereferenceIf(isAbsent bool, site flow.Site) {
	if c != nil && isAbsent && !c.Panic.IsValid() {
		c.Rejections, c.Panic, c.LacksObject = append(c.Rejections, site), site, true
	}
}

func (c *Course) escapeIf(escapes bool, site flow.Site) {
	if c != nil && escapes && !c.Escape.IsValid() {
		c.Escape = site
	}
}

func (c *Course) handOver(handover Handover) {
	if c != nil {
		c.Handovers = append(c.Handovers, handover)
	}
}

func (c *Course) recognise() {
	if c != nil {
		c.Recognised = true
	}
}

// overlook is for code that finds the tombstone, and goes on with that in place of its object.
func (c *Course) overlook() {
	if c != nil {
		c.Recognised, c.KeepsWrapper = false, true
	}
}

func (c *Course) enqueueIf(enqueues bool) {
	if c != nil && enqueues {
		c.Enqueues = true
	}
}
