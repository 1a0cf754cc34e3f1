package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// hasOutcome reports whether an earlier call has already taken the outcome of a hand-made request.
func (a *activation) hasOutcome(request *Effect) bool {
	sent := request.Args[0].Only()
	return sent != nil && sent.Made != nil && slices.ContainsFunc(a.Effects, func(earlier *Effect) bool {
		return earlier.Role == framework.RESTRequest && earlier.Args[0].Only() != nil && earlier.Args[0].Only().Made == sent.Made
	})
}

// onlyReads follows a hand-made request back to its verb.
func onlyReads(request *Object) bool {
	if request.Made == nil || request.Made.Instr().Call == nil {
		return false
	}
	callee := request.Made.Instr().Call.Func
	return framework.StartsReadRequest(callee) || framework.ContinuesRequest(callee) && every(request.Made.Args[0], onlyReads)
}

// sendsObject records a hand-made PUT or POST of an API object as the write that it is. It reports false for any other request.
func (a *activation) sendsObject(request *Effect) bool {
	var body, subresource *Value
	var op framework.Op
	for step := request.Args[0].Only(); step != nil && step.Made != nil && step.Made.Instr().Call != nil; step = step.Made.Args[0].Only() {
		callee := step.Made.Instr().Call.Func
		if !framework.ContinuesRequest(callee) {
			op = framework.WriteStartedBy(callee)
			break
		}
		if framework.SetsRequestBody(callee) {
			body = step.Made.Argument(1)
		} else if framework.SetsSubresource(callee) {
			subresource = a.Elements(step.Made.Argument(1))
		}
	}
	name, _ := subresource.Const()
	isObject := func(sent *Object) bool { return sent.API != nil && framework.IsKnown(sent.API.Kind) }
	if !op.IsWrite() || !every(body, isObject) || subresource != nil && name != framework.StatusSubresource {
		return false
	}
	request.Op, request.Arg, request.Key, request.Objects = op, framework.None, framework.None, body.Objects()
	request.Own = slices.ContainsFunc(request.Objects, func(sent *Object) bool { return sent.API.Own })
	if subresource != nil {
		request.Traits |= framework.StatusOnly
	}
	a.record(request, Writes)
	return true
}
