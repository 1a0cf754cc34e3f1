package framework

// AddWithOptions adds to a priority queue, and asks the rate limiter only if RateLimitedField is set in its options.
const (
	AddWithOptions   = "AddWithOpts"
	RateLimitedField = "RateLimited"
)

var queueOps = map[string]Op{
	"Done": QueueDone, ForgetMethod: QueueForget, "Add": QueueAdd, "AddAfter": QueueAddAfter,
	"AddRateLimited": QueueAddRateLimited, "NumRequeues": QueueCount, AddWithOptions: QueueAddRateLimited,
}

// QueueMethodNamed returns the meaning of a work queue's method that is given a key.
func QueueMethodNamed(name string) (Meaning, bool) {
	op, ok := queueOps[name]
	return Meaning{Op: op, Key: 1}, ok
}

// ForgetMethod resets the count of one key in a queue or a rate limiter.
const ForgetMethod = "Forget"

// limiterMethod recognises the Forget of one of client-go's rate limiters.
func limiterMethod(callee Callee) (Meaning, bool) {
	return term(LimiterForget), callee.Name() == ForgetMethod && packagePath(callee.Func) == workqueue && hasMethods(callee.Receiver, "When")
}
