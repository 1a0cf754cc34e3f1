package paths

import (
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// A channel on which one goroutine answers once, and from which the pass takes once, is followed as a variable is.
// It is nil while it is empty, and then points to the answer.

// answerChannels lists such channels.
func answerChannels(root *flow.Frame) (channels []*flow.Object) {
	for start := range root.Sites(ir.Go) {
		callees := start.Step().Callees
		if len(callees) != 1 || !answersOnChannel(root, callees[0]) {
			continue
		}
		goroutine := callees[0]
		sends := goroutine.Func.WithOp(ir.Send)
		channel := flow.Site{Frame: goroutine, Reg: sends[0]}.Operand(0).Only()
		if channel != nil && channel.Site.IsValid() && !isRepeatedSince(start, channel.Site) && hasOneUserAtEachEnd(channel, goroutine) {
			channels = append(channels, channel)
		}
	}
	return channels
}

// isRepeatedSince reports whether a site may run more than once for each time that a value is made.
func isRepeatedSince(site, made flow.Site) bool {
	return site.Frame != made.Frame || made.Frame.Func.RepeatsWithout(site.Reg, made.Reg)
}

func hasOneUserAtEachEnd(channel *flow.Object, goroutine *flow.Frame) bool {
	for send := range channel.Site.Frame.Sites(ir.Send) {
		if send.Operand(0).MayBe(channel) && (send.Frame != goroutine || send.Input(1).Reg == ir.NoReg || !send.Input(1).Instr().Type.IsOutcome()) {
			return false
		}
	}
	var receives []flow.Site
	for receive := range channel.Site.Frame.Sites(ir.Derive) {
		if receive.Instr().Derives(ir.Receive) && receive.Operand(0).MayBe(channel) {
			receives = append(receives, receive)
		}
	}
	return len(receives) == 1 && !isRepeatedSince(receives[0], channel.Site)
}

func (c cell) isChannel() bool { return c.root.Site.Instr().Index == 1 }

// sendAnswer reports whether a send is on a followed channel.
func (b *builder) sendAnswer(c *cursor, send *ir.Instr) bool {
	channel := b.frame.Value(send.Args[0]).Only()
	if !b.tracks(channel) {
		return false
	}
	c.memory = c.memory.set(channel, b.box(b.value(c, send.Args[1])))
	return true
}

// answerIn returns what waits in a channel, or nil if that is not known.
func (b *builder) answerIn(c *cursor, channel ir.Reg) *val {
	if held := b.frame.Value(channel).Only(); b.tracks(held) {
		switch answer := c.memory.get(held); {
		case answer != nil && answer.shape == boxShape:
			return answer.inner
		case answer != b.zero:
			return answer
		}
	}
	return nil
}

// receive evaluates a Receive or a Choice. The walk takes a goroutine to answer before any time-out beside it.
func (b *builder) receive(c *cursor, instr *ir.Instr) *val {
	for i, channel := range instr.Args {
		switch answer := b.answerIn(c, channel); {
		case answer == nil:
		case instr.Name == ir.Choice:
			return b.literal(strconv.Itoa(i))
		default:
			c.memory = c.memory.set(b.frame.Value(channel).Only(), b.zero)
			return answer
		}
	}
	return b.derive(b.operands(c, instr)...)
}

func takesFromChannel(instr *ir.Instr) bool {
	return instr.Derives(ir.Receive) || instr.Derives(ir.Choice)
}
