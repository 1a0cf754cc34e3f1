package model

import (
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// CallName is the name by which the source calls what site calls.
func CallName(site flow.Site) string {
	for site.Frame.Func.Synthetic && site.Frame.Caller.IsValid() {
		site = site.Frame.Caller
	}
	if call := site.Instr().Call; call != nil && call.Name != "" {
		return call.Name
	}
	return "this call"
}

// Describe names a remote call for a message, as in "the Update of the Job's status".
func Describe(effect *flow.Effect) string {
	if effect.Op == framework.External {
		return "the external call " + CallName(ExternalCall(effect))
	}
	kinds := effect.Kinds()
	switch name := CallName(effect.Site); {
	case effect.Role == framework.RESTRequest:
		return "the hand-made API request"
	case len(kinds) != 1 || effect.Op == framework.KubeHelper:
		return "the API call " + name
	case effect.Op == framework.List:
		return "the " + name + " of " + kinds[0].Plural()
	case effect.Has(framework.StatusOnly) && !strings.Contains(name, "Status"):
		return "the " + name + " of the " + kinds[0].Name() + "'s status"
	default:
		return "the " + name + " of the " + kinds[0].Name()
	}
}

// DescribeFault says that a remote call can have a transient failure, and whether that is only guessed.
func DescribeFault(effect *flow.Effect) string {
	text := Describe(effect) + " can fail and then succeed"
	if effect.Op == framework.External && effect.Has(framework.Guessed) && effect.Role != framework.HTTPRequest {
		text += "; that it leaves the process is a guess from its signature and verb"
	}
	return text
}

// Subject names the reconciled object in a message.
func (p *Reconcile) Subject() string {
	if framework.IsKnown(p.Primary) {
		return "the " + p.Primary.Name()
	}
	return "the object"
}
