package query

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
)

// addRepeat says, of a deletion that asks for another pass, what that pass does about an external change of this one.
func (x *explanation) addRepeat(c *Cleanup) {
	if c.protection == nil {
		return
	}
	repeat, why := c.explainRepeat()
	ending := digest.Ending{
		Controller: x.r.model.Digest.ID, At: c.exit, Wakes: Yes, Repeat: repeat, Related: []Step{why},
		Reason: fmt.Sprintf("the pass asks for another with the finalizer kept after %s succeeded; %s", c.Call, why.Message),
	}
	if !slices.ContainsFunc(x.endings, func(other digest.Ending) bool { return other.At == ending.At && other.Reason == ending.Reason }) {
		x.endings = append(x.endings, ending)
	}
}

func (c *Cleanup) explainRepeat() (digest.Repeat, Step) {
	switch p := c.protection; {
	case c.IsRepeated.Truth == Yes:
		return digest.Unguarded, Step{At: c.At, Message: "that pass can make the call again"}
	case p.isRepeatable:
		return digest.Guarded, Step{At: c.Trace[0].At, Message: "its statement does nothing the second time"}
	case p.tolerance != nil:
		return digest.Guarded, stepAt(p.tolerance, `an error of the call is put up with, as "gone" has to be`)
	case len(p.looks) > 0:
		return digest.Guarded, stepAt(p.looks[0], "the call is made only if the reply of %s allows", model.CallName(model.ExternalCall(p.looks[0])))
	case c.Guard == Marker:
		return digest.Guarded, c.IsRepeated.Why[0]
	case len(p.markers) > 0:
		return digest.MayBeGuarded, stepAt(p.markers[0], "a test of the object may keep that pass from making the call again")
	case p.gate != nil:
		return digest.MayBeGuarded, stepAt(p.gate, "a test before the call may keep that pass from making it again")
	case p.examination != nil:
		return digest.MayBeGuarded, stepAt(p.examination, "a test of the call's reply may make a repeat harmless")
	}
	return digest.MayBeGuarded, Step{At: c.At, Message: "a live object's pass makes the same call, so it may be meant to be repeated"}
}
