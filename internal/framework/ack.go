package framework

import "go/types"

const ackRoot = "github.com/aws-controllers-k8s/runtime/pkg"

// ack covers the runtime of the AWS Controllers for Kubernetes.
var ack = library{
	calls: table{}.
		add(ackRoot+"/requeue", "Needed NeededAfter", does(RequeueError)).
		add(ackRoot+"/errors", "NewTerminalError", does(TerminalError)).
		add(ackRoot+"/errors", "WrapPostCreateError", does(WrapError)).
		// A resource that is marked as not synced comes back after half a minute.
		add(ackRoot+"/condition", "SetSynced", Meaning{Op: QueueAddRateLimited, Key: None}).
		add(ackRoot+"/metrics.Metrics", "*", does(Log)).
		add(ackRoot+"/runtime/log", "*", does(Log)).
		add(ackRoot+"/types.Logger", "*", does(Log)),
}

// hookEntry recognises the methods that people add to a generated resource manager. The generated
// code that calls them passes their errors on.
func hookEntry(fn *types.Func) (Entry, bool) {
	if findParam(fn, isContext) != 1 || !returnsError(fn) {
		return Entry{}, false
	}
	read := method(fn.Signature().Recv().Type(), "ReadOne")
	return Entry{Framework: ACK}, read != nil && takes(read, ackRoot+"/types.AWSResource")
}
