package wiring

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// readSender finds out who is behind a source of no kind, and whether that is a ticker.
func (s *Setup) readSender(c *Controller, watch *Watch) {
	effect := watch.Step().Effect
	if effect != nil && effect.Op.IsEnqueue() {
		watch.HasKnownSender = true
		s.addTicker(c, watch.Site)
		return
	}
	if effect == nil {
		return
	}
	for _, source := range effect.Argument(1).Objects() {
		for _, send := range s.sendsTo(source) {
			s.addTicker(c, send)
		}
	}
	// Where others may hold a channel too, its senders can show a ticker but never rule one out.
	if source := effect.Argument(1).Only(); source != nil && (s.isKeptPrivate(s.channelOf(source)) || isFedByHandlers(c, s.channelOf(source))) {
		watch.HasKnownSender = true
	}
}

// addTicker records the timer, if any, that drives the code at site.
func (s *Setup) addTicker(c *Controller, site flow.Site) {
	interval, ok := s.timerOf(site)
	period := digest.Period{Source: digest.Ticker, Interval: interval, Reaches: framework.Yes}
	if ok && !slices.Contains(c.Periods, period) {
		c.Periods = append(c.Periods, period)
	}
}

// timerOf looks for a timer on the way to site, and then in the functions that name the outermost one.
func (s *Setup) timerOf(site flow.Site) (digest.Interval, bool) {
	var outermost *ir.Func
	for call := range site.Stack() {
		// A worker's loop only waits between keys.
		if outermost = call.Frame.Func; flow.IsWorker(outermost) {
			return digest.Interval{}, false
		}
		if timer := timerFor(outermost, call.Reg); timer != ir.NoReg {
			timer := flow.Site{Frame: call.Frame, Reg: timer}
			return timerInterval(timer.Frame.Func, timer.Reg, durationArgument(timer)), true
		}
	}
	return s.timerAbove(outermost, feederDepth)
}

func (s *Setup) timerAbove(fn *ir.Func, depth int) (digest.Interval, bool) {
	for _, caller := range s.funcs() {
		for reg := range ir.Reg(len(caller.Instrs)) {
			if s.World.Program.Callee(&caller.Instrs[reg]) != fn || caller == fn || flow.IsWorker(caller) {
				continue
			}
			if timer := timerFor(caller, reg); timer != ir.NoReg {
				return timerInterval(caller, timer, nil), true
			}
			if depth == 0 {
				continue
			}
			if interval, ok := s.timerAbove(caller, depth-1); ok {
				return interval, true
			}
		}
	}
	return digest.Interval{}, false
}

// timerFor returns the call by which fn repeats the instruction at reg, or NoReg.
func timerFor(fn *ir.Func, reg ir.Reg) ir.Reg {
	repeats := fn.Blocks[fn.BlockOf(reg)].InLoop
	for _, at := range timersIn(fn) {
		instr := &fn.Instrs[at]
		isGiven := slices.ContainsFunc(instr.Args, func(arg ir.Reg) bool {
			return arg == reg || arg != ir.NoReg && fn.Instrs[arg].Op == ir.Convert && fn.Instrs[arg].Args[0] == reg
		})
		pacesLoop := repeats && instr.Call.Meaning.Op.IsGuess()
		if at == reg || isGiven || pacesLoop {
			return at
		}
	}
	return ir.NoReg
}

func timersIn(fn *ir.Func) (timers []ir.Reg) {
	for at := range ir.Reg(len(fn.Instrs)) {
		if call := fn.Instrs[at].Call; call != nil && framework.IsTimer(call.Func, fn.Blocks[fn.BlockOf(at)].InLoop) {
			timers = append(timers, at)
		}
	}
	return timers
}

// timerInterval reads a timer's interval from its value in some run, or else from the source.
func timerInterval(fn *ir.Func, timer ir.Reg, value *flow.Value) digest.Interval {
	if value == nil {
		value = &flow.Value{Open: true}
		for _, arg := range fn.Instrs[timer].Args {
			if arg != ir.NoReg && fn.Instrs[arg].Op == ir.Const && fn.Instrs[arg].Type.Is(ir.Duration) {
				value = &flow.Value{Consts: []string{fn.Instrs[arg].Name}}
				break
			}
		}
	}
	return IntervalOf(value, fn.Position(timer))
}

// sendsTo lists where a source gets its events: the sends on its channel, or the enqueues of its own Start method.
func (s *Setup) sendsTo(source *flow.Object) (sends []flow.Site) {
	if source.Role() != framework.ChannelSource {
		for _, start := range append(s.World.Methods(flow.Ref(source), framework.SourceMethod), flow.Callables(flow.Ref(source))...) {
			if start.Func != nil {
				for _, effect := range s.World.Call(start, nil, flow.Options{}).Effects {
					if effect.Op.IsEnqueue() {
						sends = append(sends, effect.Site)
					}
				}
			}
		}
		return sends
	}
	channel := s.channelOf(source)
	for _, send := range s.sends() {
		if send.Operand(0).Meets(channel) {
			sends = append(sends, send)
		}
	}
	return sends
}

// sends runs, once, the package's functions that send on a channel, and lists those sends.
func (s *Setup) sends() []flow.Site {
	if s.sendSites != nil {
		return s.sendSites
	}
	s.sendSites = []flow.Site{}
	isSender := func(fn *ir.Func) bool {
		return slices.ContainsFunc(fn.Instrs, func(instr ir.Instr) bool { return instr.Op == ir.Send })
	}
	var senders []flow.Callable
	for _, fn := range s.funcs() {
		if !fn.Anonymous && !fn.Synthetic && isSender(fn) {
			senders = append(senders, s.Receivers(fn)...)
		}
	}
	for _, run := range s.runs {
		for _, literal := range literalsOf(run) {
			if isSender(literal.Func) {
				senders = append(senders, literal)
			}
		}
		if run.Root != nil {
			s.sendSites = slices.AppendSeq(s.sendSites, run.Root.Sites(ir.Send))
		}
	}
	for _, sender := range senders {
		s.sendSites = slices.AppendSeq(s.sendSites, s.World.Call(sender, nil, flow.Options{}).Root.Sites(ir.Send))
	}
	return s.sendSites
}
